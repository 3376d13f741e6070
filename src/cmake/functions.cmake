# What the package offers to other projects. This build uses the same functions.

# bake_add_plugin(NAME source...) builds NAME.so for `bake --plugin`. A plugin needs only the headers.
function(bake_add_plugin name)
    add_library(${name} MODULE ${ARGN})
    target_link_libraries(${name} PRIVATE bake::headers)
    set_target_properties(${name} PROPERTIES PREFIX "")
endfunction()
