// Finds the numbers of a text that a pattern prints as literal text. Masking the others changes no
// match.
#pragma once

#include "index/resolve/decode/text_span.h"
#include "index/resolve/retrieve/pattern_line.h"
#include "index/store/snapshot.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <span>
#include <vector>

namespace tracelsp::resolve {

struct KeptNumbers {
  llvm::SmallVector<std::string_view, 4> numbers;
  bool includesAll = false;

  bool isEmpty() const { return numbers.empty() && !includesAll; }
  bool contains(std::string_view number) const;
};

/// A pattern line whose match depends on digits: it has a literal number, or `%c` or `%d%d`.
struct NumberedLine {
  PatternLine line;
  /// One of its literal numbers, if all are whole and unconditional; otherwise empty.
  std::string_view requiredNumber;
  bool matchesMaskedText = false;
};

/// The numbered lines that may match some text that has a given masked form.
struct NumberedLines {
  llvm::SmallVector<NumberedLine, 0> lines;
  bool isIncomplete = false; ///< There are too many to try for each text.

  /// Returns the numbers of `text` that must not be masked.
  KeptNumbers findKeptNumbers(std::string_view text) const;
};

class NumberedLineFinder {
public:
  explicit NumberedLineFinder(const Snapshot &snapshot) : layers_(snapshot.getLayers()) {}

  /// The numbers of `text` are masked.
  NumberedLines findLines(std::string_view text);
  /// Adds the hexadecimal numbers of the unmasked `text` whose letters are the key word of a
  /// pattern line that has them. `findLines` cannot see those letters.
  void addKeyNumbers(std::string_view text, KeptNumbers &kept);

private:
  struct KeyedNumberedLine {
    uint64_t wordBits = 0;
    PatternLine line;
  };

  std::span<const KeyedNumberedLine> getKeyedLines(uint64_t wordHash);

  std::span<const Layer> layers_;
  /// By key word. Bounded by the snapshot's size.
  llvm::DenseMap<uint64_t, std::vector<KeyedNumberedLine>> linesByWord_;
};

} // namespace tracelsp::resolve
