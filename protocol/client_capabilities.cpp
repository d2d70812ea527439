#include "protocol/client_capabilities.h"

namespace tracelsp::protocol {
namespace {

MarkupKind readHoverMarkup(const JsonValue &capabilities) {
  for (const JsonValue &format :
       capabilities["textDocument"]["hover"]["contentFormat"].getElements()) {
    if (format.getString() == "plaintext")
      break;
    // An editor with this parser renders HTML. A terminal editor would display a link's target.
    if (format.getString() == "markdown")
      return capabilities["general"]["markdown"]["parser"].getString() == "marked"
                 ? MarkupKind::MarkdownWithLinks
                 : MarkupKind::Markdown;
  }
  return MarkupKind::PlainText;
}

} // namespace

ClientCapabilities readClientCapabilities(const JsonValue &initializeParams) {
  const JsonValue capabilities = initializeParams["capabilities"];
  const JsonValue document = capabilities["textDocument"];
  const JsonValue workspace = capabilities["workspace"];
  const auto isTrue = [](const JsonValue &value) { return value.getBoolean().value_or(false); };
  // Contrary to the specification, Neovim does not end a line at a lone CR.
  const bool isNeovim = initializeParams["clientInfo"]["name"].getString() == "Neovim";
  return {
      .hoverMarkup = readHoverMarkup(capabilities),
      .lineEndings = isNeovim ? LineEndings::OnlyLf : LineEndings::Any,
      .supportsDefinitionRegistration = isTrue(document["definition"]["dynamicRegistration"]),
      .supportsHierarchicalSymbols =
          isTrue(document["documentSymbol"]["hierarchicalDocumentSymbolSupport"]),
      .supportsProgress = isTrue(capabilities["window"]["workDoneProgress"]),
      .supportsCodeLensRefresh = isTrue(workspace["codeLens"]["refreshSupport"]),
      .supportsInlayHintRefresh = isTrue(workspace["inlayHint"]["refreshSupport"]),
  };
}

} // namespace tracelsp::protocol
