#include "server/lsp/handlers/handlers.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace tracelsp::lsp {
namespace {

/// Narrows `response` to the statement that printed `selection`, a part of its line. A selected
/// word or log prefix, as a search or a double click leaves, does not change the answer.
void applySelection(const RequestContext &context, std::string_view selection,
                    LineResponse &response) {
  const size_t offset = response.text.find(selection);
  if (offset == std::string::npos || !llvm::StringRef(selection).trim().contains(' '))
    return;
  const auto holdsSelection = [&](const Value &value) { return value.value.contains(selection); };
  const auto enclosing = std::ranges::find_if(response.line.matches, [&](const Match &match) {
    return match.begin <= offset && offset + selection.size() <= match.end &&
           std::ranges::none_of(match.values, holdsSelection);
  });
  ResolvedLine line = context.makeResolver().resolveLine(toTextDocument(std::vector{selection}), 0);
  if (enclosing != response.line.matches.end()) {
    // The selection alone can confirm the enclosing match, but not replace it.
    const bool isConfirmed =
        line.status == Status::Exact &&
        line.matches.front().message.getPattern() == enclosing->message.getPattern();
    if (!isConfirmed) {
      response.line.matches = std::vector{*enclosing};
      return;
    }
  }
  const bool hasFullMatch = line.status == Status::Exact || line.status == Status::Ambiguous;
  if (!hasFullMatch && !response.line.matches.empty())
    return;
  for (Match &match : line.matches) {
    match.begin += static_cast<uint32_t>(offset);
    match.end += static_cast<uint32_t>(offset);
  }
  response.line = std::move(line);
}

} // namespace

Result<std::vector<LineResponse>> handleResolve(const RequestContext &context,
                                                const ResolveParams &params) {
  const protocol::TextDocument log = toTextDocument(params.lines);
  const uint32_t first = params.first.value_or(0);
  const auto end = static_cast<uint32_t>(
      std::min<uint64_t>(uint64_t{first} + params.count.value_or(UINT32_MAX), params.lines.size()));
  std::vector<LineResponse> lines;
  context.makeResolver().forEachLine(
      log, first, end, [&](uint32_t lineIndex, const ResolvedLine &line) {
        lines.push_back({&context.workspace, lineIndex, std::string(log.getLine(lineIndex)), line});
      });
  if (params.selection && !lines.empty())
    applySelection(context, *params.selection, lines.front());
  return lines;
}

} // namespace tracelsp::lsp
