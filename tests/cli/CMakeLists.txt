# Two builds of one plugin, as before and after an edit.
foreach(build 1 2)
    bake_add_plugin(stamp_${build} stamp_plugin.cpp)
    target_compile_definitions(stamp_${build} PRIVATE STAMP_BUILD=${build})
    target_compile_options(stamp_${build} PRIVATE -O0)
endforeach()

add_library(write_fault MODULE write_fault.cpp)
set_target_properties(write_fault PROPERTIES PREFIX "")
target_compile_options(write_fault PRIVATE -fno-sanitize=all)
target_link_options(write_fault PRIVATE -fno-sanitize=all)

bake_test(cli bake_cli nlohmann_json::nlohmann_json)
add_dependencies(cli_tests bake stamp_1 stamp_2 write_fault)
target_compile_definitions(cli_tests PRIVATE
    BAKE_PROGRAM_DIR="$<TARGET_FILE_DIR:bake>" BAKE_PLUGIN_DIR="$<TARGET_FILE_DIR:stamp_1>")
