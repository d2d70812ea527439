#include "index/frontend/c/scan/candidate_calls.h"

#include "index/frontend/key_syntax.h"
#include "index/rules/rule.h"

#include <algorithm>

namespace tracelsp {
namespace {

// These limits keep the scan linear.
constexpr uint32_t maxCalleeBytes = 128;
constexpr uint32_t maxArgumentListBytes = 512;

/// Returns true if the arguments at `open` have a key before any string literal. A string literal
/// makes the statement a candidate by itself.
bool hasKeyArgument(std::string_view text, uint32_t open,
                    std::span<const std::string_view> textNames) {
  text = text.substr(0, open + maxArgumentListBytes);
  unsigned depth = 0;
  for (uint32_t offset = open; offset < text.size();) {
    const char byte = text[offset];
    depth += byte == '(' ? 1 : 0;
    if (byte == '"' || byte == ';' || (byte == ')' && --depth == 0))
      return false;
    if (byte == '[' || (byte == ':' && getByteAt(text, offset + 1) == ':'))
      return true;
    if (!isWordByte(byte)) {
      ++offset;
      continue;
    }
    const uint32_t end = skipWord(text, offset);
    const std::string_view word = text.substr(offset, end - offset);
    if (std::ranges::contains(textNames, word) ||
        (getByteAt(text, end) != '(' && isConstantName(word)))
      return true;
    offset = end;
  }
  return false;
}

bool startsStatement(std::string_view text, uint32_t offset) {
  const std::string_view before = text.substr(0, findSpaceStart(text, offset));
  return std::string_view(";{})").contains(getByteAt(before, before.size() - 1)) ||
         before.ends_with("else") ||
         (startsLine(text, offset) &&
          !std::string_view(",(=|&+-?").contains(getByteAt(before, before.size() - 1)));
}

} // namespace

CandidateCalls::CandidateCalls(const RuleSet &rules)
    : eventPrefixes_(rules.eventPrefixes), keywords_(std::from_range, calleeWordTrigrams) {
  keywords_.append_range(eventPrefixes_);
  for (const auto &entry : rules.byName) {
    const auto needsNoLiteral = [](const NamedRule &named) {
      return named.rule->kind == RuleKind::Guard || named.rule->kind == RuleKind::Assertion;
    };
    if (std::ranges::none_of(entry.second, needsNoLiteral))
      continue;
    ruleCalleeNames_.insert(entry.first());
    // The structural index already marks upper-case calls and callee words.
    const CalleeWords words = findCalleeWords(entry.first());
    if (!isUpperCaseName(entry.first()) && !words.isAssertion && !words.isReporting)
      keywords_.push_back(entry.first());
  }
}

bool CandidateCalls::isCandidateAt(std::string_view text, uint32_t offset,
                                   std::span<const std::string_view> textNames) const {
  const std::string_view window = text.substr(0, offset + maxCalleeBytes);
  const uint32_t end = skipWord(window, offset);
  const uint32_t next = skipSpace(window, end);
  const bool isQualifier = getByteAt(text, next) == ':' && getByteAt(text, next + 1) == ':';
  if (end == offset || (!isQualifier && getByteAt(text, next) != '('))
    return false;
  const uint32_t start = findWordStart(text, offset);
  const std::string_view name = text.substr(start, end - start);
  if (!isQualifier && isUpperCaseName(name) &&
      (startsStatement(text, start) || name.contains("DEBUG")))
    return true;
  const CalleeWords words = findCalleeWords(name);
  if (isQualifier)
    return words.isReporting && getByteAt(text, skipWord(window, next + 2)) != '(';

  const auto isPrefix = [&](const std::string &prefix) { return name.starts_with(prefix); };
  return words.isAssertion || std::ranges::any_of(eventPrefixes_, isPrefix) ||
         ((words.isReporting || words.isMessage) && hasKeyArgument(text, next, textNames)) ||
         ruleCalleeNames_.contains(name);
}

} // namespace tracelsp
