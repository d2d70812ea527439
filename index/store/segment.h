// An immutable set of indexed files with its lookup tables. It consists of blobs, so the cache
// stores it without serialization.
#pragma once

#include "index/model/message.h"
#include "index/store/file_lookup.h"
#include "index/store/inverted_index.h"

#include <memory>
#include <optional>
#include <vector>

namespace tracelsp {

/// The fields of a message that filtering and ranking read without loading its file's blob.
struct MessageSummary {
  uint32_t file : 27;
  uint32_t level : 3; ///< A `Level`.
  uint32_t inTest : 1;
  uint32_t isTranslation : 1;
};

class Segment {
public:
  struct Tables {
    Blob names; ///< See store/symbol_table.h.
    /// Each file's first message number; a `MessageSummary` for each message; the translation
    /// count.
    Blob numbers;
    Blob words;  ///< See store/inverted_index.h.
    Blob search; ///< See store/search_table.h.
  };

  /// `files` are sorted by path, and `tables` were built from them.
  Segment(std::vector<IndexedFile> files, Tables tables);
  /// `names` is the symbol table of `files`; it is built here if it is empty.
  static std::shared_ptr<const Segment> build(std::vector<IndexedFile> files, Blob names,
                                              unsigned threads);

  std::span<const IndexedFile> getFiles() const { return files_; }
  const Tables &getTables() const { return tables_; }
  const InvertedIndex &getWords() const { return words_; }
  const FileLookup &getFileLookup() const { return fileLookup_; }
  /// Returns the index of the file `path` in `getFiles()`.
  std::optional<uint32_t> find(std::string_view path) const;

  /// Indexed by message number.
  std::span<const MessageSummary> getSummaries() const { return summaries_; }
  bool hasTranslations() const { return tables_.numbers.getArray<uint32_t>(2).front() != 0; }
  uint32_t getFirstMessage(uint32_t file) const { return firstMessages_[file]; }
  Message getMessage(uint32_t number) const {
    const uint32_t file = summaries_[number].file;
    return {files_[file], number - firstMessages_[file]};
  }

  /// Reading a message takes a chain of dependent loads, each a likely cache miss. Prefetches load
  /// `step` of message `number`; call it for each step in order, with other work in between.
  void prefetch(uint32_t number, unsigned step) const;
  static constexpr unsigned prefetchSteps = 6;

private:
  std::vector<IndexedFile> files_;
  FileLookup fileLookup_{files_};
  Tables tables_;
  InvertedIndex words_;
  std::span<const uint32_t> firstMessages_;
  std::span<const MessageSummary> summaries_;
};

} // namespace tracelsp
