// Parses the input as git's index file. If it contains `separator`, the bytes after that are the
// shared index of a split index.
#include "index/workspace/git/tracked_paths.h"
#include "tests/fuzz/fuzz_support.h"

#include <llvm/ADT/StringRef.h>

using namespace tracelsp;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  constexpr llvm::StringRef separator = "<shared>";
  const auto files = llvm::StringRef(toStringView(data, size)).split(separator);
  const auto readGitFile = [&](std::string_view name) {
    checkInvariant(name == "index" || (name.starts_with("sharedindex.") && !name.contains('/')));
    return (name == "index" ? files.first : files.second).str();
  };
  for (const size_t hashSize : {20, 32}) {
    const TrackedPaths paths(readGitFile, hashSize);
    // No path contains a NUL, and a tracked path needs a valid signature.
    checkInvariant(!paths.contains(std::string_view("a\0b", 3)));
    checkInvariant(!paths.contains("src") || files.first.starts_with("DIRC"));
  }
  return 0;
}
