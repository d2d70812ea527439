#include "server/lsp/session.h"

#include "protocol/uri.h"
#include "server/lsp/handlers/handlers.h"

namespace tracelsp::lsp {

void logError(protocol::Connection &connection, const std::string &context, const Error &error) {
  connection.sendNotification(
      "window/logMessage",
      protocol::LogErrorParams{context + ": " + protocol::getRpcErrorMessage(error)});
}

Session::Session(const SessionSettings &settings, const ServeOptions &options,
                 protocol::Connection &connection, const std::function<void()> &wakeEventLoop)
    : settings_(settings), connection_(connection), roots_(options, wakeEventLoop),
      documents_(roots_, settings.client.lineEndings),
      logMonitor_(wakeEventLoop, std::bind_front(logError, std::ref(connection),
                                                 "cannot count the hits of the open logs")),
      progress_(connection, settings.client), refreshScheduler_(connection, settings),
      dispatcher_(connection) {
  roots_.setRoots(settings_.roots);
  // Only for logs: an editor delays clangd's definition in C++ until every provider has replied.
  if (settings_.client.supportsDefinitionRegistration)
    connection.sendRequest(
        "client/registerCapability",
        protocol::RegistrationParams{"definition", "textDocument/definition", "log"});
}

void Session::handleRequest(protocol::IncomingMessage message) {
  const std::shared_ptr<PendingRequest> request =
      dispatcher_.acceptRequest(getRequestMethods(), std::move(message));
  if (!request)
    return;
  if (request->method.waitsForIndex() && !isIndexReady_)
    dispatcher_.deferRequest(request);
  else
    startRequest(request);
}

void Session::startRequest(const std::shared_ptr<PendingRequest> &request) {
  applyPendingEdits();
  const BoundRequest &bound = request->bound;
  RequestContext context = {.client = settings_.client, .isCancelled = &request->isCancelled};
  if (bound.documentUri)
    context.document = documents_.findDocument(*bound.documentUri);
  context.workspace = documents_.getSnapshotFor(
      context.document, request->method.needsAllFunctions ? bound.position : std::nullopt);
  context.logHits = logMonitor_.getHitIndex();
  dispatcher_.runRequest(request, std::move(context));
}

Result<> Session::handleNotification(std::string_view method, const protocol::JsonValue &params) {
  using namespace protocol;
  if (method == "textDocument/didChange")
    return decodeJson<DidChangeParams>(params).and_then(
        std::bind_front(&DocumentStore::changeDocument, &documents_));
  if (method == "textDocument/didOpen")
    return decodeJson<DidOpenParams>(params).transform(
        std::bind_front(&DocumentStore::openDocument, &documents_));
  if (method == "textDocument/didClose")
    return decodeJson<TextDocumentParams>(params).transform(
        [&](const auto &closed) { documents_.closeDocument(closed.textDocument.uri); });
  if (method == "textDocument/didSave")
    return decodeJson<TextDocumentParams>(params).transform(
        [&](const auto &saved) { roots_.requestRefresh(saved.textDocument.uri); });
  if (method == "workspace/didChangeWatchedFiles")
    return decodeJson<DidChangeWatchedFilesParams>(params).transform([&](const auto &watched) {
      for (const ResourceIdentifier &change : watched.changes)
        roots_.requestRefresh(change.uri);
    });
  if (method == "workspace/didChangeWorkspaceFolders")
    return decodeJson<DidChangeWorkspaceFoldersParams>(params).transform(
        std::bind_front(&Session::changeRoots, this));
  if (method == "$/cancelRequest")
    return decodeJson<CancelParams>(params).transform([&](const CancelParams &cancel) {
      if (cancel.id)
        dispatcher_.cancelRequest(*cancel.id);
    });
  return {};
}

void Session::changeRoots(const protocol::DidChangeWorkspaceFoldersParams &params) {
  for (const std::string &root : getLocalPaths(params.removed))
    std::erase(settings_.roots, root);
  settings_.roots.append_range(getLocalPaths(params.added));
  reloadRoots();
}

void Session::reloadRoots() {
  documents_.removeOverlays();
  roots_.setRoots(settings_.roots);
  isIndexReady_ = false;
}

void Session::applyPendingEdits() {
  documents_.updateOverlays();
  std::vector<OpenLog> logs = documents_.getLogs();
  // Taking a snapshot scans the edited sources. With no open log, that can wait for a request.
  if (logs.empty())
    logMonitor_.setInputs({}, {});
  else if (roots_.isReady())
    logMonitor_.setInputs(std::move(logs), roots_.getSnapshot());
}

void Session::runPendingWork() {
  if (const auto now = std::chrono::steady_clock::now(); now >= nextSymlinkCheck_) {
    nextSymlinkCheck_ = now + std::chrono::seconds(1);
    if (roots_.hasRetargetedSymlink())
      reloadRoots();
  }
  applyPendingEdits();
  isIndexReady_ = roots_.isReady();
  if (isIndexReady_)
    for (const std::shared_ptr<PendingRequest> &request : dispatcher_.takeDeferredRequests())
      startRequest(request);
}

void Session::reportBackgroundEvents() {
  const IndexEvents events = roots_.takeEvents();
  progress_.reportProgress(events.progressPercent);
  for (const auto &[root, diagnostics] : events.configDiagnostics)
    configDiagnostics_.setDiskDiagnostics(root, diagnostics);
  configDiagnostics_.publishChanges(connection_, documents_.getConfigDocuments());
  // A file that is linted without the tree's macros would get false reports.
  if (settings_.reportsLint && isIndexReady_)
    lintDiagnostics_.publishChanges(connection_, roots_, documents_);
  for (const Error &error : events.errors)
    logError(connection_, "cannot update the index", error);
  refreshScheduler_.scheduleRefresh(
      {.index = events.hasChanged, .hits = logMonitor_.takeChanged()});
}

} // namespace tracelsp::lsp
