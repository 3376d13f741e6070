bake_test(importers bake_importers bake_declared)
if(TARGET bake)
    add_test(NAME Importers.BakeEndToEnd COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/baking_test.sh $<TARGET_FILE:bake>)
    set_tests_properties(Importers.BakeEndToEnd PROPERTIES LABELS importers)
endif()

bake_fuzzer(gltf bake_importers)
bake_fuzzer(unity bake_importers)

add_executable(import_bench EXCLUDE_FROM_ALL ../benchmarks/import_bench.cpp)
bake_compile_settings(import_bench)
target_include_directories(import_bench PRIVATE ${bake_SOURCE_DIR}/tests)
target_link_libraries(import_bench PRIVATE bake_importers)
