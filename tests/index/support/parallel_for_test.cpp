#include "index/support/parallel_for.h"

#include <gmock/gmock.h>

#include <latch>
#include <stdexcept>

namespace tracelsp {
namespace {

TEST(ParallelFor, ProcessesEachItemOnce) {
  std::vector<int> callCounts(1000);
  parallelFor(callCounts.size(), 4, [&](size_t index, unsigned workerIndex) {
    EXPECT_LT(workerIndex, 4U);
    ++callCounts[index];
  });
  EXPECT_THAT(callCounts, testing::Each(1));
}

TEST(ParallelFor, RethrowsAnExceptionFromAnyWorker) {
  for (const unsigned throwingWorker : {0U, 1U}) {
    std::latch bothStarted(2);
    const auto process = [&](size_t, unsigned workerIndex) {
      bothStarted.arrive_and_wait();
      if (workerIndex == throwingWorker)
        throw std::length_error("too long");
    };
    EXPECT_THAT([&] { parallelFor(2, 2, process); },
                testing::ThrowsMessage<std::length_error>(testing::StrEq("too long")));
  }
}

} // namespace
} // namespace tracelsp
