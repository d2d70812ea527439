// Reads source files and the configuration from disk. A path may name any type of file.
#pragma once

#include "index/indexer/incremental_update.h"
#include "index/rules/config.h"

namespace tracelsp {

inline constexpr size_t maxSourceSize = size_t{256} << 20;
inline constexpr size_t maxConfigSize = size_t{4} << 20;

/// Returns a reader for paths relative to `root`. It converts UTF-16 with a byte order mark to
/// UTF-8.
SourceReader makeDiskReader(const std::string &root);

/// Returns a loader for files under `root`. It gives a file's text only while its stamp is
/// unchanged.
std::shared_ptr<const TextLoader> makeDiskTextLoader(const std::string &root);

/// Returns the default configuration if `root` has no configuration file, and the default with a
/// diagnostic if the file cannot be read.
Config readConfig(const std::string &root);

/// Returns the text shown to users, such as `larger than 256 MB`.
std::string_view toString(SkipReason reason);

} // namespace tracelsp
