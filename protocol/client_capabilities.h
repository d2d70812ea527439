// The capabilities that the client declared in `initialize`. An undeclared one is unsupported.
#pragma once

#include "protocol/json_value.h"
#include "protocol/markup.h"
#include "protocol/text_document.h"

namespace tracelsp::protocol {

struct ClientCapabilities {
  MarkupKind hoverMarkup = MarkupKind::PlainText;
  LineEndings lineEndings = LineEndings::Any;
  bool supportsDefinitionRegistration = false;
  bool supportsHierarchicalSymbols = false;
  bool supportsProgress = false;
  bool supportsCodeLensRefresh = false;
  bool supportsInlayHintRefresh = false;
};

ClientCapabilities readClientCapabilities(const JsonValue &initializeParams);

} // namespace tracelsp::protocol
