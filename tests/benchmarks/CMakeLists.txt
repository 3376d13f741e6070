add_custom_target(benchmarks)

# bake_benchmark(NAME library...) builds NAME_bench.cpp for the target `benchmarks`.
function(bake_benchmark name)
    add_executable(${name}_bench EXCLUDE_FROM_ALL ${name}_bench.cpp)
    bake_compile_settings(${name}_bench)
    target_include_directories(${name}_bench PRIVATE ${bake_SOURCE_DIR}/tests)
    target_compile_definitions(${name}_bench PRIVATE BAKE_PROGRAM="$<TARGET_FILE:bake>")
    target_link_libraries(${name}_bench PRIVATE ${ARGN})
    set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${bake_BINARY_DIR}/benchmarks)
    add_dependencies(benchmarks ${name}_bench)
endfunction()

bake_benchmark(batch bake::headers)
bake_benchmark(import bake_importers)
bake_benchmark(live bake::baking)
bake_benchmark(meshes bake::headers nlohmann_json::nlohmann_json)
bake_benchmark(open_column bake::runtime)

find_package(EnTT 3.13 CONFIG QUIET)
if(EnTT_FOUND)
    bake_benchmark(entt_load bake::runtime EnTT::EnTT)
    bake_benchmark(streaming bake::baking EnTT::EnTT)
endif()

find_package(simdjson CONFIG QUIET)
if(simdjson_FOUND)
    bake_benchmark(parse_only simdjson::simdjson nlohmann_json::nlohmann_json bake::yaml)
endif()
