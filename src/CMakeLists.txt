bake_module(core LIBRARIES Threads::Threads)
target_include_directories(bake_core SYSTEM PRIVATE ${BAKE_XXHASH_INCLUDE_DIR})

bake_module(reflect USES core)
bake_module(json USES reflect)
