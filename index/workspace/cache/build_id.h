// Identifies this build of the program.
#pragma once

#include <cstdint>

namespace tracelsp {

/// Returns a hash of the linker's build ID. Any change to the scanner, the built-in rules or a data
/// layout changes it, so the cache format needs no version number.
uint64_t getBuildId();

} // namespace tracelsp
