#include "server/lsp/handlers/handlers.h"
#include "server/lsp/lint_diagnostics.h"

namespace tracelsp::lsp {

Result<std::vector<protocol::QuickFix>>
handleCodeAction(const RequestContext &context, const protocol::TextDocumentRangeParams &params) {
  std::vector<protocol::QuickFix> fixes;
  if (context.document.file == nullptr)
    return fixes;
  for (const LintReport &report : lintDocument(context.workspace, *context.document.file)) {
    protocol::Diagnostic diagnostic = toDiagnostic(report);
    // By line, so that a cursor in the indentation finds the fix.
    if (report.fix && diagnostic.range.start.line <= params.range.end.line &&
        params.range.start.line <= diagnostic.range.end.line)
      fixes.push_back({.title = report.fix->title,
                       .diagnostic = std::move(diagnostic),
                       .location = {context.document.uri,
                                    toDocumentRange({report.fix->position, report.fix->position})},
                       .newText = report.fix->insertedText});
  }
  return fixes;
}

} // namespace tracelsp::lsp
