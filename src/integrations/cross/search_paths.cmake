# Libraries come only from where build_libraries.sh has put them.
get_filename_component(CMAKE_FIND_ROOT_PATH ${CMAKE_CURRENT_LIST_DIR}/../../../.cache/cross/${BAKE_CROSS_TARGET} ABSOLUTE)
set(CMAKE_PREFIX_PATH /)
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
