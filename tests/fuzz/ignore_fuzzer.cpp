// The first line of the input is a path, and the rest is a `.gitignore` file. The result for the
// whole file must equal the result of the last line that matches by itself, and an anchored,
// escaped copy of the path must match it.
#include "index/workspace/git/ignore_patterns.h"
#include "tests/fuzz/fuzz_support.h"

#include <llvm/ADT/StringExtras.h>

using namespace tracelsp;

namespace {

std::optional<bool> matchLines(std::string_view lines, std::string_view path, bool isDirectory) {
  IgnorePatterns patterns;
  // The leading newline keeps a byte order mark from being stripped from one side only.
  patterns.addLines("\n" + std::string(lines));
  return patterns.matchPath(path, isDirectory);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const auto [path, lines] = llvm::StringRef(toStringView(data, size)).split('\n');
  for (const bool isDirectory : {false, true}) {
    std::optional<bool> expected;
    for (const llvm::StringRef line : llvm::split(lines, '\n'))
      if (const std::optional<bool> result = matchLines(line, path, isDirectory))
        expected = result;
    checkInvariant(matchLines(lines, path, isDirectory) == expected);
  }

  if (path.empty() || path.ends_with('/') || path.ends_with('\r'))
    return 0;
  std::string escapedPath = "/";
  for (const char byte : path)
    escapedPath += {'\\', byte};
  checkInvariant(matchLines(escapedPath, path, false) == true);
  return 0;
}
