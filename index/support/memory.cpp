#include "index/support/memory.h"

#include <cstddef>

// Null unless the program is linked with jemalloc.
extern "C" [[gnu::weak]] int mallctl(const char *name, void *old, size_t *oldSize, void *value,
                                     size_t valueSize);

namespace tracelsp {

void releaseFreedMemory() {
  constexpr const char *purgeAllArenas = "arena.4096.purge";
  if (mallctl != nullptr)
    mallctl(purgeAllArenas, nullptr, nullptr, nullptr, 0);
}

} // namespace tracelsp
