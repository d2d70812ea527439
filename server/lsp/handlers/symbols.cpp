#include "server/lsp/handlers/handlers.h"
#include "server/lsp/handlers/message_groups.h"
#include "server/render/escaping.h"

#include <llvm/ADT/StringRef.h>

#include <format>

namespace tracelsp::lsp {
namespace {

protocol::SymbolInformation toFlatSymbol(const WorkspaceSnapshot &workspace,
                                         const Message &message) {
  return {.name = formatEditorLabel(message),
          .location = toDocumentLocation(workspace, message),
          .containerName = escapeText(message.getFunction())};
}

/// Appends a function symbol with `group` as its children, or only the children if it has no name.
void appendNestedSymbols(std::vector<protocol::DocumentSymbol> &symbols, const IndexedFile &file,
                         const MessageGroup &group) {
  std::vector<protocol::DocumentSymbol> children;
  for (const Message &message : group.messages)
    children.push_back({.name = formatEditorLabel(message),
                        .detail = getLevelName(message.getLevel()),
                        .range = toDocumentRange(message.getRange()),
                        .selectionRange = toDocumentRange(message.getRange())});
  const std::string name = group.function ? escapeText(file.string(group.function->name)) : "";
  if (name.empty()) {
    symbols.append_range(children);
    return;
  }
  const Range nameRange = group.function->nameRange;
  symbols.push_back({.name = name,
                     .kind = protocol::LspSymbolKind::Function,
                     .range = toDocumentRange({std::min(group.range.start, nameRange.start),
                                               std::max(group.range.end, nameRange.end)}),
                     .selectionRange = toDocumentRange(nameRange),
                     .children = std::move(children)});
}

} // namespace

Result<DocumentSymbolResponse>
handleDocumentSymbol(const RequestContext &context,
                     const protocol::TextDocumentParams & /*params*/) {
  const IndexedFile *file = context.document.file;
  const std::vector<MessageGroup> groups =
      file ? groupByFunction(*file) : std::vector<MessageGroup>();
  if (context.client.supportsHierarchicalSymbols) {
    std::vector<protocol::DocumentSymbol> symbols;
    for (const MessageGroup &group : groups)
      appendNestedSymbols(symbols, *file, group);
    return symbols;
  }
  std::vector<protocol::SymbolInformation> symbols;
  for (const MessageGroup &group : groups)
    for (const Message &message : group.messages)
      symbols.push_back(toFlatSymbol(context.workspace, message));
  return symbols;
}

Result<std::vector<protocol::SymbolInformation>>
handleWorkspaceSymbol(const RequestContext &context,
                      const protocol::WorkspaceSymbolParams &params) {
  std::vector<protocol::SymbolInformation> symbols;
  // VS Code sends an empty query when its list opens, and arbitrary messages would only be noise.
  if (llvm::StringRef(params.query).trim().empty())
    return symbols;
  const Result<SearchResult> result =
      context.workspace.searchMessages({.text = params.query, .cancelled = context.isCancelled});
  if (!result)
    return std::unexpected(result.error());
  for (const Message &message : result->messages)
    symbols.push_back(toFlatSymbol(context.workspace, message));
  if (!symbols.empty() && result->total > symbols.size())
    symbols.back().containerName +=
        std::format(" (and {} more messages)", result->total - symbols.size());
  return symbols;
}

} // namespace tracelsp::lsp
