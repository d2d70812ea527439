// Resolves a log line that names a source location: a stack frame, or a `file:line`.
// docs/crash-reports.md lists the formats and the rules.
#pragma once

#include "index/resolve/location/file_outline.h"
#include "index/resolve/location/language_frame.h"
#include "index/resolve/location/stack_frame.h"
#include "index/resolve/resolver.h"

#include <unordered_map>

namespace tracelsp::resolve {

/// A longer line is not examined.
inline constexpr size_t maxFrameBytes = 16384;

/// Returns the first statement of `file` that includes `line` and prints something.
std::optional<Message> findMessageAtLine(const IndexedFile &file, uint32_t line);

/// Caches file outlines: use one for each thread, and reuse it.
class LocationResolver {
public:
  explicit LocationResolver(const Snapshot &snapshot) : snapshot_(snapshot) {}

  /// `line` has no terminal escapes. The result's messages come from
  /// `Snapshot::getLocationMessage`, and its `alternatives` are equally likely. A line that names
  /// no location costs a few `memchr` calls and allocates nothing.
  std::optional<Match> resolve(std::string_view line);
  /// `frame` was parsed from `line`.
  std::optional<Match> resolve(const LanguageFrame &frame, std::string_view line);

  const Snapshot &getSnapshot() const { return snapshot_; }

private:
  struct LocationCandidate;
  using CandidateList = std::vector<LocationCandidate>;

  CandidateList findByFile(const FileReference &reference, const FunctionName &function);
  std::optional<LocationCandidate>
  matchFile(const IndexedFile &file, const FileReference &reference, const FunctionName &function);
  CandidateList findByFunction(const FunctionName &function, std::string_view module);
  std::optional<Match> makeMatch(CandidateList candidates, std::string_view line,
                                 std::string_view matchedText);
  const FileOutline &getOutline(const IndexedFile &file);

  const Snapshot &snapshot_;
  std::unordered_map<const IndexedFile *, FileOutline> outlines_;
};

} // namespace tracelsp::resolve
