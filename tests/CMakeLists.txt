find_package(GTest REQUIRED)

# One GoogleTest program for each layer, from the directory of the same name.
function(add_unit_tests layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  add_executable(${layer}_tests ${sources})
  enable_unity_build(${layer}_tests)
  # The code under test is optimised; optimising the assertions would only slow the build.
  target_compile_options(${layer}_tests PRIVATE -O0)
  target_link_libraries(${layer}_tests PRIVATE tracelsp_${layer} GTest::gmock_main)
  add_test(NAME ${layer} COMMAND ${layer}_tests --gtest_brief=1)
endfunction()

add_unit_tests(index)
target_link_libraries(index_tests PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(index_tests PRIVATE TRACELSP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_unit_tests(protocol)
add_unit_tests(server)

# One test for each Python unittest file, which drives the built program. It may import from its own
# directory, from server/ and from the project's root.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  docs/test_*.py server/test_*.py server/*_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script PARENT_PATH directory)
  cmake_path(REMOVE_EXTENSION script OUTPUT_VARIABLE name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -S -B -m unittest "tests/${script}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set(environment
    "TRACELSP=${PROJECT_BINARY_DIR}/tracelsp"
    "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/${directory}:${CMAKE_CURRENT_SOURCE_DIR}/server")
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${environment}" FAIL_REGULAR_EXPRESSION "Ran 0 tests")
endforeach()

file(GLOB cases CONFIGURE_DEPENDS cases/*.case)
foreach(case IN LISTS cases)
  cmake_path(GET case STEM name)
  add_test(NAME cases/${name}
    COMMAND Python3::Interpreter -S -B "${CMAKE_CURRENT_SOURCE_DIR}/cases/run_case.py" "${case}")
  set_tests_properties(cases/${name} PROPERTIES ENVIRONMENT "TRACELSP=$<TARGET_FILE:tracelsp>")
endforeach()

add_subdirectory(bench)
add_subdirectory(fuzz)
