add_test(NAME Docs.CommandsRunAndCodeComesFromSamples
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.sh $<TARGET_FILE:bake> ${CMAKE_CXX_COMPILER})
set_tests_properties(Docs.CommandsRunAndCodeComesFromSamples PROPERTIES LABELS compile)

foreach(editor unity blender)
    add_test(NAME Tutorial.${editor}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tutorial_test.sh ${bake_BINARY_DIR} ${bake_SOURCE_DIR}/docs/tutorial-${editor}.md)
endforeach()
set_tests_properties(Tutorial.blender PROPERTIES LABELS blender)
