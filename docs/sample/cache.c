#include "cache.h"

#include "log.h"

#include <string.h>

#define cache_debug(fmt, ...)                                                                      \
  do {                                                                                             \
    if (cache_verbose)                                                                             \
      log_write("DEBUG", "cache: " fmt, ##__VA_ARGS__);                                            \
  } while (0)

enum { CAPACITY = 8, BUDGET = 1024 };

bool cache_verbose;

static struct entry {
  const char *name;
  size_t size;
} entries[CAPACITY];
static int count;
static size_t used;

static int find(const char *name) {
  for (int i = 0; i < count; i++)
    if (strcmp(entries[i].name, name) == 0)
      return i;
  return -1;
}

static void drop(int i) {
  used -= entries[i].size;
  memmove(entries + i, entries + i + 1, (size_t)(--count - i) * sizeof *entries);
}

bool cache_lookup(const char *name) {
  bool found = find(name) >= 0;
  cache_debug("%s for '%s' among %d entries", found ? "hit" : "miss", name, count);
  return found;
}

void cache_insert(const char *name, size_t size) {
  if (size > BUDGET) {
    log_warning("'%s' takes %zu bytes, more than the whole cache; "
                "it will be compiled again",
                name, size);
    return;
  }
  while (count == CAPACITY || used + size > BUDGET) {
    cache_debug("over budget by %zu bytes", used + size - BUDGET);
    cache_debug("dropping the code of '%s'", entries[0].name);
    drop(0);
  }
  entries[count++] = (struct entry){name, size};
  used += size;
  cache_debug("stored '%s', %zu of %d bytes in use", name, used, BUDGET);
}

void cache_invalidate(const char *name) {
  int i = find(name);
  if (i < 0)
    return;
  log_info("the source of '%s' has changed", name);
  cache_debug("dropping the code of '%s'", name);
  drop(i);
}
