// Reports indexing to the client as LSP work done progress.
#pragma once

#include "protocol/client_capabilities.h"
#include "protocol/connection.h"

namespace tracelsp::lsp {

/// `token` is JSON text.
void beginProgress(protocol::Connection &connection, const std::string &token);
void endProgress(protocol::Connection &connection, const std::string &token);

class ProgressReporter {
public:
  ProgressReporter(protocol::Connection &connection, const protocol::ClientCapabilities &client)
      : connection_(connection),
        state_(client.supportsProgress ? ProgressState::Idle : ProgressState::Unsupported) {}

  /// `percent` is `nullopt` while no indexing is running.
  void reportProgress(std::optional<unsigned> percent);

private:
  enum class ProgressState : uint8_t { Idle, CreatingToken, Active, Unsupported };

  std::string getToken() const;

  protocol::Connection &connection_;
  ProgressState state_;
  unsigned tokenCount_ = 0;
  unsigned reportedPercent_ = 0;
};

} // namespace tracelsp::lsp
