add_executable(write_header write_header.cpp)
bake_compile_settings(write_header)
target_link_libraries(write_header PRIVATE bake_declared bake_generate)

set(types ${CMAKE_CURRENT_SOURCE_DIR}/odd.types.json ${bake_SOURCE_DIR}/tests/declared/version1.types.json)
add_custom_command(OUTPUT odd_types.hpp COMMAND write_header odd_types.hpp ${types} DEPENDS write_header ${types})
add_custom_target(odd_types DEPENDS odd_types.hpp)

bake_test(generate bake_declared bake_generate)

add_executable(standalone_header standalone.cpp)
set_target_properties(standalone_header PROPERTIES CXX_STANDARD 17)
target_compile_options(standalone_header PRIVATE -Wall -Wextra -Wpedantic -Werror)
add_test(NAME GeneratedHeader.WorksWithoutBakesHeaders COMMAND standalone_header)
set_tests_properties(GeneratedHeader.WorksWithoutBakesHeaders PROPERTIES LABELS generate)

foreach(target generate_tests standalone_header)
    add_dependencies(${target} odd_types)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
