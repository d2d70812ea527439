#include "index/rules/tablegen_format.h"

#include "index/model/pattern.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace tracelsp {
namespace {

constexpr unsigned maxDirectiveDepth = 8;
constexpr size_t maxChoiceCount = 128;
constexpr unsigned unknownArgument = UINT16_MAX;

using PatternVariants = std::vector<CatalogPattern>;
using ArgumentIndexes = llvm::SmallVector<unsigned, 4>;

/// `%modifier<type>{body}arguments`, in which every part is optional.
struct FormatDirective {
  std::string_view modifier;
  std::string_view body;
  ArgumentIndexes arguments;
};

/// The meaning of `%N` and `$` inside a directive's body.
struct ArgumentScope {
  const ArgumentIndexes *substitution = nullptr; ///< Maps `N` to an argument, inside `%sub`.
  std::span<const unsigned> diffArguments;       ///< The arguments of the `$`s, inside `%diff`.
  unsigned depth = 0;
};

/// Returns the offset of the first `target` outside nested braces, or the size of `text`.
size_t findUnnested(std::string_view text, char target) {
  unsigned depth = 0;
  for (size_t offset = 0; offset < text.size(); ++offset) {
    const char byte = text[offset];
    if (byte == target && depth == 0)
      return offset;
    if (byte == '%' && llvm::isPunct(getByteAt(text, offset + 1)))
      ++offset;
    else if (byte == '{')
      ++depth;
    else if (byte == '}' && depth > 0)
      --depth;
  }
  return text.size();
}

/// Removes the text up to and including the first unnested `separator`, and returns it without
/// that.
std::string_view takeUnnested(std::string_view &text, char separator) {
  const std::string_view taken = text.substr(0, findUnnested(text, separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

/// `text` starts after the `%`.
FormatDirective takeDirective(std::string_view &text, const ArgumentScope &scope) {
  FormatDirective directive;
  directive.modifier = llvm::StringRef(text).take_while(
      [](char byte) { return llvm::isAlpha(byte) || byte == '_'; });
  text.remove_prefix(directive.modifier.size());
  if (!directive.modifier.empty() && text.starts_with('<'))
    takeUnnested(text, '>');
  if (!directive.modifier.empty() && text.starts_with('{')) {
    text.remove_prefix(1);
    directive.body = takeUnnested(text, '}');
  }
  const bool takesList = directive.modifier == "diff" || directive.modifier == "sub";
  while (isDigitByte(getByteAt(text, 0))) {
    unsigned argument = text.front() - '0';
    if (scope.substitution != nullptr)
      argument =
          argument < scope.substitution->size() ? (*scope.substitution)[argument] : unknownArgument;
    directive.arguments.push_back(argument);
    const bool hasNext = takesList && getByteAt(text, 1) == ',' && isDigitByte(getByteAt(text, 2));
    text.remove_prefix(hasNext ? 2 : 1);
    if (!hasNext)
      break;
  }
  return directive;
}

CatalogPattern createPlaceholder(std::string pattern, std::string_view modifier,
                                 unsigned argument) {
  std::string spec = "%" + std::string(modifier);
  if (argument != unknownArgument)
    spec += std::to_string(argument);
  return {std::move(pattern), {{argument, std::move(spec)}}};
}

/// Returns every text that `variants` can print, unless one prints a value or there are too many.
std::optional<std::vector<std::string>> enumerateTexts(const PatternVariants &variants) {
  std::vector<std::string> allTexts;
  for (const CatalogPattern &variant : variants) {
    std::vector<std::string> texts(1);
    for (const Part &part : decodeParts(variant.pattern, {})) {
      const auto suffixes = part.isPlaceholder ? part.oneOf : std::vector{part.text};
      if (suffixes.empty() || allTexts.size() + (texts.size() * suffixes.size()) > maxChoiceCount)
        return std::nullopt;
      std::vector<std::string> extended;
      for (const std::string &text : texts)
        for (const std::string_view suffix : suffixes)
          extended.push_back(text + std::string(suffix));
      texts = std::move(extended);
    }
    for (std::string &text : texts)
      if (allTexts.size() <= maxChoiceCount && !std::ranges::contains(allTexts, text))
        allTexts.push_back(std::move(text));
  }
  return allTexts.size() > maxChoiceCount ? std::nullopt : std::optional(std::move(allTexts));
}

PatternVariants expandSequence(std::string_view text, ArgumentScope scope);

/// Expands the branches of a `%select`, `%enum_select` or `%plural`.
PatternVariants expandBranches(const FormatDirective &directive, unsigned argument,
                               const ArgumentScope &scope) {
  PatternVariants variants;
  std::string_view remaining = directive.body;
  for (bool isLast = false; !isLast;) {
    isLast = findUnnested(remaining, '|') == remaining.size();
    std::string_view branch = takeUnnested(remaining, '|');
    if (directive.modifier == "plural") {
      branch.remove_prefix(branch.find(':') + 1);
    } else if (directive.modifier == "enum_select" && branch.starts_with('%') &&
               branch.ends_with('}')) {
      takeUnnested(branch, '{');
      branch = takeUnnested(branch, '}');
    }
    variants.append_range(expandSequence(branch, scope));
  }
  const auto texts = enumerateTexts(variants);
  if (!texts)
    return variants;
  const std::string choices = llvm::join(*texts, {&marker::choiceOr, 1});
  return {createPlaceholder(marker::choiceOpen + choices + marker::choiceClose, directive.modifier,
                            argument)};
}

/// Returns the alternatives for `directive`: at most `maxCount`.
PatternVariants expandDirective(const FormatDirective &directive, ArgumentScope scope,
                                size_t maxCount) {
  const unsigned argument = directive.arguments.empty() ? unknownArgument : directive.arguments[0];
  PatternVariants variants;
  if (directive.modifier == "s") {
    variants = expandBranches({.modifier = "s", .body = "|s"}, argument, scope);
  } else if (directive.body.empty() || ++scope.depth > maxDirectiveDepth) {
    // A value.
  } else if (directive.modifier == "sub") {
    scope.substitution = &directive.arguments;
    variants = expandSequence(directive.body, scope);
  } else if (directive.modifier == "diff") {
    // The second branch is printed only together with a tree of template differences.
    scope.diffArguments = directive.arguments;
    variants = expandSequence(directive.body.substr(0, findUnnested(directive.body, '|')), scope);
  } else {
    variants = expandBranches(directive, argument, scope);
  }
  if (variants.empty() || variants.size() > maxCount)
    return {createPlaceholder({marker::any}, directive.modifier, argument)};
  return variants;
}

/// Replaces `variants` with the concatenations of each of them and each of `suffixes`.
void appendVariants(PatternVariants &variants, const PatternVariants &suffixes) {
  PatternVariants product;
  for (CatalogPattern &variant : variants) {
    for (const CatalogPattern &suffix : suffixes) {
      CatalogPattern &combined = &suffix == &suffixes.back()
                                     ? product.emplace_back(std::exchange(variant, {}))
                                     : product.emplace_back(variant);
      combined.pattern += suffix.pattern;
      combined.placeholders.append_range(suffix.placeholders);
    }
  }
  variants = std::move(product);
}

PatternVariants expandSequence(std::string_view text, ArgumentScope scope) {
  PatternVariants variants(1);
  const auto appendText = [&](std::string_view literal) {
    for (CatalogPattern &variant : variants)
      variant.pattern += literal;
  };
  while (!text.empty()) {
    const size_t special = text.find_first_of(scope.diffArguments.empty() ? "%" : "%$");
    appendText(text.substr(0, special));
    if (special == std::string_view::npos)
      break;
    const char introducer = text[special];
    text.remove_prefix(special + 1);
    if (introducer == '$') {
      appendVariants(variants, {createPlaceholder({marker::any}, "", scope.diffArguments[0])});
      scope.diffArguments = scope.diffArguments.subspan(1);
    } else if (llvm::isAlnum(getByteAt(text, 0))) {
      appendVariants(variants, expandDirective(takeDirective(text, scope), scope,
                                               maxCatalogPatternCount / variants.size()));
    } else if (llvm::isPunct(getByteAt(text, 0))) {
      appendText(text.substr(0, 1));
      text.remove_prefix(1);
    } else {
      appendText("%");
    }
  }
  return variants;
}

} // namespace

std::vector<CatalogPattern> expandTableGenFormat(std::string_view format) {
  return expandSequence(format, {});
}

} // namespace tracelsp
