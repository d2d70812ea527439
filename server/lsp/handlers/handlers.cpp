#include "server/lsp/handlers/handlers.h"

#include <array>

namespace tracelsp::lsp {

std::span<const RequestMethod> getRequestMethods() {
  static constexpr auto methods = std::to_array<RequestMethod>({
      {.name = "textDocument/hover", .bind = bindHandler<handleHover>},
      {.name = "textDocument/codeAction", .bind = bindHandler<handleCodeAction>},
      {.name = "textDocument/codeLens", .bind = bindHandler<handleCodeLens>},
      {.name = "textDocument/definition", .bind = bindHandler<handleDefinition>},
      {.name = "textDocument/documentSymbol", .bind = bindHandler<handleDocumentSymbol>},
      {.name = "textDocument/references",
       .bind = bindHandler<handleReferences>,
       .isExpensive = true},
      {.name = "textDocument/inlayHint", .bind = bindHandler<handleInlayHint>, .isExpensive = true},
      {.name = "workspace/symbol", .bind = bindHandler<handleWorkspaceSymbol>, .isExpensive = true},
      {.name = "tracelsp/functionMessages",
       .bind = bindHandler<handleFunctionMessages>,
       .needsAllFunctions = true},
      {.name = "tracelsp/fileMessages", .bind = bindHandler<handleFileMessages>},
      {.name = "tracelsp/enable", .bind = bindHandler<handleEnable>},
      {.name = "tracelsp/search", .bind = bindHandler<handleSearch>, .isExpensive = true},
      {.name = "tracelsp/resolve", .bind = bindHandler<handleResolve>, .isExpensive = true},
      {.name = "tracelsp/step", .bind = bindHandler<handleStep>, .isExpensive = true},
      {.name = "tracelsp/logView", .bind = bindHandler<handleLogView>, .isExpensive = true},
      {.name = "tracelsp/diff", .bind = bindHandler<handleDiff>, .isExpensive = true},
      {.name = "tracelsp/emptyReasons",
       .bind = bindHandler<handleEmptyReasons>,
       .isExpensive = true},
      {.name = "tracelsp/breakpoint", .bind = bindHandler<handleBreakpoint>, .isExpensive = true},
  });
  return methods;
}

} // namespace tracelsp::lsp
