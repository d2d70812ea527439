// Detects from a file's status whether its content may have changed.
#pragma once

#include "index/model/indexed_file.h"
#include "index/support/file.h"

namespace tracelsp {

/// The `FileStamp::change` of a file that may be modified again without a change in its status. It
/// compares unequal to every stamp.
inline constexpr uint64_t racyChange = 0;

/// Returns the stamp to compare with a stored one.
FileStamp getCurrentStamp(const FileStatus &status);

/// Returns the stamp to store with content that is read next. A file modified within the current
/// tick of the file system's clock can be modified again in that tick, so it gets `racyChange`.
FileStamp getStampToStore(const FileStatus &status);

inline bool isUnchanged(FileStamp stored, FileStamp current) {
  return stored == current && stored.change != racyChange;
}

} // namespace tracelsp
