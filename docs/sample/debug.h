// Debug output in the style of LLVM, switched on with -debug-only=TYPE.
#pragma once

#include <iostream>
#include <string>

inline std::string DebugOnly;

inline std::ostream &dbgs() {
  return std::cerr;
}

#define LLVM_DEBUG(...)                                                                            \
  do {                                                                                             \
    if (DebugOnly == DEBUG_TYPE) {                                                                 \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
  } while (false)
