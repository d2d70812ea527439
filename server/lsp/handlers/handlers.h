// The request handlers. Each takes typed parameters, returns a typed result and may run on any
// thread. To add a request, declare its handler here and list it in `getRequestMethods`.
#pragma once

#include "server/lsp/binder.h"
#include "server/lsp/to_protocol.h"

namespace tracelsp::lsp {

std::span<const RequestMethod> getRequestMethods();

// Standard requests.
Result<std::optional<protocol::Hover>>
handleHover(const RequestContext &context, const protocol::TextDocumentPositionParams &params);
Result<std::vector<protocol::CodeLens>> handleCodeLens(const RequestContext &context,
                                                       const protocol::TextDocumentParams &params);
Result<std::optional<std::vector<protocol::DocumentLocation>>>
handleDefinition(const RequestContext &context, const protocol::TextDocumentPositionParams &params);
Result<std::vector<protocol::DocumentLocation>>
handleReferences(const RequestContext &context, const protocol::TextDocumentPositionParams &params);
Result<std::vector<protocol::InlayHint>>
handleInlayHint(const RequestContext &context, const protocol::TextDocumentRangeParams &params);
Result<std::vector<protocol::QuickFix>>
handleCodeAction(const RequestContext &context, const protocol::TextDocumentRangeParams &params);
using DocumentSymbolResponse =
    std::variant<std::vector<protocol::DocumentSymbol>, std::vector<protocol::SymbolInformation>>;
Result<DocumentSymbolResponse> handleDocumentSymbol(const RequestContext &context,
                                                    const protocol::TextDocumentParams &params);
Result<std::vector<protocol::SymbolInformation>>
handleWorkspaceSymbol(const RequestContext &context, const protocol::WorkspaceSymbolParams &params);

// `tracelsp/` requests.
Result<std::optional<FunctionResponse>>
handleFunctionMessages(const RequestContext &context,
                       const protocol::TextDocumentPositionParams &params);
Result<std::vector<FunctionResponse>>
handleFileMessages(const RequestContext &context, const protocol::TextDocumentParams &params);
Result<std::optional<EnableResponse>> handleEnable(const RequestContext &context,
                                                   const EnableParams &params);
Result<SearchResponse> handleSearch(const RequestContext &context, const SearchParams &params);
Result<std::vector<LineResponse>> handleResolve(const RequestContext &context,
                                                const ResolveParams &params);
Result<std::optional<LineResponse>> handleStep(const RequestContext &context,
                                               const StepParams &params);
Result<LogViewResponse> handleLogView(const RequestContext &context, const LogViewParams &params);
Result<std::optional<DivergenceResponse>> handleDiff(const RequestContext &context,
                                                     const DiffParams &params);
Result<std::vector<std::string>> handleEmptyReasons(const RequestContext &context,
                                                    const EmptyReasonsParams &params);
Result<std::optional<BreakpointResponse>> handleBreakpoint(const RequestContext &context,
                                                           const BreakpointParams &params);

} // namespace tracelsp::lsp
