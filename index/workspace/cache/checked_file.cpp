#include "index/workspace/cache/checked_file.h"

#include "index/support/blob.h"
#include "index/support/parallel_for.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <sys/mman.h>
#include <vector>

namespace tracelsp {
namespace {

/// Small enough to stay in a core's cache between the copy and the hash.
constexpr size_t checksumBlockSize = size_t{256} << 10;
/// One task covers a huge page, so that two threads never fault on the same page.
constexpr size_t blocksPerTask = 8;

using BlockReader =
    llvm::function_ref<Result<std::string_view>(size_t offset, size_t size, unsigned workerIndex)>;

/// Returns the first error of `readBlock`, if any.
Result<Checksum> computeChecksum(size_t size, unsigned threadCount, BlockReader readBlock) {
  std::vector<uint64_t> hashes(llvm::divideCeil(size, checksumBlockSize));
  std::atomic<bool> hasFailed = false;
  Error firstError;
  const auto hashBlocks = [&](size_t taskIndex, unsigned workerIndex) {
    const size_t end = std::min(hashes.size(), (taskIndex + 1) * blocksPerTask);
    for (size_t index = taskIndex * blocksPerTask; index < end && !hasFailed; ++index) {
      const size_t offset = index * checksumBlockSize;
      const auto block = readBlock(offset, std::min(checksumBlockSize, size - offset), workerIndex);
      if (block)
        hashes[index] = llvm::xxh3_64bits(llvm::StringRef(*block));
      else if (!hasFailed.exchange(true))
        firstError = block.error();
    }
  };
  parallelFor(llvm::divideCeil(hashes.size(), blocksPerTask), threadCount, hashBlocks);
  if (hasFailed)
    return std::unexpected(firstError);
  return Checksum{size, llvm::xxh3_64bits(llvm::StringRef(getBytes(hashes)))};
}

Result<std::shared_ptr<char>> mapMemory(const File &file, size_t size, LoadMode loadMode) {
  void *const address =
      loadMode == LoadMode::Map
          ? ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file.getDescriptor(), 0)
          : ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (address == MAP_FAILED) {
    const std::error_code cause(errno, std::generic_category());
    return makeError("cannot map '" + file.getPath() + "'", cause);
  }
  if (loadMode == LoadMode::Copy)
    ::madvise(address, size, MADV_HUGEPAGE);
  return std::shared_ptr<char>(static_cast<char *>(address),
                               [size](char *bytes) { ::munmap(bytes, size); });
}

} // namespace

Result<Checksum> writeCheckedFile(const File &file, std::span<const std::string_view> chunks,
                                  unsigned threadCount) {
  std::vector<size_t> chunkOffsets = {0};
  for (const std::string_view chunk : chunks)
    chunkOffsets.push_back(chunkOffsets.back() + chunk.size());
  std::vector<std::string> buffers(getWorkerCount(threadCount));
  const auto writeBlock = [&](size_t offset, size_t size, unsigned workerIndex) {
    std::string &block = buffers[workerIndex];
    block.clear();
    for (size_t index = std::ranges::upper_bound(chunkOffsets, offset) - chunkOffsets.begin() - 1;
         block.size() < size; ++index)
      block +=
          chunks[index].substr(offset + block.size() - chunkOffsets[index], size - block.size());
    return file.writeAt(block, offset).transform([&] { return std::string_view(block); });
  };
  return computeChecksum(chunkOffsets.back(), threadCount, writeBlock);
}

Result<std::shared_ptr<const char>> loadCheckedFile(const File &file, Checksum expected,
                                                    LoadMode loadMode, unsigned threadCount) {
  const Result<FileStatus> status = file.getStatus();
  if (!status)
    return std::unexpected(status.error());
  if (std::cmp_not_equal(status->st_size, expected.size))
    return makeError("size mismatch in '" + file.getPath() + "'");
  const Result<std::shared_ptr<char>> memory = mapMemory(file, expected.size, loadMode);
  if (!memory)
    return std::unexpected(memory.error());
  const auto readBlock = [&](size_t offset, size_t size, unsigned) -> Result<std::string_view> {
    char *const block = memory->get() + offset;
    if (loadMode == LoadMode::Map)
      return std::string_view(block, size);
    return file.readAt({block, size}, offset).transform([&](size_t byteCount) {
      return std::string_view(block, byteCount);
    });
  };
  const Result<Checksum> actual = computeChecksum(expected.size, threadCount, readBlock);
  if (!actual)
    return std::unexpected(actual.error());
  if (*actual != expected)
    return makeError("checksum mismatch in '" + file.getPath() + "'");
  return *memory;
}

} // namespace tracelsp
