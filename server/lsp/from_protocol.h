// The parameters of the `tracelsp/` requests, and conversions from protocol types to index types.
#pragma once

#include "index/model/source_range.h"
#include "protocol/text_document.h"
#include "server/render/breakpoint_command.h"

namespace tracelsp::lsp {

Position toSourcePosition(protocol::DocumentPosition position);

/// Returns a document with exactly one line for each of `lines`, followed by an empty line.
protocol::TextDocument toTextDocument(std::span<const std::string_view> lines);

struct SearchParams {
  std::string query;
  std::optional<bool> regex;
  std::optional<uint32_t> limit;
};
Result<> readJson(const protocol::JsonValue &value, SearchParams &out);

struct ResolveParams {
  std::vector<std::string_view> lines;
  /// The range of `lines` to resolve; the others are context.
  std::optional<uint32_t> first;
  std::optional<uint32_t> count;
  /// The text that the user selected within line `first`.
  std::optional<std::string> selection;
};
Result<> readJson(const protocol::JsonValue &value, ResolveParams &out);

/// A log, given as lines or as a document. At least one member is present.
struct LogReference {
  std::optional<std::vector<std::string_view>> lines;
  std::optional<protocol::ResourceIdentifier> textDocument;
};

struct StepParams : LogReference {
  protocol::BoundedInteger<-1, UINT32_MAX> line;
  protocol::BoundedInteger<-1, 1> direction;
  std::optional<protocol::DocumentLocation> statement; ///< Restricts the targets to its hits.
};
Result<> readJson(const protocol::JsonValue &value, StepParams &out);

enum class LogViewKind : uint8_t { Summary, Filter, Values };

struct LogViewParams : LogReference {
  LogViewKind kind = LogViewKind::Summary;
  std::string filter;                   ///< For `LogViewKind::Filter`.
  protocol::DocumentLocation statement; ///< For `LogViewKind::Values`.
};
Result<> readJson(const protocol::JsonValue &value, LogViewParams &out);

struct DiffParams : LogReference {
  protocol::ResourceIdentifier second;
};
Result<> readJson(const protocol::JsonValue &value, DiffParams &out);

struct EmptyReasonsParams {
  std::optional<std::string> query;
};
Result<> readJson(const protocol::JsonValue &value, EmptyReasonsParams &out);

struct BreakpointParams : LogReference {
  uint32_t line = 0;
  Debugger debugger = Debugger::Gdb;
  std::optional<protocol::DocumentLocation> statement;
};
Result<> readJson(const protocol::JsonValue &value, BreakpointParams &out);

enum class EnableScope : uint8_t { MessageElseFunction, MessageOnly, WholeFunction };

struct EnableParams : protocol::TextDocumentPositionParams {
  EnableScope scope = EnableScope::MessageElseFunction;
};
Result<> readJson(const protocol::JsonValue &value, EnableParams &out);

} // namespace tracelsp::lsp
