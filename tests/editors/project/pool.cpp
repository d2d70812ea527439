#include "debug.h"

#define DEBUG_TYPE "pool"

void growReaders(int Count) {
  LLVM_DEBUG(dbgs() << "ran out of worker threads at " << Count << "\n");
}

void growWriters(int Count) {
  LLVM_DEBUG(dbgs() << "ran out of worker threads at " << Count << "\n");
}

void weighIn(const char *Name) {
  LLVM_DEBUG(dbgs() << "weigh the entry evicting next: " << Name << "\n");
}
