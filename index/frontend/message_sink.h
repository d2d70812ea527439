// Collects what a front end extracts from one file, as the arrays of model/message_record.h.
// Nothing after it depends on the file's language.
#pragma once

#include "index/model/message_record.h"

#include <llvm/ADT/DenseSet.h>

#include <string>
#include <vector>

namespace tracelsp {

/// The fields of `StyleRecord`, as strings.
struct MessageStyle {
  std::string_view callee;
  std::string_view category;
  EnableCondition enable;
  RuleOrigin origin;
  Level level = Level::Text;
  LineFlow flow = LineFlow::Stored;
  MessageRole role = MessageRole::Output;
  TextLocation textLocation;
  std::string_view guard;
};

struct NewMessage {
  Range range;
  uint32_t byteColumn = 0;
  uint32_t guardLine = 0;
  uint32_t function = noFunction; ///< An index in the order of the `addFunction` calls.
  std::string_view pattern;       ///< See model/pattern.h.
  std::string_view placeholders;
  MessageStyle style;
  /// If not empty, this translates an earlier message with the same range, and has its style.
  std::string_view locale;
  std::string_view source;       ///< The text of `range`. If empty, `joined-words` reports nothing.
  ArgumentCounts argumentCounts; ///< Set it only if both numbers are certain.
};

/// Reusable from file to file. Copies all strings.
class MessageSink {
public:
  /// Call in source order. `name` replaces `function.name`.
  void addFunction(FunctionRecord function, std::string_view name);
  /// Call in source order. The translations of one locale follow the messages of their statement,
  /// in the same order; one that repeats a pattern of its statement is dropped.
  void addMessage(const NewMessage &message);
  /// Records the hashes of names that were looked up in other files. Duplicates are allowed.
  void addDependencies(std::span<const uint32_t> nameHashes);

  /// Returns the blob for `IndexedFile::extracted` and clears the sink.
  Blob takeBlob();

private:
  void addTranslation(const NewMessage &message);
  void addLintRecords(const NewMessage &message);
  uint32_t internStyle(const MessageStyle &style);
  Slice internString(std::string_view text);
  bool hasEnableCondition(const StyleRecord &record, EnableCondition enable) const;
  uint32_t internEnableCondition(EnableCondition enable);
  std::span<const StyleRecord> getRecentStyles() const;

  std::vector<MessageRecord> messages_;
  std::vector<MessageRecord> translatedMessages_;
  std::vector<TranslationRecord> translations_;
  // The original and the locale of the last call of `addTranslation`.
  size_t lastOriginalIndex_ = 0;
  std::string lastLocale_;
  /// The first original of a range, and the hash of a translated pattern that has that range.
  llvm::DenseSet<std::pair<uint64_t, uint64_t>> translatedPatterns_;
  std::vector<ArgumentMismatchRecord> argumentMismatches_;
  std::vector<LiteralBreakRecord> literalBreaks_;
  std::vector<StyleRecord> styles_;
  std::vector<EnableTermRecord> enableTerms_;
  std::vector<FunctionRecord> functions_;
  std::string strings_;
  std::vector<uint32_t> dependencies_;
};

} // namespace tracelsp
