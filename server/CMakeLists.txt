add_layer(tracelsp_server packaging)
target_link_libraries(tracelsp_server PUBLIC tracelsp_index tracelsp_protocol
  nlohmann_json::nlohmann_json)
target_compile_definitions(tracelsp_server PRIVATE TRACELSP_VERSION="${PROJECT_VERSION}")

add_executable(tracelsp main.cpp)
target_link_libraries(tracelsp PRIVATE tracelsp_server)
# The sanitizers bring their own allocator.
find_library(JEMALLOC NAMES libjemalloc_pic.a jemalloc REQUIRED)
target_link_libraries(tracelsp PRIVATE "$<$<CONFIG:Release>:${JEMALLOC}>")
