// Recognises log prefixes: the text that loggers and collectors put before a message.
#pragma once

#include "index/model/level.h"
#include "index/resolve/decode/text_span.h"

#include <optional>

namespace tracelsp::resolve {

/// Returns the end of the timestamps and standard headers (syslog, CRI, Compose, e-mail quoting)
/// that `text` starts with.
size_t findContentBegin(std::string_view text);

/// Returns the level that a word such as `WARN` or `debug2` names.
std::optional<Level> parseLevelWord(std::string_view word);

/// Returns true if `token`, which has no whitespace, is a date or a time.
bool isTimestamp(std::string_view token);
bool startsWithTimestamp(std::string_view text);

/// Returns true if a log prefix typically ends with `token`, as with `sshd[7]:` or `INFO`.
bool endsPrefix(std::string_view token);

/// Returns the start of the last token before `limit` that follows a typical prefix end, or 0.
size_t guessPrefixEnd(std::string_view text, size_t limit);

/// Returns the end of the label that says what kind of line `text` is: a collector's `program[7]:`,
/// or else the first token after `contentBegin` that ends in a colon. Returns 0 if there is none,
/// or if it is a level.
size_t findLabelEnd(std::string_view text, size_t contentBegin);

/// Returns a hash of the process and thread ids in `prefix`, or 0 if it has none.
uint32_t hashThreadIds(std::string_view prefix);

/// A hash of a prefix or suffix that ignores its numbers, level words and spacing.
class AffixHasher {
public:
  /// Adds the token that starts at `offset`, and returns its end.
  size_t addToken(std::string_view text, size_t offset);
  /// Never 0.
  uint32_t getHash() const { return hash_ | 1; }

private:
  uint32_t hash_ = 0;
};
uint32_t hashAffix(std::string_view affix);

struct SharedPrefix {
  size_t end = 0; ///< In the text. Whitespace beyond the prefix's own is excluded.
  bool isComplete = false;
};
/// Returns how much of `prefix`, taken from another line, `text` starts with. Numbers may differ.
SharedPrefix findSharedPrefix(std::string_view prefix, std::string_view text);

/// Returns the whitespace-delimited token that ends before `offset`, or starts after it.
std::string_view getTokenBefore(std::string_view text, size_t offset);
std::string_view getTokenAfter(std::string_view text, size_t offset);

} // namespace tracelsp::resolve
