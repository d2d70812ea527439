#include "index/workspace/file_stamp.h"

#include <llvm/Support/xxhash.h>

#include <array>
#include <chrono>
#include <cmath>

namespace tracelsp {
namespace {

bool isInCurrentTick(timespec time, timespec now) {
  using namespace std::chrono_literals;
  // The kernel advances file times at least every 10 ms. A time in whole seconds indicates a file
  // system with coarse timestamps; FAT has a resolution of 2 s.
  const std::chrono::duration<double> tick = time.tv_nsec == 0 ? 2100ms : 25ms;
  const double age = (static_cast<double>(now.tv_sec) - static_cast<double>(time.tv_sec)) +
                     (static_cast<double>(now.tv_nsec - time.tv_nsec) / 1e9);
  return std::abs(age) < tick.count();
}

} // namespace

FileStamp getCurrentStamp(const FileStatus &status) {
  // Tools can restore the modification time, but not the status change time.
  const std::array<int64_t, 5> fields = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                         status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                                         static_cast<int64_t>(status.st_ino)};
  return {static_cast<uint64_t>(status.st_size),
          llvm::xxh3_64bits(llvm::StringRef(getBytes(fields))) | 1};
}

FileStamp getStampToStore(const FileStatus &status) {
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME, &now);
  FileStamp stamp = getCurrentStamp(status);
  if (isInCurrentTick(status.st_ctim, now) || isInCurrentTick(status.st_mtim, now))
    stamp.change = racyChange;
  return stamp;
}

} // namespace tracelsp
