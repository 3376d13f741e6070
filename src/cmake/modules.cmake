# All that a plugin needs. Fused multiply-add would make the output bytes depend on the processor.
add_library(bake_headers INTERFACE)
add_library(bake::headers ALIAS bake_headers)
target_include_directories(bake_headers INTERFACE $<BUILD_INTERFACE:${bake_SOURCE_DIR}/include>)
target_compile_features(bake_headers INTERFACE cxx_std_20)
target_compile_options(bake_headers INTERFACE -ffp-contract=off)

# Settings for all of the project's own C++.
function(bake_compile_settings target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    # Fused multiply-add would make the output bytes depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fvisibility-inlines-hidden
        -fno-semantic-interposition -Wall -Wextra -Wpedantic -Wshadow -Wconversion
        $<$<BOOL:${BAKE_WARNINGS_AS_ERRORS}>:-Werror>
        # g++ 12 warns falsely about "literal" + std::string (GCC bug 105651).
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
    target_include_directories(${target} PRIVATE ${bake_SOURCE_DIR}/src)
endfunction()

# bake_module(NAME [USES module...] [LIBRARIES library...]) builds the folder src/NAME as bake_NAME.
function(bake_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${bake_SOURCE_DIR}/src/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(bake_${name} STATIC ${sources})
    bake_compile_settings(bake_${name})
    target_include_directories(bake_${name} PUBLIC $<BUILD_INTERFACE:${bake_SOURCE_DIR}/include>)
    list(JOIN arg_USES , used)
    set_property(GLOBAL APPEND PROPERTY bake_module_uses ${name}:${used})
    list(TRANSFORM arg_USES PREPEND bake_)
    # Users of the package need none of the libraries that are only headers.
    list(TRANSFORM arg_LIBRARIES REPLACE "^(nlohmann_json|glm)::.*" "$<BUILD_INTERFACE:\\0>")
    target_link_libraries(bake_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
    set_property(GLOBAL APPEND PROPERTY bake_modules ${name})
endfunction()
