// The output of the extraction of one statement, before positions are computed.
#pragma once

#include "index/frontend/c/extract/level_evidence.h"
#include "index/frontend/c/extract/pattern_text.h"
#include "index/rules/rule.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <functional>

namespace tracelsp {

/// A byte range in the text of the current statement.
struct SourceSpan {
  const char *begin = nullptr;
  const char *end = nullptr;

  /// `tokens` must not be empty.
  static SourceSpan fromTokens(Tokens tokens) {
    return {tokens.front().text.data(), std::to_address(tokens.back().text.end())};
  }
  /// `address` may point into another string. The end is inclusive.
  bool contains(const char *address) const {
    return std::less_equal()(begin, address) && std::less_equal()(address, end);
  }
};

/// Everything about a message except its text. The views are valid until the next file.
struct MessageAttributes {
  SourceSpan span;
  const char *guard = nullptr; ///< The start of the enclosing guard macro, if any.
  std::string_view callee;
  std::string_view category;
  EnableCondition enable;
  RuleOrigin origin;
  LevelDecision level;
  LineFlow flow = LineFlow::Open;
  Dialect dialect = Dialect::Plain;
  MessageRole role = MessageRole::Output;
  TextLocation textLocation;
  unsigned callId = 0;             ///< Equal for the messages of one call.
  bool usesCallSite = false;       ///< Some text comes from the statement, not from a macro body.
  bool isGuessed = false;          ///< Recognized only by the callee's name or the format.
  bool isInSelectedBranch = false; ///< See `EnclosingLevels`.
  bool isInRejectedBranch = false; ///< See `ExtractionContext`.
};

struct PendingMessage : MessageAttributes {
  PatternText text;

  /// Returns true if the text, found in a macro body, is more than a prefix for the caller's text.
  bool isComplete() const {
    constexpr ptrdiff_t minLetterCount = 12;
    return isNaturalLanguage(text.pattern) ||
           (isLogLevel(level.level) &&
            std::ranges::count_if(text.pattern, llvm::isAlpha) >= minLetterCount);
  }
};

/// A list that reuses the memory of removed messages.
class PendingMessages {
public:
  size_t size() const { return count_; }
  /// Returns the messages from index `first` on. Valid until the next `add`.
  std::span<PendingMessage> getFrom(size_t first) {
    return std::span(messages_).subspan(first, count_ - first);
  }

  /// The reference is valid until the next `add`.
  PendingMessage &add(const MessageAttributes &attributes) {
    if (count_ == messages_.size())
      messages_.emplace_back();
    PendingMessage &message = messages_[count_++];
    static_cast<MessageAttributes &>(message) = attributes;
    message.text.clear();
    return message;
  }

  void truncate(size_t count) { count_ = count; }
  void removeLast() { --count_; }

  /// Removes the messages from index `first` on for which `shouldRemove` is true, keeping the
  /// order.
  template <typename Predicate>
  void removeIf(size_t first, Predicate shouldRemove) {
    size_t end = first;
    for (PendingMessage &message : getFrom(first))
      if (!shouldRemove(message))
        std::swap(messages_[end++], message);
    count_ = end;
  }

  unsigned createCallId() { return ++lastCallId_; }

private:
  std::vector<PendingMessage> messages_;
  size_t count_ = 0;
  unsigned lastCallId_ = 0;
};

/// The call-site literals that are part of a message or that a rule ignores, and the callees of the
/// formatting calls whose text is part of a message.
class ClaimedLiterals {
public:
  void claim(const Token &literal) {
    if (literal.isAtCallSite)
      addresses_.push_back(literal.text.data());
  }

  /// Searches only the latest claims, which include those of an enclosing call.
  bool isRecentlyClaimed(const Token &literal) const {
    constexpr size_t recentCount = 256;
    return std::ranges::contains(
        std::span(addresses_).last(std::min(addresses_.size(), recentCount)), literal.text.data());
  }

  /// Returns the address of the text of each claimed literal.
  std::vector<const char *> getSorted() const {
    std::vector<const char *> sorted = addresses_;
    std::ranges::sort(sorted);
    return sorted;
  }

  size_t getCount() const { return addresses_.size(); }
  void truncate(size_t count) { addresses_.resize(count); }

private:
  std::vector<const char *> addresses_;
};

} // namespace tracelsp
