# What the package offers to other projects. This build uses the same functions.

cmake_policy(VERSION 3.25)

# bake_add_plugin(NAME source...) builds NAME.so, or NAME.dll, for `bake --plugin`. A plugin needs only the headers.
function(bake_add_plugin name)
    add_library(${name} MODULE ${ARGN})
    target_link_libraries(${name} PRIVATE bake::headers)
    set_target_properties(${name} PROPERTIES PREFIX "")
endfunction()

# Sets `options` and `inputs` from the calling function's PLUGINS, TYPES, CONFIG and OPTIONS.
function(bake_project_options)
    set(options ${arg_OPTIONS})
    set(inputs "")
    set(option_names PLUGINS --plugin TYPES --types CONFIG --config)
    while(option_names)
        list(POP_FRONT option_names keyword option)
        foreach(input IN LISTS arg_${keyword})
            if(TARGET "${input}")
                list(APPEND options ${option} "$<TARGET_FILE:${input}>")
            else()
                cmake_path(ABSOLUTE_PATH input NORMALIZE)
                list(APPEND options ${option} "${input}")
            endif()
            list(APPEND inputs "${input}")
        endforeach()
    endwhile()
    if(NOT arg_CONFIG)
        list(APPEND options --no-config)
    endif()
    set(options ${options} PARENT_SCOPE)
    set(inputs ${inputs} PARENT_SCOPE)
endfunction()

# bake_codegen(NAME HEADER file [PLUGINS target-or-file...] [TYPES file...] [CONFIG file] [OPTIONS argument...])
# adds a library that gives those who link it the header from `bake codegen`, which lies in the current binary folder.
# What includes the header is compiled again only when its text changes.
function(bake_codegen name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;CONFIG" "PLUGINS;TYPES;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_HEADER)
        message(FATAL_ERROR "Usage: bake_codegen(NAME HEADER file [PLUGINS plugin...] [TYPES file...] [CONFIG file] "
            "[OPTIONS argument...])")
    endif()
    bake_project_options()
    cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${arg_HEADER}" OUTPUT_VARIABLE header)
    cmake_path(GET header PARENT_PATH folder)
    # An equal header keeps its time, so another file stands for it.
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.stamp")
    add_custom_command(OUTPUT "${stamp}" BYPRODUCTS "${header}"
        COMMAND bake::bake codegen -o "${header}" --depfile "${stamp}.d" --depfile-target "${stamp}" ${options}
        COMMAND ${CMAKE_COMMAND} -E touch "${stamp}"
        DEPENDS bake::bake ${inputs}
        DEPFILE "${stamp}.d"
        COMMENT "Generating ${arg_HEADER}"
        VERBATIM)
    add_custom_target(${name}_header DEPENDS "${stamp}")
    add_library(${name} INTERFACE)
    add_dependencies(${name} ${name}_header)
    target_include_directories(${name} INTERFACE "${folder}")
endfunction()

# bake_scenes(NAME SCENES scene... [ALL] [BASE_DIRECTORY dir] [OUTPUT_DIRECTORY dir]
#             [PLUGINS target-or-file...] [TYPES file...] [CONFIG file] [OPTIONS argument...])
# adds a target that bakes each scene when it, or anything that it read, has changed. A scene's path below
# BASE_DIRECTORY is kept under OUTPUT_DIRECTORY; they default to the current source and binary folders.
# NAME_OUTPUTS gets the list of outputs.
function(bake_scenes name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "BASE_DIRECTORY;OUTPUT_DIRECTORY;CONFIG" "SCENES;PLUGINS;TYPES;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SCENES)
        message(FATAL_ERROR "Usage: bake_scenes(NAME SCENES scene... [ALL] [BASE_DIRECTORY dir] [OUTPUT_DIRECTORY dir] "
            "[PLUGINS plugin...] [TYPES file...] [CONFIG file] [OPTIONS argument...])")
    endif()
    cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR "${arg_BASE_DIRECTORY}" OUTPUT_VARIABLE base)
    cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${arg_OUTPUT_DIRECTORY}" OUTPUT_VARIABLE folder)
    cmake_path(NORMAL_PATH base)
    cmake_path(NORMAL_PATH folder)
    bake_project_options()

    set(outputs "")
    foreach(scene IN LISTS arg_SCENES)
        cmake_path(ABSOLUTE_PATH scene NORMALIZE)
        cmake_path(RELATIVE_PATH scene BASE_DIRECTORY "${base}" OUTPUT_VARIABLE relative)
        if(relative MATCHES "^\\.\\./")
            cmake_path(GET scene FILENAME relative)
        endif()
        cmake_path(REPLACE_EXTENSION relative LAST_ONLY .entities)
        cmake_path(APPEND folder "${relative}" OUTPUT_VARIABLE output)
        set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/${relative}.d")
        add_custom_command(OUTPUT "${output}"
            COMMAND bake::bake "${scene}" -o "${output}" --depfile "${depfile}" ${options}
            DEPENDS bake::bake "${scene}" ${inputs}
            DEPFILE "${depfile}"
            COMMENT "Baking ${relative}"
            VERBATIM)
        list(APPEND outputs "${output}")
    endforeach()
    if(arg_ALL)
        add_custom_target(${name} ALL DEPENDS ${outputs})
    else()
        add_custom_target(${name} DEPENDS ${outputs})
    endif()
    set(${name}_OUTPUTS ${outputs} PARENT_SCOPE)
endfunction()
