#include "server/lsp/settings.h"

#include "index/resolve/resolver.h"
#include "index/support/file.h"
#include "protocol/uri.h"

namespace tracelsp::lsp {
namespace {

void writeCapabilities(JsonWriter &json, const SessionSettings &settings) {
  writeMembers(json, "positionEncoding", "utf-16", "hoverProvider", true, "referencesProvider",
               true, "inlayHintProvider", true);
  json.writeKey("textDocumentSync")
      .writeRaw(R"({"openClose":true,"change":2,"save":{"includeText":false}})");
  writeObject(json.writeKey("codeLensProvider"), "resolveProvider", false);
  if (!settings.client.supportsDefinitionRegistration)
    writeMembers(json, "definitionProvider", true);
  if (settings.reportsLint)
    json.writeKey("codeActionProvider").writeRaw(R"({"codeActionKinds":["quickfix"]})");
  if (settings.offersDocumentSymbols)
    writeObject(json.writeKey("documentSymbolProvider"), "label", "Messages");
  if (settings.offersWorkspaceSymbols)
    writeMembers(json, "workspaceSymbolProvider", true);
  json.writeKey("experimental").writeObject([&] {
    writeObject(json.writeKey("tracelsp"), "linesBefore", resolveHistory, "linesAfter",
                resolveContext);
  });
  json.writeKey("workspace")
      .writeRaw(R"({"workspaceFolders":{"supported":true,"changeNotifications":true}})");
}

} // namespace

std::vector<std::string>
getLocalPaths(const std::optional<std::vector<protocol::ResourceIdentifier>> &workspaceFolders) {
  std::vector<std::string> paths;
  if (workspaceFolders)
    for (const auto &[uri] : *workspaceFolders)
      if (std::optional<std::string> path = protocol::convertUriToPath(uri))
        paths.push_back(std::move(*path));
  return paths;
}

Result<> readJson(const protocol::JsonValue &value, InitializeParams &out) {
  std::optional<protocol::BoundedInteger<INT32_MIN, INT32_MAX>> processId;
  std::optional<std::vector<protocol::ResourceIdentifier>> workspaceFolders;
  std::optional<std::string> rootUri;
  std::optional<std::string> rootPath;
  if (Result<> result = readMembers(value, "processId", processId, "workspaceFolders",
                                    workspaceFolders, "rootUri", rootUri, "rootPath", rootPath);
      !result)
    return result;

  const protocol::JsonValue options = value["initializationOptions"];
  out.settings = {
      .client = protocol::readClientCapabilities(value),
      .roots = getLocalPaths(workspaceFolders),
      .offersDocumentSymbols = options["documentSymbols"].getBoolean().value_or(false),
      .offersWorkspaceSymbols = options["workspaceSymbols"].getBoolean().value_or(true),
      .reportsLint = options["lint"].getBoolean().value_or(true),
      .sendsChangeNotifications = options["changeNotifications"].getBoolean().value_or(false),
  };
  if (processId && processId->value > 0)
    out.settings.parentProcessId = static_cast<int>(processId->value);
  if (!out.settings.roots.empty())
    return {};
  out.namesNoRoot = !rootUri && !rootPath;
  if (!rootUri && rootPath && !rootPath->empty())
    rootUri = getAbsolutePath(*rootPath).transform(protocol::convertPathToUri).value_or("");
  out.settings.roots = getLocalPaths({{{rootUri.value_or("")}}});
  return {};
}

void writeJson(JsonWriter &json, const InitializeResult &result) {
  json.writeObject([&] {
    json.writeKey("capabilities").writeObject([&] { writeCapabilities(json, result.settings); });
    writeObject(json.writeKey("serverInfo"), "name", "tracelsp", "version", TRACELSP_VERSION);
  });
}

} // namespace tracelsp::lsp
