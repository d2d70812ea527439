#include "index/frontend/message_sink.h"

#include "index/frontend/literal_breaks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace tracelsp {
namespace {

/// Adjacent messages share styles; searching further back saves little memory.
constexpr size_t recentStyleCount = 16;

} // namespace

void MessageSink::addFunction(FunctionRecord function, std::string_view name) {
  function.name = append(strings_, name);
  functions_.push_back(function);
}

std::span<const StyleRecord> MessageSink::getRecentStyles() const {
  return std::span(styles_).last(std::min(styles_.size(), recentStyleCount));
}

Slice MessageSink::internString(std::string_view text) {
  if (text.empty())
    return {};
  for (const StyleRecord &style : getRecentStyles())
    for (const Slice slice : {style.category, style.guard, style.originDetail, style.textPath})
      if (slice.in(strings_) == text)
        return slice;
  return append(strings_, text);
}

bool MessageSink::hasEnableCondition(const StyleRecord &record, EnableCondition enable) const {
  return std::ranges::equal(
      std::span(enableTerms_).subspan(record.firstEnableTerm, record.enableTermCount), enable,
      [&](const EnableTermRecord &stored, const EnableTerm &term) {
        return stored.kind == term.kind && stored.text.in(strings_) == term.text;
      });
}

uint32_t MessageSink::internEnableCondition(EnableCondition enable) {
  for (const StyleRecord &record : getRecentStyles())
    if (hasEnableCondition(record, enable))
      return record.firstEnableTerm;
  for (const EnableTerm &term : enable)
    enableTerms_.push_back(
        {append(strings_, term.text), append(strings_, term.option), term.merge, term.kind});
  return enableTerms_.size() - enable.size();
}

uint32_t MessageSink::internStyle(const MessageStyle &style) {
  const EnableCondition enable =
      style.enable.first(std::min<size_t>(style.enable.size(), UINT8_MAX));
  for (const StyleRecord &record : llvm::reverse(getRecentStyles()))
    if (record.level == style.level && record.flow == style.flow && record.role == style.role &&
        TextLocation{record.textPath.in(strings_), record.textLine} == style.textLocation &&
        record.callee.in(strings_) == style.callee && record.guard.in(strings_) == style.guard &&
        record.category.in(strings_) == style.category &&
        RuleOrigin{record.originKind, record.originDetail.in(strings_)} == style.origin &&
        hasEnableCondition(record, enable))
      return &record - styles_.data();
  styles_.push_back({.callee = append(strings_, style.callee),
                     .guard = internString(style.guard),
                     .category = internString(style.category),
                     .originDetail = internString(style.origin.detail),
                     .textPath = internString(style.textLocation.path),
                     .textLine = style.textLocation.line,
                     .firstEnableTerm = internEnableCondition(enable),
                     .enableTermCount = static_cast<uint8_t>(enable.size()),
                     .originKind = style.origin.kind,
                     .level = style.level,
                     .flow = style.flow,
                     .role = style.role});
  return styles_.size() - 1;
}

void MessageSink::addTranslation(const NewMessage &message) {
  const std::span<const MessageRecord> originals =
      std::ranges::equal_range(messages_, message.range.start, {},
                               [](const MessageRecord &record) { return record.range.start; });
  if (originals.empty())
    return;
  const size_t first = originals.data() - messages_.data();
  const bool continuesRange = lastOriginalIndex_ >= first &&
                              lastOriginalIndex_ < first + originals.size() - 1 &&
                              message.locale == lastLocale_;
  lastOriginalIndex_ = continuesRange ? lastOriginalIndex_ + 1 : first;
  lastLocale_ = message.locale;

  const auto hasSamePattern = [&](const MessageRecord &record) {
    return record.pattern.in(strings_) == message.pattern;
  };
  if (std::ranges::any_of(originals, hasSamePattern) ||
      !translatedPatterns_.insert({first, llvm::xxh3_64bits(llvm::StringRef(message.pattern))})
           .second)
    return;
  MessageRecord &record = translatedMessages_.emplace_back(messages_[lastOriginalIndex_]);
  record.pattern = append(strings_, message.pattern);
  record.placeholdersSize = append(strings_, message.placeholders).size;
  translations_.push_back(
      {static_cast<uint32_t>(lastOriginalIndex_), append(strings_, message.locale)});
}

void MessageSink::addLintRecords(const NewMessage &message) {
  const auto messageIndex = static_cast<uint32_t>(messages_.size());
  if (message.argumentCounts.consumed != message.argumentCounts.passed)
    argumentMismatches_.push_back({messageIndex, message.argumentCounts});
  if (message.range.start.line == message.range.end.line || message.style.level == Level::Text ||
      message.style.role != MessageRole::Output)
    return;
  PositionCursor cursor(message.source, message.range.start);
  for (const auto &[before, after] : findLiteralBreaks(message.source))
    literalBreaks_.push_back({messageIndex,
                              cursor.moveTo(std::to_address(before.end()) - message.source.data()),
                              append(strings_, before), append(strings_, after)});
}

void MessageSink::addMessage(const NewMessage &message) {
  if (!message.locale.empty()) {
    addTranslation(message);
    return;
  }
  addLintRecords(message);
  const uint32_t style = internStyle(message.style);
  const Slice pattern = append(strings_, message.pattern);
  messages_.push_back({.range = message.range,
                       .byteColumn = message.byteColumn,
                       .guardLine = message.guardLine,
                       .pattern = pattern,
                       .placeholdersSize = append(strings_, message.placeholders).size,
                       .function = message.function,
                       .style = style});
}

void MessageSink::addDependencies(std::span<const uint32_t> nameHashes) {
  dependencies_.append_range(nameHashes);
}

Blob MessageSink::takeBlob() {
  llvm::sort(dependencies_);
  dependencies_.erase(llvm::unique(dependencies_), dependencies_.end());
  messages_.append_range(translatedMessages_);
  Blob blob = Blob::pack({getBytes(messages_), getBytes(styles_), getBytes(functions_), strings_,
                          getBytes(dependencies_), getBytes(enableTerms_), getBytes(translations_),
                          getBytes(argumentMismatches_), getBytes(literalBreaks_)});
  argumentMismatches_.clear();
  literalBreaks_.clear();
  enableTerms_.clear();
  messages_.clear();
  translatedMessages_.clear();
  translations_.clear();
  translatedPatterns_.clear();
  lastLocale_.clear();
  styles_.clear();
  functions_.clear();
  strings_.clear();
  dependencies_.clear();
  return blob;
}

} // namespace tracelsp
