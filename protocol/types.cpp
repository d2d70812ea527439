#include "protocol/types.h"

#include <utility>

namespace tracelsp::protocol {

Result<> readJson(const JsonValue &value, DocumentPosition &out) {
  return readMembers(value, "line", out.line, "character", out.character);
}

void writeJson(JsonWriter &json, DocumentPosition position) {
  writeObject(json, "line", position.line, "character", position.character);
}

Result<> readJson(const JsonValue &value, DocumentRange &out) {
  return readMembers(value, "start", out.start, "end", out.end);
}

void writeJson(JsonWriter &json, DocumentRange range) {
  writeObject(json, "start", range.start, "end", range.end);
}

Result<> readJson(const JsonValue &value, DocumentLocation &out) {
  return readMembers(value, "uri", out.uri, "range", out.range);
}

void writeJson(JsonWriter &json, const DocumentLocation &location) {
  writeObject(json, "uri", location.uri, "range", location.range);
}

Result<> readJson(const JsonValue &value, ResourceIdentifier &out) {
  return readMembers(value, "uri", out.uri);
}

Result<> readJson(const JsonValue &value, TextDocumentParams &out) {
  return readMembers(value, "textDocument", out.textDocument);
}

Result<> readJson(const JsonValue &value, TextDocumentPositionParams &out) {
  return readMembers(value, "textDocument", out.textDocument, "position", out.position);
}

void writeJson(JsonWriter &json, const TextDocumentPositionParams &params) {
  json.writeObject([&] {
    writeObject(json.writeKey("textDocument"), "uri", params.textDocument.uri);
    writeMembers(json, "position", params.position);
  });
}

Result<> readJson(const JsonValue &value, TextDocumentRangeParams &out) {
  return readMembers(value, "textDocument", out.textDocument, "range", out.range);
}

Result<> readJson(const JsonValue &value, WorkspaceSymbolParams &out) {
  return readMembers(value, "query", out.query);
}

void writeJson(JsonWriter &json, const Hover &hover) {
  json.writeObject([&] {
    writeObject(json.writeKey("contents"), "kind",
                hover.contents.isMarkdown() ? "markdown" : "plaintext", "value",
                hover.contents.getText());
    writeMembers(json, "range", hover.range);
  });
}

void writeJson(JsonWriter &json, const CodeLens &lens) {
  json.writeObject([&] {
    writeMembers(json, "range", lens.range);
    writeObject(json.writeKey("command"), "title", lens.title, "command", lens.command, "arguments",
                std::vector{lens.argument});
  });
}

void writeJson(JsonWriter &json, const InlayHint &hint) {
  writeObject(json, "position", hint.position, "label", hint.label, "paddingLeft",
              hint.paddingLeft);
}

void writeJson(JsonWriter &json, const SymbolInformation &symbol) {
  writeObject(json, "name", symbol.name, "kind", std::to_underlying(symbol.kind), "location",
              symbol.location, "containerName", symbol.containerName);
}

void writeJson(JsonWriter &json, const DocumentSymbol &symbol) {
  json.writeObject([&] {
    writeMembers(json, "name", symbol.name, "detail", symbol.detail, "kind",
                 std::to_underlying(symbol.kind), "range", symbol.range, "selectionRange",
                 symbol.selectionRange);
    if (!symbol.children.empty())
      writeMembers(json, "children", symbol.children);
  });
}

} // namespace tracelsp::protocol
