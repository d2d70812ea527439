// A view of one message. Valid while the snapshot that it came from lives.
#pragma once

#include "index/model/indexed_file.h"
#include "index/model/pattern.h"

namespace tracelsp {

class Message {
public:
  Message() = default;
  /// Views `file.getMessagesWithTranslations()[index]`.
  Message(const IndexedFile &file, size_t index)
      : file_(&file), record_(&file.getMessagesWithTranslations()[index]) {}

  const IndexedFile &getFile() const { return *file_; }
  /// Returns the index in `getFile().getMessages()`; for a translation, that of its original.
  size_t getIndex() const {
    const TranslationRecord *translation = findTranslation();
    return translation != nullptr ? translation->originalIndex
                                  : record_ - file_->getMessagesWithTranslations().data();
  }
  /// Returns the message that this one translates, or else this one.
  Message getOriginal() const { return {*file_, getIndex()}; }
  /// Returns the locale of a translation, such as `pt_BR`; empty for an original.
  std::string_view getLocale() const {
    const TranslationRecord *translation = findTranslation();
    return translation != nullptr ? file_->string(translation->locale) : std::string_view();
  }
  const MessageRecord &getRecord() const { return *record_; }

  std::string_view getPath() const { return file_->path; }
  /// Returns the range of the stream expression or of the outermost logging call. Several messages
  /// may share one range.
  Range getRange() const { return record_->range; }
  uint32_t getLine() const { return record_->range.start.line; }
  /// Returns the start column in bytes, as compilers and grep count it.
  uint32_t getByteColumn() const { return record_->byteColumn; }
  /// Returns the line of the enclosing guard macro, such as `LLVM_DEBUG(`, or 0.
  uint32_t getGuardLine() const { return record_->guardLine; }

  /// Returns the qualified name of the enclosing function; empty outside a function.
  std::string_view getFunction() const;
  /// Returns true if the enclosing function takes a format, so this may forward a caller's message.
  bool isInLogger() const {
    return record_->function != noFunction &&
           file_->getFunctions()[record_->function].takesFormat != 0;
  }
  std::string_view getCallee() const { return file_->string(getStyle().callee); }
  /// Returns the name of the enclosing guard macro, such as `LLVM_DEBUG`; empty outside a guard.
  std::string_view getGuard() const { return file_->string(getStyle().guard); }
  std::string_view getCategory() const { return file_->string(getStyle().category); }
  /// Returns the terms of the enable condition; none if it is always true or unknown.
  std::vector<EnableTerm> getEnableTerms() const;
  /// Returns the enable condition as one line, with its location expanded.
  std::string getEnable() const;
  /// Returns `text` with the variables of model/enable_condition.h replaced by this message's
  /// location.
  std::string expandLocation(std::string_view text) const;
  RuleOrigin getOrigin() const {
    return {getStyle().originKind, file_->string(getStyle().originDetail)};
  }
  Level getLevel() const { return getStyle().level; }
  LineFlow getFlow() const { return getStyle().flow; }
  bool isAssertion() const { return getStyle().role == MessageRole::Assertion; }
  /// Returns true if this is output of a recognized call: not a bare literal and not an assertion.
  bool isOutputCall() const { return getLevel() != Level::Text && !isAssertion(); }
  /// Returns true if the text is compared, parsed or not compiled, and so never printed.
  bool isData() const { return getStyle().role == MessageRole::Data; }
  /// Returns where the text is defined, unless it is at the call.
  std::optional<TextLocation> getTextLocation() const {
    const StyleRecord &style = getStyle();
    if (style.textLine == 0)
      return std::nullopt;
    return TextLocation{file_->string(style.textPath), style.textLine};
  }

  /// See model/pattern.h.
  std::string_view getPattern() const { return file_->string(record_->pattern); }
  std::vector<Part> getParts() const;
  /// Returns the structured fields in source order. They are not part of the pattern.
  std::vector<MessageField> getFields() const;

  /// Prefetches the data that the record refers to. GCC removes the call unless it is inlined.
  [[gnu::always_inline]] void prefetchFields() const {
    __builtin_prefetch(getPattern().data());
    __builtin_prefetch(&getStyle());
    __builtin_prefetch(getPath().data());
    if (record_->function != noFunction)
      __builtin_prefetch(&file_->getFunctions()[record_->function]);
  }

  bool operator==(const Message &) const = default;

private:
  std::string_view getPlaceholders() const {
    return file_->string(
        {record_->pattern.offset + record_->pattern.size, record_->placeholdersSize});
  }

  const TranslationRecord *findTranslation() const {
    const std::span<const TranslationRecord> translations = file_->getTranslations();
    const size_t distanceToEnd =
        std::to_address(file_->getMessagesWithTranslations().end()) - record_;
    return distanceToEnd <= translations.size() ? &translations[translations.size() - distanceToEnd]
                                                : nullptr;
  }

  const StyleRecord &getStyle() const {
    return file_->extracted.getArray<StyleRecord>(ExtractedStyles)[record_->style];
  }

  const IndexedFile *file_ = nullptr;
  const MessageRecord *record_ = nullptr;
};

/// Orders messages by path, then by source position. Translations follow the originals of a file.
bool isBeforeInSource(const Message &left, const Message &right);

} // namespace tracelsp
