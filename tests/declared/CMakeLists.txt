bake_test(declared bake_declared)
bake_fuzzer(types bake_declared bake_generate)
