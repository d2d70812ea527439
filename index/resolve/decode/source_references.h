// The names in a log line that may refer to its source: a function, a file and line, a module, a
// level.
#pragma once

#include "index/model/level.h"
#include "index/resolve/decode/text_span.h"

#include <llvm/ADT/SmallVector.h>

#include <optional>
#include <span>

namespace tracelsp::resolve {

/// A hash of a name that ignores case and treats `-` as `_`. The empty name has hash 0.
using NameHash = uint32_t;
NameHash hashName(std::string_view name);

struct SourceReference {
  NameHash hash = 0;
  TextSpan span;             ///< In the log line.
  uint32_t line = 0;         ///< The number after a file name, or 0.
  bool isFile = false;       ///< A source file extension follows the name.
  bool isIdentifier = false; ///< No sentence has such a word: `read_block`, `ReadBlock`, `read()`.
  std::optional<Level> level;
};

class SourceReferences {
public:
  /// Replaces the references with those of `line`.
  void parse(std::string_view line);

  std::span<const SourceReference> getAll() const { return references_; }
  /// Returns false if no reference has `hash`; may return true by collision.
  bool mayContain(NameHash hash) const { return hash != 0 && (filter_ >> (hash % 64) & 1) != 0; }
  /// Returns true if the line has a word such as `Assertion`, `CHECK` or `BUG`.
  bool hasAssertionWord() const { return hasAssertionWord_; }
  bool hasFile() const { return hasFile_; }
  bool hasLevel() const { return hasLevel_; }

private:
  void addReference(std::string_view line, TextSpan span);

  llvm::SmallVector<SourceReference, 0> references_;
  uint64_t filter_ = 0;
  bool hasAssertionWord_ = false;
  bool hasFile_ = false;
  bool hasLevel_ = false;
};

} // namespace tracelsp::resolve
