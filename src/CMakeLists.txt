bake_module(core LIBRARIES Threads::Threads)
target_include_directories(bake_core SYSTEM PRIVATE ${BAKE_XXHASH_INCLUDE_DIR})

bake_module(reflect USES core)
bake_module(json USES reflect)
bake_module(declared USES json)
bake_module(generate USES reflect LIBRARIES nlohmann_json::nlohmann_json)

bake_module(importers USES reflect LIBRARIES nlohmann_json::nlohmann_json bake::yaml)
target_include_directories(bake_importers SYSTEM PRIVATE ${BAKE_YAML_INCLUDE_DIR})
bake_module(runtime USES reflect LIBRARIES bake::zstd)
bake_module(inspect USES runtime)
include(inspect/page/embed.cmake)
