// The index entry of one file: its definitions, its messages and their enclosing functions.
#pragma once

#include "index/model/message_record.h"
#include "index/model/text_loader.h"

#include <string>
#include <string_view>

namespace tracelsp {

/// Identifies the version of a file that was read. The workspace creates and compares stamps.
struct FileStamp {
  uint64_t size = 0;
  uint64_t change = 0; ///< Equal only if the content is known to be unchanged.

  bool operator==(const FileStamp &) const = default;
};

/// Why a file's content was not indexed. The file keeps its entry, so it is not read at every
/// start.
enum class SkipReason : uint8_t { None, Unreadable, NotRegular, Binary, TooLarge };

/// Immutable once it is in a segment.
struct IndexedFile {
  std::string path; ///< Relative to the root, with `/`.
  FileStamp stamp;
  SkipReason skip = SkipReason::None;
  /// The file was indexed, but a multi-byte encoding such as Shift-JIS can hide statements.
  bool hasInvalidUtf8 = false;
  Blob definitions;                             ///< See frontend/definition_table.h.
  Blob extracted;                               ///< See model/message_record.h.
  std::shared_ptr<const TextLoader> textLoader; ///< May be null. Not stored in the cache.
  /// Set only in the stand-in file of a location message; see store/location_messages.h.
  const IndexedFile *original = nullptr;

  /// Returns the text that the positions refer to, or nothing if the file changed after indexing.
  std::optional<std::string> loadText() const;
  /// Returns the messages in source order, without their translations.
  std::span<const MessageRecord> getMessages() const {
    const std::span<const MessageRecord> all = getMessagesWithTranslations();
    return all.first(all.size() - getTranslations().size());
  }
  /// Returns `getMessages()`, followed by one message for each of `getTranslations()`.
  std::span<const MessageRecord> getMessagesWithTranslations() const {
    return extracted.getArray<MessageRecord>(ExtractedMessages);
  }
  std::span<const TranslationRecord> getTranslations() const {
    return extracted.getArray<TranslationRecord>(ExtractedTranslations);
  }
  /// Returns the functions that contain messages; for an editor's buffer, all functions.
  std::span<const FunctionRecord> getFunctions() const {
    return extracted.getArray<FunctionRecord>(ExtractedFunctions);
  }
  std::string_view string(Slice slice) const {
    return slice.in(extracted.getCharacters(ExtractedStrings));
  }
};

/// Returns true if `path` is in a test directory or has the name of a test file.
bool isTestPath(std::string_view path);

/// Returns true if `path` is in an installed package or in the output of a JavaScript build, so
/// that its messages may be copies of those in other files.
bool isDerivedPath(std::string_view path);

} // namespace tracelsp
