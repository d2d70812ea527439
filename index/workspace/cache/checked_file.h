// Writes and verifies large files in parallel. A file's checksum is the hash of its block hashes,
// and the caller stores it elsewhere.
#pragma once

#include "index/support/file.h"

#include <cstdint>
#include <memory>

namespace tracelsp {

struct Checksum {
  uint64_t size = 0;
  uint64_t hash = 0;

  bool operator==(const Checksum &) const = default;
};

enum class LoadMode : uint8_t {
  Map,  ///< Fastest, but truncating the file while it is mapped raises SIGBUS.
  Copy, ///< For a long-running process.
};

/// Writes the concatenation of `chunks` to `file`.
Result<Checksum> writeCheckedFile(const File &file, std::span<const std::string_view> chunks,
                                  unsigned threadCount);

/// Returns the `expected.size` bytes of `file`. Fails if its checksum is not `expected`.
Result<std::shared_ptr<const char>> loadCheckedFile(const File &file, Checksum expected,
                                                    LoadMode loadMode, unsigned threadCount);

} // namespace tracelsp
