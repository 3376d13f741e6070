bake_test(core bake_reflect)
