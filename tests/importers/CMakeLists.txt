bake_test(importers bake_importers bake_declared)
if(TARGET bake)
    add_test(NAME Importers.BakeEndToEnd COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/baking_test.sh $<TARGET_FILE:bake>)
    set_tests_properties(Importers.BakeEndToEnd PROPERTIES LABELS importers)
endif()

bake_fuzzer(gltf bake_importers)
bake_fuzzer(unity bake_importers)
