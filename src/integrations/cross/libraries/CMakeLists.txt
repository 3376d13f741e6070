# The libraries of a cross build, without their programs and tests. SOURCES holds Debian's unpacked source packages.
cmake_minimum_required(VERSION 3.25)
project(bake_libraries C CXX)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "")
# Qhull must round alike on every processor.
add_compile_options(-ffp-contract=off -w)

function(find_source variable package)
    file(GLOB folder ${SOURCES}/${package}-[0-9]*/debian)
    cmake_path(GET folder PARENT_PATH folder)
    set(${variable} ${folder} PARENT_SCOPE)
endfunction()

# add_archive(NAME pattern...)
function(add_archive name)
    file(GLOB files ${ARGN})
    add_library(${name} STATIC ${files})
    install(TARGETS ${name} EXPORT ${name} INCLUDES DESTINATION include)
endfunction()

find_source(zstd libzstd)
add_archive(libzstd_static ${zstd}/lib/common/*.c ${zstd}/lib/compress/*.c ${zstd}/lib/decompress/*.c)
set_target_properties(libzstd_static PROPERTIES OUTPUT_NAME zstd)
target_compile_definitions(libzstd_static PRIVATE ZSTD_DISABLE_ASM)
install(FILES ${zstd}/lib/zstd.h ${zstd}/lib/zstd_errors.h TYPE INCLUDE)
install(EXPORT libzstd_static NAMESPACE zstd:: FILE zstdConfig.cmake DESTINATION lib/cmake/zstd)

find_source(qhull qhull)
add_archive(qhullstatic_r ${qhull}/src/libqhull_r/*.c)
install(DIRECTORY ${qhull}/src/libqhull_r TYPE INCLUDE FILES_MATCHING PATTERN *.h)
install(EXPORT qhullstatic_r NAMESPACE Qhull:: FILE QhullConfig.cmake DESTINATION lib/cmake/Qhull)

foreach(package libyaml utf8proc googletest)
    find_source(folder ${package})
    add_subdirectory(${folder} ${package})
endforeach()

# The rest are only headers, which are the same for every system.
foreach(folder CLI fmt glm nlohmann spdlog)
    install(DIRECTORY /usr/include/${folder} TYPE INCLUDE)
endforeach()
install(FILES /usr/include/xxhash.h TYPE INCLUDE)
install(DIRECTORY /usr/share/cmake/CLI11 /usr/share/cmake/glm /usr/share/cmake/nlohmann_json DESTINATION share/cmake)

add_library(spdlog INTERFACE)
target_compile_definitions(spdlog INTERFACE SPDLOG_FMT_EXTERNAL FMT_HEADER_ONLY)
install(TARGETS spdlog EXPORT spdlog INCLUDES DESTINATION include)
install(EXPORT spdlog NAMESPACE spdlog:: FILE spdlogConfig.cmake DESTINATION lib/cmake/spdlog)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(spdlogConfigVersion.cmake VERSION 1.10 COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_BINARY_DIR}/spdlogConfigVersion.cmake DESTINATION lib/cmake/spdlog)
