add_test(NAME Docs.CommandsRunAndCodeComesFromSamples
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.sh $<TARGET_FILE:bake> ${CMAKE_CXX_COMPILER})
set_tests_properties(Docs.CommandsRunAndCodeComesFromSamples PROPERTIES LABELS compile)
