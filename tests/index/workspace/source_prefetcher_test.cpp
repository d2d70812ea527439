#include "index/workspace/source_prefetcher.h"
#include "tests/index/workspace/temporary_tree.h"

#include <gtest/gtest.h>

#include <string>
#include <sys/stat.h>
#include <vector>

namespace tracelsp {
namespace {

// The benchmark measures a cold page cache; whether a file can be evicted depends on the host.
TEST(SourcePrefetcher, SkipsCachedMissingAndSpecialFiles) {
  const TemporaryTree tree;
  tree.writeFile("cached.c", "int x;\n");
  ASSERT_EQ(::mkfifo((tree / "fifo.c").c_str(), 0600), 0);
  for (const char *path : {"cached.c", "missing.c"}) {
    const std::vector<std::string> paths(SourcePrefetcher::lookahead + 1, path);
    const SourcePrefetcher prefetcher(tree.getRoot(), paths);
    for (size_t readCount = 0; readCount < 2 * paths.size(); ++readCount)
      EXPECT_EQ(prefetcher.prefetchAhead(readCount), 0U) << path;
  }
  const std::vector<std::string> paths(SourcePrefetcher::lookahead + 1, "fifo.c");
  EXPECT_EQ(SourcePrefetcher(tree.getRoot(), paths).prefetchAhead(0), 0U);
}

} // namespace
} // namespace tracelsp
