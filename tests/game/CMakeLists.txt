bake_test(game bake_runtime)
bake_fuzzer(instance bake_runtime)

add_library(plain_headers OBJECT plain_headers.cpp)
bake_compile_settings(plain_headers)
target_compile_options(plain_headers PRIVATE -O0 -fno-exceptions -fno-rtti)
target_link_libraries(plain_headers PRIVATE bake_runtime)

add_executable(open_column_bench EXCLUDE_FROM_ALL ../benchmarks/open_column_bench.cpp)
bake_compile_settings(open_column_bench)
target_link_libraries(open_column_bench PRIVATE bake_runtime)
