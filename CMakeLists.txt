cmake_minimum_required(VERSION 4.4)
project(tracelsp VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Language server for the debug and log messages in source code")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "tracelsp requires GCC 16 or later; ${CMAKE_CXX_COMPILER} is version "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler and configure again.")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "tracelsp requires Clang 22 or later; ${CMAKE_CXX_COMPILER} is version "
    "${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# Option structs are built with designated initializers that omit the members left at their
# default, and GCC has no narrower flag that exempts only those.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

# Clang builds (the sanitizers, the fuzzers) use the standard library of the GCC on PATH, which may
# be newer than the one that Clang finds by itself.
execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc_path
  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
cmake_path(GET libgcc_path PARENT_PATH gcc_directory)
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:--gcc-install-dir=${gcc_directory}>")
add_link_options("$<$<CXX_COMPILER_ID:Clang>:--gcc-install-dir=${gcc_directory};-static-libstdc++>")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER
    "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${CCACHE}")
endif()

find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(HWY REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)

# Links the static archive of `module` if one exists, so the program does not require its package.
function(prefer_archive module)
  find_library(${module}_ARCHIVE NAMES ${ARGN} HINTS "${${module}_LIBDIR}")
  if(${module}_ARCHIVE)
    set_property(TARGET PkgConfig::${module}
      PROPERTY INTERFACE_LINK_LIBRARIES "${${module}_ARCHIVE}" Threads::Threads ${CMAKE_DL_LIBS})
  endif()
endfunction()
# An RE2 that depends on Abseil would require all of Abseil's archives too.
if(NOT RE2_LIBRARIES MATCHES absl)
  prefer_archive(RE2 libre2.a)
endif()
# Linked statically, libarchive contributes only the five decompressors that tracelsp enables.
prefer_archive(ARCHIVE libarchive.a)
if(ARCHIVE_ARCHIVE)
  foreach(codec z lzma zstd bz2 lz4)
    find_library(${codec}_LIBRARY NAMES lib${codec}.a ${codec} REQUIRED)
    target_link_libraries(PkgConfig::ARCHIVE INTERFACE "${${codec}_LIBRARY}")
  endforeach()
endif()
if(LINUX)
  add_link_options(LINKER:--as-needed)
endif()

# LLVM's CMake package adds dependencies on z3, zlib and zstd; two static archives are sufficient.
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND "${LLVM_CONFIG}" --version OUTPUT_VARIABLE llvm_version
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
if(llvm_version VERSION_LESS 22)
  message(FATAL_ERROR "tracelsp requires LLVM 22 or later; ${LLVM_CONFIG} is version "
    "${llvm_version}. Install it, or set LLVM_CONFIG.")
endif()
execute_process(COMMAND "${LLVM_CONFIG}" --includedir OUTPUT_VARIABLE llvm_includes
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${LLVM_CONFIG}" --libdir OUTPUT_VARIABLE llvm_libraries
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_library(llvm_support INTERFACE)
target_include_directories(llvm_support SYSTEM INTERFACE "${llvm_includes}")
target_link_libraries(llvm_support INTERFACE
  "${llvm_libraries}/libLLVMSupport.a" "${llvm_libraries}/libLLVMDemangle.a" Threads::Threads)

# Parsing headers dominates compile time, so each directory is one unity translation unit.
option(TRACELSP_UNITY "Compile the sources of each directory together" ON)
function(enable_unity_build target)
  # Relative includes let checkouts in different directories share ccache entries.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TRACELSP_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_RELOCATABLE ON)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(RELATIVE_PATH directory)
    string(MAKE_C_IDENTIFIER "${directory}" group)
    set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

# Defines a static library from every source file in and below the calling directory, except those
# in the subdirectories named after `name`.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(REMOVE_ITEM sources main.cpp)
  foreach(subdirectory IN LISTS ARGN)
    list(FILTER sources EXCLUDE REGEX "^${subdirectory}/")
  endforeach()
  list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  add_library(${name} STATIC ${sources})
  enable_unity_build(${name})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PUBLIC llvm_support)
  set_property(GLOBAL APPEND PROPERTY tracelsp_layers ${name})
endfunction()

add_subdirectory(index)
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(server/packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
