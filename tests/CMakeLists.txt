find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# bake_test(NAME library...) builds the files in the folder tests/NAME as one test program, NAME_tests.
function(bake_test name)
    file(GLOB sources CONFIGURE_DEPENDS ${bake_SOURCE_DIR}/tests/${name}/*_test.cpp)
    add_executable(${name}_tests ${sources})
    bake_compile_settings(${name}_tests)
    # Optimising the tests themselves would double the build time.
    target_compile_options(${name}_tests PRIVATE -O0)
    target_include_directories(${name}_tests PRIVATE ${bake_SOURCE_DIR}/tests)
    target_compile_definitions(${name}_tests PRIVATE BAKE_SOURCE_DIR="${bake_SOURCE_DIR}")
    target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name})
endfunction()

# bake_fuzzer(NAME library...) builds tests/fuzz/NAME_fuzz.cpp as the program NAME_fuzz in the `fuzz` preset.
# Other builds only compile it, so that it keeps up with the code.
function(bake_fuzzer name)
    set(source ${bake_SOURCE_DIR}/tests/fuzz/${name}_fuzz.cpp)
    if(BAKE_FUZZ)
        add_executable(${name}_fuzz ${source})
        target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name}_fuzz OBJECT ${source})
        target_compile_options(${name}_fuzz PRIVATE -O0)
    endif()
    bake_compile_settings(${name}_fuzz)
    target_include_directories(${name}_fuzz PRIVATE ${bake_SOURCE_DIR}/tests)
    target_link_libraries(${name}_fuzz PRIVATE ${ARGN})
endfunction()

file(GLOB test_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(test_list IN LISTS test_lists)
    cmake_path(GET test_list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
