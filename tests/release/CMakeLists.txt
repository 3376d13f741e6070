bake_script_test(Release1.SamplesBakeToTheirPinnedBytes samples_test.sh PROGRAMS bake)
if(CMAKE_CROSSCOMPILING)
    return()
endif()

if(BAKE_INSTALL)
    add_test(NAME Release1.ItsPluginAndLoaderBuildAndRun
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs_test.sh ${bake_BINARY_DIR} ${CMAKE_CXX_COMPILER})
    set_tests_properties(Release1.ItsPluginAndLoaderBuildAndRun PROPERTIES LABELS package RESOURCE_LOCK installation)
endif()

# Only the test above builds these. These targets let the linter see them.
foreach(program plugin loader)
    add_library(release_${program} OBJECT EXCLUDE_FROM_ALL version1/${program}.cpp)
    bake_compile_settings(release_${program})
    target_link_libraries(release_${program} PRIVATE bake::headers)
endforeach()
