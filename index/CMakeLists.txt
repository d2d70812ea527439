add_subdirectory(support)

add_layer(tracelsp_index support)
target_link_libraries(tracelsp_index PUBLIC tracelsp_support)
target_link_libraries(tracelsp_index PRIVATE
  nlohmann_json::nlohmann_json PkgConfig::RE2 PkgConfig::HWY PkgConfig::ARCHIVE)

# Highway includes this file in itself.
set_property(SOURCE frontend/c/scan/structural_index.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# The cache is tied to the build by this hash.
target_link_options(tracelsp_index INTERFACE LINKER:--build-id)

# The built-in rules are data. They go into the program as they are, one family a file.
file(GLOB rule_files CONFIGURE_DEPENDS rules/builtin/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rule_files})
set(families "")
foreach(rule_file IN LISTS rule_files)
  get_filename_component(family "${rule_file}" NAME_WE)
  file(READ "${rule_file}" rules)
  string(APPEND families "{\"${family}\", R\"json(${rules})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_rules.inc CONTENT "@families@" @ONLY)
target_include_directories(tracelsp_index PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
