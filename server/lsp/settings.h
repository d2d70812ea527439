// The parameters and the result of `initialize`.
#pragma once

#include "protocol/client_capabilities.h"

namespace tracelsp::lsp {

struct SessionSettings {
  protocol::ClientCapabilities client;
  std::optional<int> parentProcessId;
  std::vector<std::string> roots; ///< Absolute, with the client's symbolic links unresolved.
  bool offersDocumentSymbols = false;
  bool offersWorkspaceSymbols = true;
  bool reportsLint = true;
  bool sendsChangeNotifications = false;
};

struct InitializeParams {
  SessionSettings settings;
  bool namesNoRoot = false; ///< No local workspace folder, no `rootUri` and no `rootPath`.
};
Result<> readJson(const protocol::JsonValue &value, InitializeParams &out);

struct InitializeResult {
  SessionSettings settings;
};
void writeJson(JsonWriter &json, const InitializeResult &result);

/// Returns the paths of the local directories among `workspaceFolders`.
std::vector<std::string>
getLocalPaths(const std::optional<std::vector<protocol::ResourceIdentifier>> &workspaceFolders);

} // namespace tracelsp::lsp
