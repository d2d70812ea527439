// Corrupts a valid cache. The next run must produce the correct index and rewrite a usable cache.
//
// The input is a list of 4-byte edits: the operation and the file index, a 16-bit offset, and a
// byte.
#include "index/workspace/cache/cache_directory.h"
#include "tests/fuzz/fuzz_support.h"
#include "tests/index/workspace/temporary_tree.h"

namespace tracelsp {
namespace {

/// A tree whose cache has two layers.
struct CacheFixture {
  CacheFixture() {
    tree.writeFile("log.h", "#define SAY(...) fprintf(stderr, __VA_ARGS__)\n");
    for (const char *text : {"first", "second"}) {
      tree.writeFile("src/a.c", makePrintfSource(text));
      tree.writeFile(std::string(text) + ".c", "void g() { SAY(\"got %d\\n\", n); }");
      waitForStableStamps();
      expected = dumpSnapshot(IndexingRun(tree).snapshot);
    }
    for (const auto &entry : std::filesystem::directory_iterator(getCacheDirectory(tree.getRoot())))
      files[entry.path()] = readFile(entry.path(), SIZE_MAX).value_or("");
  }

  TemporaryTree tree;
  std::string expected;
  std::map<std::string, std::string> files;
};

void corruptBytes(std::string &bytes, unsigned kind, size_t offset, char byte) {
  offset %= bytes.size() + 1;
  if (kind == 0)
    bytes.resize(offset);
  else if (kind == 1)
    bytes.insert(offset, 1, byte);
  else if (offset < bytes.size())
    bytes[offset] = byte;
}

void checkRecovery(std::span<const uint8_t> input) {
  static const CacheFixture fixture;
  std::vector<std::pair<std::string, std::string>> files(fixture.files.begin(),
                                                         fixture.files.end());
  for (; input.size() >= 4; input = input.subspan(4))
    corruptBytes(files[(input[0] >> 2) % files.size()].second, input[0] & 3,
                 input[1] | (input[2] << 8), static_cast<char>(input[3]));
  for (const auto &[path, bytes] : files)
    std::ofstream(path, std::ios::binary) << bytes;

  checkInvariant(dumpSnapshot(IndexingRun(fixture.tree, true, LoadMode::Map).snapshot) ==
                 fixture.expected);
  const IndexingRun next(fixture.tree, true, LoadMode::Copy);
  checkInvariant(next.filesRead == 0 && dumpSnapshot(next.snapshot) == fixture.expected);
}

} // namespace
} // namespace tracelsp

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tracelsp::checkRecovery({data, size});
  return 0;
}
