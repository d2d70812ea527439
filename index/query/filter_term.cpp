#include "index/query/filter_term.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

bool isIdentifierCharacter(char byte) {
  return llvm::isAlnum(byte) || byte == '_';
}

bool splitsIdentifier(llvm::StringRef text, size_t offset) {
  return offset > 0 && offset < text.size() && isIdentifierCharacter(text[offset - 1]) &&
         isIdentifierCharacter(text[offset]);
}

/// Returns true if `tokens` occur in `expression`, whatever whitespace either has.
bool containsTokens(llvm::StringRef expression, llvm::StringRef tokens) {
  for (size_t begin = expression.find(tokens.front()); begin != llvm::StringRef::npos;
       begin = expression.find(tokens.front(), begin + 1)) {
    llvm::StringRef rest = expression.substr(begin);
    const auto consumeCharacter = [&](char byte) {
      return llvm::isSpace(byte) || (rest = rest.ltrim()).consume_front(llvm::StringRef(&byte, 1));
    };
    if (!splitsIdentifier(expression, begin) && std::ranges::all_of(tokens, consumeCharacter) &&
        !splitsIdentifier(expression, expression.size() - rest.size()))
      return true;
  }
  return false;
}

bool printsValue(const Message &message, llvm::StringRef value) {
  // Decoding is slow, so the stored placeholders are first searched for one identifier.
  const MessageRecord &record = message.getRecord();
  const Slice placeholders = {record.pattern.offset + record.pattern.size, record.placeholdersSize};
  return message.getFile().string(placeholders).contains(value.take_while(isIdentifierCharacter)) &&
         (std::ranges::any_of(message.getParts(),
                              [&](const Part &part) {
                                return part.isPlaceholder && containsTokens(part.text, value);
                              }) ||
          std::ranges::any_of(message.getFields(), [&](const MessageField &field) {
            return value == llvm::StringRef(field.key) || containsTokens(field.expression, value);
          }));
}

bool hasComponentWithPrefix(llvm::StringRef path, llvm::StringRef prefix) {
  if (prefix.consume_front("./") || prefix.consume_front("/"))
    return path.starts_with(prefix);
  for (size_t begin = path.find(prefix); begin != llvm::StringRef::npos;
       begin = path.find(prefix, begin + 1))
    if (begin == 0 || path[begin - 1] == '/')
      return true;
  return false;
}

bool isSameCallee(llvm::StringRef callee, llvm::StringRef name) {
  return !callee.empty() && (hasNameSuffix(callee, name) || hasNameSuffix(name, callee));
}

bool matchesTerm(const Message &message, const FilterTerm &term) {
  switch (term.field) {
  case TermField::Path:
    return hasComponentWithPrefix(message.getPath(), term.value);
  case TermField::Category:
    return isAtOrBelowCategory(message.getCategory(), term.value);
  case TermField::Function:
    return hasNameSuffix(message.getFunction(), term.value);
  case TermField::Callee:
    return isSameCallee(message.getCallee(), term.value) ||
           isSameCallee(message.getGuard(), term.value);
  case TermField::ExactCallee:
    return message.getCallee() == term.value || message.getGuard() == term.value;
  case TermField::Value:
    return printsValue(message, term.value);
  }
  return false;
}

/// Evaluates either the terms on the path or the others.
bool evaluateTerms(std::span<const FilterTerm> terms, bool evaluatesPath,
                   llvm::function_ref<bool(const FilterTerm &)> matches) {
  unsigned requiredFields = 0;
  unsigned matchedFields = 0;
  for (const FilterTerm &term : terms) {
    if ((term.field == TermField::Path) != evaluatesPath)
      continue;
    const bool isMatch = matches(term);
    if (term.isNegated && isMatch)
      return false;
    const unsigned bit = term.isNegated ? 0 : 1U << static_cast<unsigned>(term.field);
    requiredFields |= bit;
    matchedFields |= isMatch ? bit : 0;
  }
  return matchedFields == requiredFields;
}

} // namespace

bool satisfiesTerms(const Message &message, std::span<const FilterTerm> terms) {
  return evaluateTerms(terms, false,
                       [&](const FilterTerm &term) { return matchesTerm(message, term); });
}

bool satisfiesPathTerms(std::string_view path, std::span<const FilterTerm> terms) {
  return evaluateTerms(terms, true, [&](const FilterTerm &term) {
    return hasComponentWithPrefix(path, term.value);
  });
}

bool isAtOrBelowCategory(llvm::StringRef category, llvm::StringRef parent) {
  return category.consume_front(parent) &&
         (category.empty() || category.starts_with(".") || category.starts_with(":"));
}

bool hasNameSuffix(llvm::StringRef function, llvm::StringRef name) {
  return function.consume_back(name) &&
         (function.empty() || function.ends_with("::") || function.ends_with("."));
}

} // namespace tracelsp
