#include "server/cli/log_reader.h"

#include <gtest/gtest.h>

#include <fstream>
#include <unistd.h>

namespace tracelsp::cli {
namespace {

// Context is resolved again with each batch, so this bounds the work for each byte of a log.
TEST(LogReader, ContextIsBoundedAtAnyLineLength) {
  constexpr size_t logBytes = 40'000'000;
  const std::string path = testing::TempDir() + "tracelsp-log-" + std::to_string(::getpid());
  for (const size_t length : {2000, 20'000, 100'000, 500'000, 4'000'000}) {
    std::ofstream file(path);
    for (size_t written = 0; written < logBytes; written += length)
      file << std::string(length - 1, 'x') << '\n';
    file.close();
    LogReader input(openLogOperand(path).value(), size_t{1} << 20);
    ::unlink(path.c_str());
    size_t returnedCount = 0;
    size_t totalCount = 0;
    for (LogBatch batch; (batch = input.readBatch().value()).count > 0;) {
      EXPECT_EQ(batch.firstLineNumber + batch.first, returnedCount + 1);
      returnedCount += batch.count;
      totalCount += batch.lines.size();
    }
    EXPECT_EQ(returnedCount, logBytes / length);
    EXPECT_LE(totalCount, 3 * returnedCount) << length;
  }
}

} // namespace
} // namespace tracelsp::cli
