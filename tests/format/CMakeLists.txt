add_library(sample_scenes STATIC sample_scenes.cpp)
bake_compile_settings(sample_scenes)
target_include_directories(sample_scenes PRIVATE ${bake_SOURCE_DIR}/tests)
target_link_libraries(sample_scenes PUBLIC bake_runtime)

bake_test(format sample_scenes bake_inspect)
