#pragma once

struct Stream {
  Stream &operator<<(const char *);
  Stream &operator<<(int);
};
Stream &dbgs();

#define LLVM_DEBUG(X) X
#define DEBUG_WITH_TYPE(TYPE, X) X
