#include "index/frontend/c/scan/directives.h"

#include "index/frontend/c/scan/lexical.h"
#include "index/support/keyword_map.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <cstring>

namespace tracelsp {
namespace {

/// A longer macro is assumed to be a table or a code template, not a wrapper.
constexpr size_t maxMacroBytes = 4096;

DirectiveKind getDirectiveKind(std::string_view keyword) {
  using enum DirectiveKind;
  static constexpr KeywordMap<DirectiveKind> kinds = {
      {{"define"}, Define},
      {{"include", "import", "include_next"}, Include},
      {{"if", "ifdef", "ifndef"}, If},
      {{"endif"}, EndIf},
      {{"else"}, Else},
      {{"elif", "elifdef", "elifndef"}, ElseIf},
      {{"undef"}, Undefine},
  };
  return kinds.find(keyword).value_or(Other);
}

/// Returns true if the last word of `operands` is a number.
bool definesNumber(std::string_view operands) {
  const uint32_t end = findSpaceStart(operands, operands.size());
  return isDigitByte(getByteAt(operands.substr(0, end), findWordStart(operands, end)));
}

/// Returns true if `body`, of an object-like macro with no string, may name a callee or a stream.
bool mayBeAlias(std::string_view body) {
  const uint32_t start = body.find_first_not_of("(:* \t\\\r\n");
  if (start >= body.size() || !isWordByte(body[start]) || isDigitByte(body[start]))
    return false;
  const uint32_t end = skipWord(body, start);
  const char next = getByteAt(body, skipSpace(body, end));
  return next == '\0' || next == '/' || isWordByte(next) ||
         !isUpperCaseName(body.substr(start, end - start));
}

} // namespace

uint32_t skipNumberMacros(std::string_view text, const StructuralIndex &structure,
                          uint32_t offset) {
  constexpr std::string_view define = "#define ";
  while (offset + define.size() < text.size() &&
         std::memcmp(&text[offset], define.data(), define.size()) == 0) {
    // Files of such macros are often larger than the L2 cache.
    constexpr size_t prefetchDistance = 2048;
    for (const size_t distance : {prefetchDistance, prefetchDistance + 64})
      __builtin_prefetch(&text[std::min(offset + distance, text.size() - 1)]);
    const uint32_t end = structure.findNewline(offset);
    if (end == text.size() || structure.findNesting(offset + 1, end) < end ||
        !isDigitByte(text[findWordStart(text, end)]))
      break;
    offset = end + 1;
  }
  return offset;
}

Directive readDirective(std::string_view text, const StructuralIndex &structure, uint32_t offset) {
  Directive directive;
  uint32_t start = offset + 1;
  while (getByteAt(text, start) == ' ' || getByteAt(text, start) == '\t')
    ++start;
  const uint32_t keywordEnd =
      text.substr(start).starts_with("define ") ? start + 6 : skipWord(text, start);
  directive.keyword = text.substr(start, keywordEnd - start);
  directive.kind = getDirectiveKind(directive.keyword);

  uint32_t end = structure.findNewline(keywordEnd);
  for (uint32_t next = keywordEnd;;) {
    next = structure.findTrigger(next, end);
    if (next >= end) {
      if (end == text.size() || !isSpliced(text, end))
        break;
      next = end + 1;
    } else if (text[next] == '"') {
      directive.hasString = true;
      next = skipString(text, next).offset;
    } else if (text[next] == '\'') {
      next = skipCharacter(text, next);
    } else {
      directive.mayContainDebug |= (text[next] | 0x20) == 'b';
      next = text[next] == '/' ? skipComment(text, next) : next + 1;
    }
    if (next > end)
      end = structure.findNewline(next);
  }
  directive.end = end;
  const uint32_t operandsStart = skipSpace(text.substr(0, end), keywordEnd);
  directive.operands = text.substr(operandsStart, end - operandsStart);
  return directive;
}

std::optional<NewDefinition> parseMacroDefinition(const Directive &define) {
  const std::string_view operands = define.operands;
  if (operands.size() > maxMacroBytes ||
      (!define.hasString && definesNumber(operands) && !operands.contains('(')))
    return std::nullopt;
  const uint32_t end = skipWord(operands, 0);
  const std::string_view name = operands.substr(0, end);
  const std::string_view text = operands.substr(skipSpace(operands, end));
  if (name.empty())
    return std::nullopt;
  if (getByteAt(operands, end) == '(')
    return NewDefinition{DefinitionKind::FunctionMacro, name, text};
  // A level constant may be derived from another, as in `#define LOG_KEYS (LOG_DEBUG | 8)`.
  // A macro such as `#define HERE __FILE__, __LINE__` supplies several arguments.
  if (define.hasString || mayBeAlias(text) || text.contains("__LINE__") ||
      text.contains("__func__") || (define.mayContainDebug && text.contains("_DEBUG")))
    return NewDefinition{DefinitionKind::ObjectMacro, name, text};
  return std::nullopt;
}

std::string_view getIncludeSpelling(const Directive &include) {
  if (!include.operands.starts_with('"') && !include.operands.starts_with('<'))
    return {};
  return include.operands.substr(
      0, include.operands.find(include.operands.front() == '"' ? '"' : '>', 1));
}

MacroCondition parseMacroCondition(const Directive &conditional) {
  llvm::StringRef operands = conditional.operands.substr(0, conditional.operands.find('/'));
  operands = operands.trim();
  if (operands == "0")
    return {.isAlwaysFalse = true};
  MacroCondition condition = {.isNegated = operands.consume_front("!") ||
                                           conditional.keyword.ends_with("ndef")};
  operands = operands.ltrim("( \t");
  if (const llvm::StringRef query = operands.take_front(skipWord(operands, 0));
      query == "defined" || (query.ends_with("ENABLED") && query.size() < operands.size() &&
                             operands[query.size()] == '('))
    operands = operands.drop_front(query.size());
  operands = operands.trim("() \t");
  if (!operands.empty() && !isDigitByte(operands.front()) &&
      skipWord(operands, 0) == operands.size())
    condition.macro = operands;
  return condition;
}

} // namespace tracelsp
