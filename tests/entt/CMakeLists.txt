find_package(EnTT 3.13 CONFIG QUIET)
if(NOT EnTT_FOUND)
    message(STATUS "EnTT was not found: leaving out the adapter's tests and its benchmark")
    return()
endif()

bake_test(entt bake_runtime EnTT::EnTT)

add_executable(entt_load_bench EXCLUDE_FROM_ALL ../benchmarks/entt_load_bench.cpp)
bake_compile_settings(entt_load_bench)
target_link_libraries(entt_load_bench PRIVATE bake_runtime EnTT::EnTT)
