// The results of the `tracelsp/` requests, and conversions from index types to protocol types.
//
// A result refers to the request's `WorkspaceSnapshot`, and is encoded while that is alive.
#pragma once

#include "index/log/hit_counts.h"
#include "index/rules/config.h"
#include "protocol/notifications.h"
#include "server/lsp/workspace_snapshot.h"

namespace tracelsp::lsp {

protocol::DocumentRange toDocumentRange(Range range);
protocol::DocumentLocation toDocumentLocation(const WorkspaceSnapshot &workspace,
                                              const Message &message);
/// Returns true if `message` starts at `location`.
bool isAtLocation(const WorkspaceSnapshot &workspace, const Message &message,
                  const protocol::DocumentLocation &location);
/// Returns `nullopt` if the text of `message` is at its call.
std::optional<protocol::DocumentLocation> toTextLocation(const WorkspaceSnapshot &workspace,
                                                         const Message &message);
/// Returns the range that `match` covers in `text`, which is line `lineIndex` of its log.
protocol::DocumentRange toMatchRange(const Match &match, uint32_t lineIndex, std::string_view text);
/// Empty `diagnostics` clear those that were published for `root`.
protocol::PublishDiagnosticsParams
toPublishDiagnosticsParams(const std::string &uri, std::span<const ConfigDiagnostic> diagnostics);

/// Returns one line that is never blank and has a bounded length.
std::string formatEditorLabel(const Message &message);

/// Returns true if `hits` show that `message`, an output call, printed no line of the open logs.
bool isNeverPrinted(const Message &message, const HitCount &hits);

struct MessageResponse {
  const WorkspaceSnapshot *workspace = nullptr;
  Message message;
  std::optional<HitCount> hits;
};
void writeJson(JsonWriter &json, const MessageResponse &response);

struct FunctionResponse {
  std::optional<std::string_view> function;
  protocol::DocumentRange range;
  std::vector<MessageResponse> messages;
};
void writeJson(JsonWriter &json, const FunctionResponse &response);

struct SearchResponse {
  std::vector<MessageResponse> messages;
  size_t total = 0;
};
void writeJson(JsonWriter &json, const SearchResponse &response);

struct LineResponse {
  const WorkspaceSnapshot *workspace = nullptr;
  uint32_t lineIndex = 0;
  std::string text;
  ResolvedLine line;
};
void writeJson(JsonWriter &json, const LineResponse &response);

struct LogViewRow {
  std::string text;
  uint32_t lineIndex = 0;
  std::optional<size_t> statementIndex; ///< In `LogViewResponse::statements`.
  bool isCertain = false;
};
void writeJson(JsonWriter &json, const LogViewRow &row);

struct LogViewResponse {
  std::vector<std::string> heading;
  std::vector<LogViewRow> rows;
  std::vector<MessageResponse> statements;
};
void writeJson(JsonWriter &json, const LogViewResponse &response);

struct DivergenceSide {
  uint32_t lineIndex = 0;
  std::optional<MessageResponse> message; ///< Absent if the run has ended.
};
void writeJson(JsonWriter &json, const DivergenceSide &side);

struct DivergenceResponse {
  DivergenceSide first;
  DivergenceSide second;
  MessageResponse statement;
};
void writeJson(JsonWriter &json, const DivergenceResponse &response);

struct EnableResponse {
  std::string text;
  size_t messageCount = 0;
};
void writeJson(JsonWriter &json, const EnableResponse &response);

struct BreakpointResponse {
  std::string text;
  size_t hitNumber = 0;
  bool isCertain = false;
  std::string_view note;
  Status status = Status::None;
  MessageResponse message;
};
void writeJson(JsonWriter &json, const BreakpointResponse &response);

} // namespace tracelsp::lsp
