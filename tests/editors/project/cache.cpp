#include "debug.h"

#define DEBUG_TYPE "cache"

int weigh(int Size) { return Size * 2; }

void evict(const char *Name, int Size) {
  LLVM_DEBUG(dbgs() << "evicting the entry " << Name << " from the shared cache to free "
                    << weigh(Size) << " bytes\n");
  DEBUG_WITH_TYPE("lru", dbgs() << "the least recently used was " << Name << "\n");
}

void insert(const char *Name) {
  LLVM_DEBUG(dbgs() << "inserted " << Name << " ahead of every older entry\n");
  LLVM_DEBUG(dbgs() << "expanding $(add) in __init__ for " << Name << "\n");
}
