#include "server/lsp/to_protocol.h"

#include "index/support/file.h"
#include "index/support/utf8.h"
#include "protocol/uri.h"
#include "server/render/escaping.h"
#include "server/render/message_json.h"
#include "server/render/message_text.h"

#include <algorithm>

namespace tracelsp::lsp {
namespace {

constexpr size_t maxEditorLabelBytes = 400;

protocol::DocumentPosition toDocumentPosition(Position position) {
  return {std::max(position.line, 1U) - 1, std::max(position.column, 1U) - 1};
}

JsonExtensions makeEditorExtensions(const WorkspaceSnapshot &workspace) {
  return {.extendMessage =
              [&workspace](JsonWriter &json, const Message &message) {
                if (const std::string &root = workspace.getRoot(message.getFile()).root;
                    workspace.hasSeveralRoots() && !root.empty())
                  writeMembers(json, "root", root);
                writeMembers(json, "location", toDocumentLocation(workspace, message), "label",
                             formatEditorLabel(message));
              },
          .extendTextLocation =
              [&workspace](JsonWriter &json, const Message &message) {
                writeMembers(json, "location", toTextLocation(workspace, message));
              }};
}

} // namespace

protocol::DocumentRange toDocumentRange(Range range) {
  return {toDocumentPosition(range.start), toDocumentPosition(range.end)};
}

protocol::DocumentLocation toDocumentLocation(const WorkspaceSnapshot &workspace,
                                              const Message &message) {
  return {workspace.getUri(message.getFile()), toDocumentRange(message.getRange())};
}

bool isAtLocation(const WorkspaceSnapshot &workspace, const Message &message,
                  const protocol::DocumentLocation &location) {
  return toDocumentPosition(message.getRange().start) == location.range.start &&
         protocol::getDocumentKey(workspace.getUri(message.getFile())) ==
             protocol::getDocumentKey(location.uri);
}

std::optional<protocol::DocumentLocation> toTextLocation(const WorkspaceSnapshot &workspace,
                                                         const Message &message) {
  return message.getTextLocation().transform([&](const TextLocation &location) {
    const protocol::DocumentPosition start = {location.line - 1, 0};
    return protocol::DocumentLocation{workspace.getRoot(message.getFile()).getUri(location.path),
                                      {start, start}};
  });
}

protocol::DocumentRange toMatchRange(const Match &match, uint32_t lineIndex,
                                     std::string_view text) {
  const auto toPosition = [&](uint32_t offset) -> protocol::DocumentPosition {
    return {lineIndex, static_cast<uint32_t>(getUtf16Size(text.substr(0, offset)))};
  };
  return {toPosition(match.begin), toPosition(match.end)};
}

protocol::PublishDiagnosticsParams
toPublishDiagnosticsParams(const std::string &uri, std::span<const ConfigDiagnostic> diagnostics) {
  protocol::PublishDiagnosticsParams params = {uri};
  for (const ConfigDiagnostic &diagnostic : diagnostics) {
    const uint32_t line = std::max(diagnostic.line, 1U) - 1;
    const std::string prefix = diagnostic.field.empty() ? "" : diagnostic.field + ": ";
    params.diagnostics.push_back({{{line, diagnostic.startColumn}, {line, diagnostic.endColumn}},
                                  "tracelsp",
                                  escapeText(prefix + diagnostic.message)});
  }
  return params;
}

std::string formatEditorLabel(const Message &message) {
  // The match of a stack frame has no text.
  if (message.getPattern().empty() && !message.getFunction().empty())
    return escapeText(message.getFunction());
  const std::string label = truncateText(formatMessageLabel(message), maxEditorLabelBytes);
  // Unicode has further blank characters, and one blank name invalidates a whole symbol list.
  const bool hasVisibleAscii =
      std::ranges::any_of(label, [](char byte) { return byte > ' ' && byte <= '~'; });
  return hasVisibleAscii ? label : '"' + label + '"';
}

bool isNeverPrinted(const Message &message, const HitCount &hits) {
  return hits.count + hits.alternativeCount == 0 && message.isOutputCall() &&
         hasCountableHits(message);
}

void writeJson(JsonWriter &json, const MessageResponse &response) {
  json.writeObject([&] {
    writeMessageMembers(json, response.message, makeEditorExtensions(*response.workspace));
    if (response.hits)
      writeMembers(json, "fired", response.hits->count, "unsure", response.hits->unsureCount);
    if (response.hits && !hasCountableHits(response.message))
      writeMembers(json, "countable", false);
    if (response.hits && isNeverPrinted(response.message, *response.hits))
      writeMembers(json, "neverPrinted", true);
  });
}

void writeJson(JsonWriter &json, const FunctionResponse &response) {
  writeObject(json, "function", response.function, "range", response.range, "messages",
              response.messages);
}

void writeJson(JsonWriter &json, const SearchResponse &response) {
  writeObject(json, "messages", response.messages, "total", response.total);
}

void writeJson(JsonWriter &json, const LineResponse &response) {
  JsonExtensions extensions = makeEditorExtensions(*response.workspace);
  extensions.extendMatch = [&](JsonWriter &matchJson, const Match &match) {
    const auto [start, end] = toMatchRange(match, response.lineIndex, response.text);
    writeObject(matchJson.writeKey("span"), "start", start.character, "end", end.character);
    writeMembers(matchJson, "valuesLabel", formatValuesLabel(match.values));
  };
  writeResolvedLine(json, {.number = size_t{response.lineIndex} + 1, .text = response.text},
                    response.line, extensions);
}

void writeJson(JsonWriter &json, const LogViewRow &row) {
  writeObject(json, "text", row.text, "line", row.lineIndex, "statement", row.statementIndex,
              "certain", row.isCertain);
}

void writeJson(JsonWriter &json, const LogViewResponse &response) {
  writeObject(json, "heading", response.heading, "rows", response.rows, "statements",
              response.statements);
}

void writeJson(JsonWriter &json, const DivergenceSide &side) {
  writeObject(json, "line", side.lineIndex, "message", side.message);
}

void writeJson(JsonWriter &json, const DivergenceResponse &response) {
  writeObject(json, "first", response.first, "second", response.second, "statement",
              response.statement);
}

void writeJson(JsonWriter &json, const EnableResponse &response) {
  writeObject(json, "text", response.text, "count", response.messageCount);
}

void writeJson(JsonWriter &json, const BreakpointResponse &response) {
  writeObject(json, "text", response.text, "hit", response.hitNumber, "certain", response.isCertain,
              "note", response.note, "status", getStatusName(response.status), "message",
              response.message);
}

} // namespace tracelsp::lsp
