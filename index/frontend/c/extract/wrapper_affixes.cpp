#include "index/frontend/c/extract/wrapper_affixes.h"

#include "index/frontend/c/extract/prefix_merging.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

void appendText(std::string_view text, TextTemplate &pieces) {
  if (pieces.empty() || pieces.back().kind != TemplatePiece::Kind::Text)
    pieces.emplace_back();
  pieces.back().text += text;
}

void splitAtProbe(const PatternText &text, const FormatParameters &parameters, Rule &rule) {
  TextTemplate *pieces = &rule.prefix;
  const char *marker = text.pattern.data();
  for (const Part &part : decodeParts(text.pattern, text.placeholders)) {
    if (part.isPlaceholder) {
      marker =
          std::find_if(marker, text.pattern.data() + text.pattern.size(), startsPlaceholder) + 1;
      const auto parameter = llvm::find(parameters.names, part.text);
      pieces->push_back({parameter == parameters.names.end() ? TemplatePiece::Kind::Placeholder
                                                             : TemplatePiece::Kind::Argument,
                         std::string(part.text),
                         static_cast<unsigned>(parameter - parameters.names.begin()),
                         part.oneOf.empty() ? marker[-1] : marker::any, std::string(part.spec)});
      continue;
    }
    const auto [before, after] = llvm::StringRef(part.text).split(wrapperProbe);
    appendText(before, *pieces);
    if (before.size() < part.text.size()) {
      pieces = &rule.suffix;
      appendText(after.split(wrapperProbe).first, *pieces);
    }
  }
}

TextTemplate parameterizeText(std::string_view text, const FormatParameters &parameters) {
  TextTemplate pieces;
  for (uint32_t offset = 0; offset < text.size();) {
    const uint32_t end = std::max(skipWord(text, offset), offset + 1);
    const std::string_view word = text.substr(offset, end - offset);
    const std::string_view before = text.substr(0, offset);
    const auto parameter = llvm::find(parameters.names, word);
    if (parameter == parameters.names.end() || before.ends_with('.') || before.ends_with("->") ||
        text.substr(end).starts_with("->") || getByteAt(text, end) == '.')
      appendText(word, pieces);
    else
      pieces.push_back({TemplatePiece::Kind::Constant,
                        {},
                        static_cast<unsigned>(parameter - parameters.names.begin())});
    offset = end;
  }
  return pieces;
}

} // namespace

void inferAffixes(const PatternText &best, std::span<const PendingMessage *const> outputs,
                  const FormatParameters &parameters, Rule &rule) {
  std::optional<PatternText> text = best;
  for (const PendingMessage *relativePath : outputs)
    text = text ? mergePrefixes(*text, relativePath->text) : std::nullopt;
  if (text)
    splitAtProbe(*text, parameters, rule);
}

EnableTemplate parameterizeCondition(EnableCondition condition,
                                     const FormatParameters &parameters) {
  EnableTemplate terms;
  for (const EnableTerm &term : condition)
    terms.push_back({term.kind, parameterizeText(term.text, parameters)});
  return terms;
}

} // namespace tracelsp
