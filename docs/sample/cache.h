// Remembers which functions have been compiled, within a budget of bytes.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

extern bool cache_verbose;

bool cache_lookup(const char *name);
void cache_insert(const char *name, size_t size);
void cache_invalidate(const char *name);

#ifdef __cplusplus
}
#endif
