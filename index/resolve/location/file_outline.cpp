#include "index/resolve/location/file_outline.h"

#include "index/indexer/incremental_update.h"
#include "index/rules/rule.h"

#include <ranges>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxSignatureBytes = 2048;

/// Returns the offset of each line of `text`. A lone carriage return ends a line, as in the
/// scanner.
std::vector<size_t> findLineOffsets(std::string_view text) {
  std::vector<size_t> offsets = {0};
  for (size_t next = 1; next < text.size(); ++next)
    if (text[next - 1] == '\n' || (text[next - 1] == '\r' && text[next] != '\n'))
      offsets.push_back(next);
  return offsets;
}

std::vector<OutlineFunction> listFunctions(const IndexedFile &file) {
  std::vector<OutlineFunction> functions;
  for (const FunctionRecord &record : file.getFunctions()) {
    const std::string_view spelling = file.string(record.name);
    functions.push_back({std::string(spelling), parseFunctionName(spelling),
                         record.range.start.line, record.nameRange.start.line,
                         record.range.end.line});
  }
  return functions;
}

} // namespace

const OutlineFunction *FileOutline::findFunctionAtLine(uint32_t line) const {
  for (const OutlineFunction &function : std::views::reverse(functions))
    if (function.containsLine(line))
      return &function;
  return nullptr;
}

FileOutline readFileOutline(const IndexedFile &file) {
  const std::optional<std::string> text = file.loadText();
  if (!text)
    return {listFunctions(file)};

  // Functions do not depend on rules, and an empty rule set makes extraction cheap.
  static const RuleSet noRules;
  const SourceReader readSource = [&](const std::string &, std::string &) {
    return std::optional(SourceFile{.text = *text, .allFunctions = true});
  };
  const Snapshot snapshot =
      updateSnapshot({}, {.changed = {file.path}}, noRules, readSource, {.threads = 1})
          .value_or({});
  const IndexedFile &scanned = *snapshot.find(file.path);
  const std::vector<size_t> lineOffsets = findLineOffsets(*text);
  FileOutline outline = {listFunctions(scanned), static_cast<uint32_t>(lineOffsets.size())};
  for (auto [function, record] : std::views::zip(outline.functions, scanned.getFunctions())) {
    const Position nameEnd = record.nameRange.end;
    if (nameEnd.line == 0 || nameEnd.line > lineOffsets.size())
      continue;
    // A UTF-16 column is at most the byte column, so the search starts at or before the `(`.
    const size_t start = std::min(lineOffsets[nameEnd.line - 1] + nameEnd.column - 1, text->size());
    const std::string_view signature = std::string_view(*text).substr(start, maxSignatureBytes);
    if (const size_t open = signature.find('('); open != std::string_view::npos)
      function.name.parameters = getBracketedText(signature.substr(open));
  }
  return outline;
}

} // namespace tracelsp::resolve
