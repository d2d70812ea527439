#include "index/query/position_lookup.h"
#include "index/support/utf8.h"
#include "server/lsp/handlers/handlers.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <set>

namespace tracelsp::lsp {
namespace {

constexpr size_t maxReferencesPerMessage = 10'000;

/// Returns the identifier at `offset` in a line of code; empty inside a string literal.
std::string_view getIdentifierAt(std::string_view code, size_t offset) {
  bool isInString = false;
  for (size_t index = 0; index < offset; ++index) {
    if (code[index] == '\\')
      ++index;
    else if (code[index] == '"')
      isInString = !isInString;
  }
  const auto isIdentifierByte = [](char byte) { return llvm::isAlnum(byte) || byte == '_'; };
  size_t start = offset;
  size_t end = offset;
  while (start > 0 && isIdentifierByte(code[start - 1]))
    --start;
  while (end < code.size() && isIdentifierByte(code[end]))
    ++end;
  return isInString ? std::string_view() : code.substr(start, end - start);
}

bool printsIdentifier(const Message &message, std::string_view identifier) {
  for (const Part &part : message.getParts())
    for (size_t offset = part.text.find(identifier);
         part.isPlaceholder && offset != std::string_view::npos;
         offset = part.text.find(identifier, offset + 1))
      if (getIdentifierAt(part.text, offset) == identifier)
        return true;
  return false;
}

std::vector<Message> findSourceStatements(const RequestContext &context,
                                          protocol::DocumentPosition position) {
  std::vector<Message> messages =
      findMessagesAt(*context.document.file, toSourcePosition(position));
  const std::string_view code =
      context.document.text ? context.document.text->getLine(position.line) : "";
  const std::string_view identifier =
      getIdentifierAt(code, convertUtf16ToByteOffset(code, position.character));
  // On a printed variable the user expects its uses, and editors would merge ours with clangd's.
  const auto isPrintedBy = [&](const Message &message) {
    return printsIdentifier(message, identifier);
  };
  if (!identifier.empty() && std::ranges::any_of(messages, isPrintedBy))
    messages.clear();
  return messages;
}

} // namespace

Result<std::vector<protocol::DocumentLocation>>
handleReferences(const RequestContext &context,
                 const protocol::TextDocumentPositionParams &params) {
  const protocol::DocumentPosition position = context.clampPosition(params.position);
  std::vector<protocol::DocumentLocation> locations;
  if (context.document.file)
    for (const Message &use : context.findTextUsesAt(position))
      locations.push_back(toDocumentLocation(context.workspace, use));

  std::vector<Message> statements;
  if (context.document.file)
    statements = findSourceStatements(context, position);
  else if (const std::optional<LogMatch> found = context.findLogMatch(position))
    statements = {found->getMatch().message};

  if (statements.empty())
    return locations;
  const std::vector<StatementId> ids =
      context.workspace.getStatementIds(statements.front().getFile());
  std::set<OpenLogLine> lines;
  for (const Message &statement : statements)
    lines.insert_range(context.logHits->getLastHitLines(
        ids[statement.getIndex()], HitKind::Alternative, maxReferencesPerMessage));
  for (const auto &[log, line] : lines)
    locations.push_back({log->uri, {{line, 0}, log->text.clamp({line, UINT32_MAX})}});
  return locations;
}

} // namespace tracelsp::lsp
