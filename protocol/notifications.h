// The parameters of the LSP 3.17 notifications, and of the requests that the server sends.
//
// A `string_view` member points into the JSON that it was read from.
#pragma once

#include "protocol/types.h"

namespace tracelsp::protocol {

// From the client.

struct DidOpenParams {
  std::string uri;
  std::string_view languageId;
  std::string_view text;
};
Result<> readJson(const JsonValue &value, DidOpenParams &out);

struct ContentChange {
  std::optional<DocumentRange> range; ///< Absent if `text` replaces the whole document.
  std::string_view text;
};
Result<> readJson(const JsonValue &value, ContentChange &out);

struct DidChangeParams {
  ResourceIdentifier textDocument;
  std::vector<ContentChange> contentChanges;
};
Result<> readJson(const JsonValue &value, DidChangeParams &out);

struct DidChangeWatchedFilesParams {
  std::vector<ResourceIdentifier> changes;
};
Result<> readJson(const JsonValue &value, DidChangeWatchedFilesParams &out);

struct DidChangeWorkspaceFoldersParams {
  std::optional<std::vector<ResourceIdentifier>> added;
  std::optional<std::vector<ResourceIdentifier>> removed;
};
Result<> readJson(const JsonValue &value, DidChangeWorkspaceFoldersParams &out);

struct CancelParams {
  std::optional<std::string> id; ///< As JSON text.
};
Result<> readJson(const JsonValue &value, CancelParams &out);

// To the client.

/// A `window/logMessage` of type Error.
struct LogErrorParams {
  std::string message;
};
void writeJson(JsonWriter &json, const LogErrorParams &params);

enum class DiagnosticSeverity : uint8_t { Error = 1, Warning = 2 };

struct Diagnostic {
  DocumentRange range;
  std::string_view source;
  std::string message;
  DiagnosticSeverity severity = DiagnosticSeverity::Error;
  std::optional<std::string_view> code;

  bool operator==(const Diagnostic &) const = default;
};
void writeJson(JsonWriter &json, const Diagnostic &diagnostic);

/// A `CodeAction` that resolves `diagnostic` with one edit.
struct QuickFix {
  std::string_view title;
  Diagnostic diagnostic;
  DocumentLocation location;
  std::string_view newText;
};
void writeJson(JsonWriter &json, const QuickFix &fix);

struct PublishDiagnosticsParams {
  std::string uri;
  std::vector<Diagnostic> diagnostics;
};
void writeJson(JsonWriter &json, const PublishDiagnosticsParams &params);

struct WorkDoneProgressCreateParams {
  std::string token; ///< As JSON text.
};
void writeJson(JsonWriter &json, const WorkDoneProgressCreateParams &params);

struct ProgressParams {
  std::string token;     ///< As JSON text.
  std::string_view kind; ///< `begin`, `report` or `end`.
  std::optional<std::string_view> title;
  std::optional<unsigned> percentage;
  std::optional<std::string> message;
};
void writeJson(JsonWriter &json, const ProgressParams &params);

/// Registers `method` for the documents of one language.
struct RegistrationParams {
  std::string_view id;
  std::string_view method;
  std::string_view languageId;
};
void writeJson(JsonWriter &json, const RegistrationParams &params);

} // namespace tracelsp::protocol
