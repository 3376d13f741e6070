# One name for each library that ours link, in this build and in the package: distributions differ in theirs.

# bake_name_library(NAME candidate...) makes bake::NAME stand for the first target or file that exists.
function(bake_name_library name)
    foreach(candidate IN LISTS ARGN)
        if(NOT TARGET bake::${name} AND (TARGET "${candidate}" OR EXISTS "${candidate}"))
            add_library(bake::${name} INTERFACE IMPORTED)
            target_link_libraries(bake::${name} INTERFACE "${candidate}")
        endif()
    endforeach()
endfunction()

bake_name_library(zstd zstd::libzstd_shared zstd::libzstd_static)
if(NOT BAKE_RUNTIME_ONLY)
    find_library(BAKE_YAML_LIBRARY yaml)
    bake_name_library(yaml "${BAKE_YAML_LIBRARY}")
    find_library(BAKE_UTF8PROC_LIBRARY NAMES utf8proc utf8proc_static)
    bake_name_library(utf8proc "${BAKE_UTF8PROC_LIBRARY}")
    bake_name_library(qhull Qhull::qhullstatic_r Qhull::qhull_r)
    # These two may be missing. Draco's archive comes first, since its shared library would slow every start.
    find_library(BAKE_DRACO_LIBRARY NAMES libdraco.a draco)
    find_library(BAKE_MESHOPT_LIBRARY meshoptimizer)
    bake_name_library(draco "${BAKE_DRACO_LIBRARY}" Threads::Threads)
    bake_name_library(meshopt "${BAKE_MESHOPT_LIBRARY}" Threads::Threads)
endif()
