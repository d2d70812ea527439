#include "protocol/notifications.h"

namespace tracelsp::protocol {

Result<> readJson(const JsonValue &value, DidOpenParams &out) {
  return readMembers(value["textDocument"], "uri", out.uri, "languageId", out.languageId, "text",
                     out.text);
}

Result<> readJson(const JsonValue &value, ContentChange &out) {
  return readMembers(value, "range", out.range, "text", out.text);
}

Result<> readJson(const JsonValue &value, DidChangeParams &out) {
  return readMembers(value, "textDocument", out.textDocument, "contentChanges", out.contentChanges);
}

Result<> readJson(const JsonValue &value, DidChangeWatchedFilesParams &out) {
  return readMembers(value, "changes", out.changes);
}

Result<> readJson(const JsonValue &value, DidChangeWorkspaceFoldersParams &out) {
  return readMembers(value["event"], "added", out.added, "removed", out.removed);
}

Result<> readJson(const JsonValue &value, CancelParams &out) {
  out.id = value["id"].getToken();
  return {};
}

void writeJson(JsonWriter &json, const LogErrorParams &params) {
  writeObject(json, "type", 1, "message", params.message);
}

void writeJson(JsonWriter &json, const Diagnostic &diagnostic) {
  writeObject(json, "range", diagnostic.range, "severity", static_cast<int>(diagnostic.severity),
              "code", diagnostic.code, "source", diagnostic.source, "message", diagnostic.message);
}

void writeJson(JsonWriter &json, const QuickFix &fix) {
  json.writeObject([&] {
    writeMembers(json, "title", fix.title, "kind", "quickfix", "isPreferred", true, "diagnostics",
                 std::vector{fix.diagnostic});
    json.writeKey("edit").writeObject([&] {
      json.writeKey("changes").writeObject([&] {
        json.writeEscapedKey(fix.location.uri).writeArray([&] {
          writeObject(json, "range", fix.location.range, "newText", fix.newText);
        });
      });
    });
  });
}

void writeJson(JsonWriter &json, const PublishDiagnosticsParams &params) {
  writeObject(json, "uri", params.uri, "diagnostics", params.diagnostics);
}

void writeJson(JsonWriter &json, const WorkDoneProgressCreateParams &params) {
  json.writeObject([&] { json.writeKey("token").writeRaw(params.token); });
}

void writeJson(JsonWriter &json, const ProgressParams &params) {
  json.writeObject([&] {
    json.writeKey("token").writeRaw(params.token);
    writeObject(json.writeKey("value"), "kind", params.kind, "title", params.title, "percentage",
                params.percentage, "message", params.message);
  });
}

void writeJson(JsonWriter &json, const RegistrationParams &params) {
  const auto writeOptions = [&] {
    json.writeKey("documentSelector").writeArray([&] {
      writeObject(json, "language", params.languageId);
    });
  };
  const auto writeRegistration = [&] {
    writeMembers(json, "id", params.id, "method", params.method);
    json.writeKey("registerOptions").writeObject(writeOptions);
  };
  json.writeObject([&] {
    json.writeKey("registrations").writeArray([&] { json.writeObject(writeRegistration); });
  });
}

} // namespace tracelsp::protocol
