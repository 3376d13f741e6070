bake_module(core LIBRARIES Threads::Threads)
target_include_directories(bake_core SYSTEM PRIVATE ${BAKE_XXHASH_INCLUDE_DIR})

bake_module(reflect USES core)
bake_module(json USES reflect)
bake_module(scene USES json)
bake_module(declared USES json)
bake_module(generate USES reflect LIBRARIES nlohmann_json::nlohmann_json)

bake_module(importers USES scene LIBRARIES nlohmann_json::nlohmann_json bake::yaml)
target_include_directories(bake_importers SYSTEM PRIVATE ${BAKE_YAML_INCLUDE_DIR})
bake_module(runtime USES reflect LIBRARIES bake::zstd)
bake_module(inspect USES runtime)
include(inspect/page/embed.cmake)
bake_module(world USES reflect)
bake_module(plugin USES scene world declared LIBRARIES ${CMAKE_DL_LIBS})
bake_module(pipeline USES plugin LIBRARIES ${bake_glm})
bake_module(writer USES world runtime)
bake_module(standard USES plugin LIBRARIES ${bake_glm} bake::qhull)
bake_module(workspace USES pipeline writer standard importers)

# The two libraries that users link.
add_library(bake_baking INTERFACE)
target_link_libraries(bake_baking INTERFACE bake_workspace bake_headers)
add_library(bake::baking ALIAS bake_baking)
add_library(bake::runtime ALIAS bake_runtime)

add_subdirectory(cli)
