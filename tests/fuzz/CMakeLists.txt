# NAME_fuzzer.cpp is a libFuzzer program in the fuzz preset. Elsewhere it is a test that replays
# corpus/NAME.
option(TRACELSP_LIBFUZZER "Link the fuzz targets with libFuzzer (needs Clang)" OFF)

add_library(fuzz_main STATIC EXCLUDE_FROM_ALL replay.cpp)
target_link_libraries(fuzz_main PRIVATE tracelsp_support)
add_custom_target(fuzzers)

get_property(layers GLOBAL PROPERTY tracelsp_layers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM fuzzer)
  string(REGEX REPLACE "_fuzzer$" "" name ${fuzzer})
  add_executable(${fuzzer} "${source}")
  target_link_libraries(${fuzzer} PRIVATE ${layers})
  add_dependencies(fuzzers ${fuzzer})
  if(TRACELSP_LIBFUZZER)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${fuzzer} PRIVATE fuzz_main)
    add_test(NAME fuzz/${name} COMMAND ${fuzzer} "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
  endif()
endforeach()
