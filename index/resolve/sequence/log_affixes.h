// Learns a log's prefixes and suffixes: text that it repeats around different messages, whichever
// statement printed it.
#pragma once

#include "index/resolve/sequence/log_window.h"

namespace tracelsp::resolve {

/// The affixes of the neighbouring lines that one text has too.
class LogAffixes {
public:
  /// Selects `decoded`, a text of `line`. The neighbours are read when a question needs them.
  void reset(LogWindow &window, size_t line, const DecodedText &decoded);

  /// These return true if that text also surrounds a message other than `match`.
  bool isPrefixKnown(const LineMatch &match);
  bool isPrefixTokenKnown(const LineMatch &match);
  bool isSuffixKnown(const LineMatch &match);

  /// Returns the end of the longest prefix that surrounds two or more patterns, or 0.
  size_t getCommonPrefixEnd();
  /// Returns the end of the longest known prefix that ends at or before `limit`.
  std::optional<size_t> findPrefixEnd(size_t limit);

  struct Suffix {
    size_t begin = 0; ///< Before any whitespace that separates it.
    bool isCommon = false;
  };
  /// Returns the longest known suffix that starts at or after `from`.
  std::optional<Suffix> findSuffix(size_t from);

private:
  struct Affix {
    uint32_t hash = 0;
    uint32_t patternHash = 0; ///< Of the first line that had it.
    bool isCommon = false;    ///< Lines with different patterns had it.
    uint32_t offset = 0;      ///< For a prefix of the text: its end, after whitespace.
  };
  static void addAffix(uint32_t hash, uint32_t patternHash, llvm::SmallVectorImpl<Affix> &affixes);

  std::span<const LineSummary> getNeighbours() {
    return window_->getSummaries(line_, neighbourCount);
  }
  bool isOtherMessage(uint32_t patternHash, const LineMatch &match);
  llvm::ArrayRef<Affix> getPrefixes();
  llvm::ArrayRef<Affix> getSuffixes();

  LogWindow *window_ = nullptr;
  size_t line_ = 0;
  bool hasPrefixes_ = false;
  bool hasSuffixes_ = false;
  DecodedText decoded_;
  llvm::SmallVector<Affix, 8> neighbourPrefixes_;
  llvm::SmallVector<Affix, 4> prefixes_; ///< Those that the text has, shortest first.
  llvm::SmallVector<Affix, 4> suffixes_; ///< Of the neighbours.
};

} // namespace tracelsp::resolve
