// Compares a frame of location/language_frame.h with a file of the tree.
#pragma once

#include "index/resolve/location/file_outline.h"
#include "index/resolve/location/language_frame.h"
#include "index/resolve/location/name_matching.h"

namespace tracelsp::resolve {

struct FrameAgreement {
  uint32_t line = 0; ///< The printed line, or that of the function's name if the file has changed.
  PathAgreement path;
  NameAgreement name = NameAgreement::Different;
  bool isInNamedFunction = false;
};

/// Returns the names that the file of `frame` may have: that of its path and, for JavaScript, those
/// of the TypeScript that it may be compiled from. Without a path, those of its Rust module.
std::vector<std::string> getFrameFileNames(const LanguageFrame &frame);

/// Returns nothing if `frame` is not in the file `treePath`, which has one of those names.
std::optional<FrameAgreement> matchLanguageFrame(const LanguageFrame &frame,
                                                 std::string_view treePath,
                                                 const FileOutline &outline);

} // namespace tracelsp::resolve
