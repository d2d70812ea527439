// A replacement for libFuzzer's `main`. It runs the fuzz target once on each file in the
// directories given as arguments.
#include "index/support/file.h"

#include <cstdint>
#include <cstdio>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

namespace {

using namespace tracelsp;

Result<> replayDirectory(const std::string &directory) {
  const Result<std::vector<std::string>> names = listDirectory(directory);
  if (!names)
    return std::unexpected(names.error());
  if (names->empty())
    return makeError("no input files in '" + directory + "'");
  for (const std::string &name : *names) {
    const std::string path = joinPath(directory, name);
    std::fprintf(stderr, "%s\n", path.c_str());
    const Result<std::string> bytes = readFile(path, SIZE_MAX);
    if (!bytes)
      return std::unexpected(bytes.error());
    // An allocation of the exact size lets AddressSanitizer detect a read past the end.
    const std::vector<uint8_t> input(bytes->begin(), bytes->end());
    LLVMFuzzerTestOneInput(input.data(), input.size());
  }
  return {};
}

} // namespace

int main(int argc, char **argv) {
  for (const char *directory : std::span(argv, argc).subspan(1)) {
    if (const Result<> result = replayDirectory(directory); !result) {
      std::fprintf(stderr, "%s\n", result.error().toString().c_str());
      return 1;
    }
  }
  return argc > 1 ? 0 : 1;
}
