bake_test(importers bake_importers bake_declared)
bake_script_test(Importers.BakeEndToEnd baking_test.sh PROGRAMS bake)

bake_fuzzer(gltf bake_importers)
bake_fuzzer(unity bake_importers)
