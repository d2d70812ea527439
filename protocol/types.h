// The LSP 3.17 structures that the server uses, with only the members that it uses.
//
// A `string_view` member of a parameter structure points into the JSON that it was read from.
#pragma once

#include "protocol/json_value.h"
#include "protocol/json_writer.h"
#include "protocol/markup.h"

namespace tracelsp::protocol {

/// Both members count from 0. `character` counts UTF-16 code units.
struct DocumentPosition {
  uint32_t line = 0;
  uint32_t character = 0;

  auto operator<=>(const DocumentPosition &) const = default;
};
Result<> readJson(const JsonValue &value, DocumentPosition &out);
void writeJson(JsonWriter &json, DocumentPosition position);

struct DocumentRange {
  DocumentPosition start;
  DocumentPosition end;

  bool operator==(const DocumentRange &) const = default;
};
Result<> readJson(const JsonValue &value, DocumentRange &out);
void writeJson(JsonWriter &json, DocumentRange range);

struct DocumentLocation {
  std::string uri;
  DocumentRange range;
};
Result<> readJson(const JsonValue &value, DocumentLocation &out);
void writeJson(JsonWriter &json, const DocumentLocation &location);

/// A `TextDocumentIdentifier`, a `WorkspaceFolder` or a `FileEvent`.
struct ResourceIdentifier {
  std::string uri;
};
Result<> readJson(const JsonValue &value, ResourceIdentifier &out);

// Request parameters.

struct TextDocumentParams {
  ResourceIdentifier textDocument;
};
Result<> readJson(const JsonValue &value, TextDocumentParams &out);

struct TextDocumentPositionParams {
  ResourceIdentifier textDocument;
  DocumentPosition position;
};
Result<> readJson(const JsonValue &value, TextDocumentPositionParams &out);
void writeJson(JsonWriter &json, const TextDocumentPositionParams &params);

struct TextDocumentRangeParams {
  ResourceIdentifier textDocument;
  DocumentRange range;
};
Result<> readJson(const JsonValue &value, TextDocumentRangeParams &out);

struct WorkspaceSymbolParams {
  std::string query;
};
Result<> readJson(const JsonValue &value, WorkspaceSymbolParams &out);

// Request results.

struct Hover {
  MarkupBuilder contents;
  DocumentRange range;
};
void writeJson(JsonWriter &json, const Hover &hover);

/// A lens whose command takes one argument.
struct CodeLens {
  DocumentRange range;
  std::string title;
  std::string_view command;
  TextDocumentPositionParams argument;
};
void writeJson(JsonWriter &json, const CodeLens &lens);

struct InlayHint {
  DocumentPosition position;
  std::string label;
  bool paddingLeft = false;
};
void writeJson(JsonWriter &json, const InlayHint &hint);

enum class LspSymbolKind : uint8_t { Function = 12, String = 15 };

struct SymbolInformation {
  std::string name;
  LspSymbolKind kind = LspSymbolKind::String;
  DocumentLocation location;
  std::string containerName;
};
void writeJson(JsonWriter &json, const SymbolInformation &symbol);

struct DocumentSymbol {
  std::string name;
  std::optional<std::string_view> detail;
  LspSymbolKind kind = LspSymbolKind::String;
  DocumentRange range;
  DocumentRange selectionRange;
  std::vector<DocumentSymbol> children;
};
void writeJson(JsonWriter &json, const DocumentSymbol &symbol);

} // namespace tracelsp::protocol
