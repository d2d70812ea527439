# Built only on request, so the tests do not need Google Benchmark.
find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(hot_paths EXCLUDE_FROM_ALL hot_paths.cpp)
  target_link_libraries(hot_paths PRIVATE tracelsp_index benchmark::benchmark_main)
endif()

add_executable(fit_weights EXCLUDE_FROM_ALL fit_weights.cpp labelled_log.cpp)
target_link_libraries(fit_weights PRIVATE tracelsp_index)
