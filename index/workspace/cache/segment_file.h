// The file format of a segment. Blobs are written verbatim and used in place after loading:
//
//   a header blob: the sizes of the tables, and each file's path, stamp and blob sizes
//   the tables
//   each file's `definitions` and `extracted` blobs
#pragma once

#include "index/store/segment.h"
#include "index/workspace/cache/checked_file.h"

namespace tracelsp {

Result<Checksum> writeSegment(const File &file, const Segment &segment, unsigned threadCount);

/// Fails unless `file` has the `checksum` that `writeSegment` returned.
Result<std::shared_ptr<const Segment>>
readSegment(const File &file, Checksum checksum, LoadMode loadMode, unsigned threadCount,
            const std::shared_ptr<const TextLoader> &textLoader);

} // namespace tracelsp
