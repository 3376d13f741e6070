include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The targets that `target` links, itself included, as far as they are ours.
function(bake_linked_modules target result)
    set(found ${target})
    get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
    list(FILTER libraries INCLUDE REGEX "^bake_")
    foreach(library IN LISTS libraries)
        bake_linked_modules(${library} more)
        list(APPEND found ${more})
    endforeach()
    list(REMOVE_DUPLICATES found)
    set(${result} ${found} PARENT_SCOPE)
endfunction()

bake_linked_modules(bake_runtime runtime_targets)
list(APPEND runtime_targets bake_headers)
set(parts runtime)
if(NOT BAKE_RUNTIME_ONLY)
    list(APPEND parts baking)
    list(APPEND runtime_targets bake)
    bake_linked_modules(bake_baking baking_targets)
    list(REMOVE_ITEM baking_targets ${runtime_targets})
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bake)
foreach(part IN LISTS parts)
    foreach(target IN LISTS ${part}_targets)
        string(REGEX REPLACE "^bake_" "" name ${target})
        set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    endforeach()
    install(TARGETS ${${part}_targets} EXPORT ${part}_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${part}_targets NAMESPACE bake:: DESTINATION ${package_folder})
endforeach()

write_basic_package_version_file(bakeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES src/integrations/cmake/bakeConfig.cmake src/integrations/cmake/functions.cmake src/integrations/cmake/linked_libraries.cmake
    ${bake_BINARY_DIR}/bakeConfigVersion.cmake DESTINATION ${package_folder})

install(DIRECTORY include/bake TYPE INCLUDE)
if(BAKE_RUNTIME_ONLY)
    return()
endif()

if(TARGET bake_models)
    install(TARGETS bake_models LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/bake)
endif()
install(DIRECTORY schemas samples src/integrations/bazel DESTINATION ${CMAKE_INSTALL_DATADIR}/bake
    USE_SOURCE_PERMISSIONS PATTERN "bazel-*" EXCLUDE PATTERN "*.entities" EXCLUDE)
install(FILES ${bake_BINARY_DIR}/bake_levels.zip DESTINATION ${CMAKE_INSTALL_DATADIR}/bake/blender)
install(DIRECTORY docs TYPE DOC)
# The manual's links lead to these folders.
foreach(folder ${CMAKE_INSTALL_FULL_DATADIR}/bake/samples ${CMAKE_INSTALL_FULL_DATADIR}/bake/schemas
        ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    cmake_path(GET folder FILENAME name)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DOCDIR})
    file(MAKE_DIRECTORY ${bake_BINARY_DIR}/manual_links)
    file(CREATE_LINK ${folder} ${bake_BINARY_DIR}/manual_links/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${bake_BINARY_DIR}/manual_links/ TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES src/cli/share/bake.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES src/cli/share/completion.bash RENAME bake
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

if(PROJECT_IS_TOP_LEVEL)
    # Libraries from outside the system's folders, such as conda-forge's, must still be found.
    set_target_properties(bake PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PACKAGE_CONTACT "The bake project")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libzstd-dev, libqhull-dev, libyaml-dev, libutf8proc-dev, libdraco-dev, libmeshoptimizer-dev")
    include(CPack)
endif()
