#include "server/lsp/progress_reporter.h"

#include "protocol/notifications.h"

namespace tracelsp::lsp {

void beginProgress(protocol::Connection &connection, const std::string &token) {
  connection.sendNotification("$/progress",
                              protocol::ProgressParams{token, "begin", "Indexing messages", 0});
}

void endProgress(protocol::Connection &connection, const std::string &token) {
  connection.sendNotification("$/progress", protocol::ProgressParams{token, "end"});
}

std::string ProgressReporter::getToken() const {
  return "\"tracelsp/indexing/" + std::to_string(tokenCount_) + '"';
}

void ProgressReporter::reportProgress(std::optional<unsigned> percent) {
  if (state_ == ProgressState::Idle && percent) {
    state_ = ProgressState::CreatingToken;
    ++tokenCount_;
    reportedPercent_ = 0;
    connection_.sendRequest(
        "window/workDoneProgress/create", protocol::WorkDoneProgressCreateParams{getToken()},
        [this](bool succeeded) {
          state_ = succeeded ? ProgressState::Active : ProgressState::Unsupported;
          if (succeeded)
            beginProgress(connection_, getToken());
        });
  } else if (state_ == ProgressState::Active && !percent) {
    state_ = ProgressState::Idle;
    endProgress(connection_, getToken());
  } else if (state_ == ProgressState::Active && *percent > reportedPercent_) {
    reportedPercent_ = *percent;
    connection_.sendNotification(
        "$/progress", protocol::ProgressParams{.token = getToken(),
                                               .kind = "report",
                                               .percentage = percent,
                                               .message = std::to_string(*percent) + '%'});
  }
}

} // namespace tracelsp::lsp
