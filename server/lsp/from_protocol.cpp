#include "server/lsp/from_protocol.h"

#include <algorithm>

namespace tracelsp::lsp {
namespace {

Result<> readLogReference(const protocol::JsonValue &value, LogReference &out) {
  if (!value["lines"] && !value["textDocument"])
    return value["textDocument"].makeTypeError("an object with a uri, unless `lines` is given");
  return readMembers(value, "lines", out.lines, "textDocument", out.textDocument);
}

} // namespace

Position toSourcePosition(protocol::DocumentPosition position) {
  return {std::min(position.line, UINT32_MAX - 1) + 1,
          std::min(position.character, UINT32_MAX - 1) + 1};
}

protocol::TextDocument toTextDocument(std::span<const std::string_view> lines) {
  std::string text;
  for (std::string_view line : lines) {
    if (line.ends_with('\n'))
      line.remove_suffix(1);
    text += line;
    std::replace(text.end() - std::ssize(line), text.end(), '\n', ' ');
    text += '\n';
  }
  return protocol::TextDocument(text, protocol::LineEndings::OnlyLf);
}

Result<> readJson(const protocol::JsonValue &value, SearchParams &out) {
  return readMembers(value, "query", out.query, "regex", out.regex, "limit", out.limit);
}

Result<> readJson(const protocol::JsonValue &value, ResolveParams &out) {
  return readMembers(value, "lines", out.lines, "first", out.first, "count", out.count, "selection",
                     out.selection);
}

Result<> readJson(const protocol::JsonValue &value, StepParams &out) {
  return readLogReference(value, out).and_then([&] {
    return readMembers(value, "line", out.line, "direction", out.direction, "statement",
                       out.statement);
  });
}

Result<> readJson(const protocol::JsonValue &value, LogViewParams &out) {
  return readLogReference(value, out).and_then([&]() -> Result<> {
    const std::optional<std::string_view> kind = value["kind"].getString();
    if (kind == "summary")
      return {};
    if (kind == "filter") {
      out.kind = LogViewKind::Filter;
      return readMembers(value, "filter", out.filter);
    }
    if (kind == "values") {
      out.kind = LogViewKind::Values;
      return readMembers(value, "statement", out.statement);
    }
    return value["kind"].makeTypeError(R"("summary", "filter" or "values")");
  });
}

Result<> readJson(const protocol::JsonValue &value, DiffParams &out) {
  return readLogReference(value, out).and_then([&] {
    return readMembers(value, "second", out.second);
  });
}

Result<> readJson(const protocol::JsonValue &value, EmptyReasonsParams &out) {
  return readMembers(value, "query", out.query);
}

Result<> readJson(const protocol::JsonValue &value, BreakpointParams &out) {
  const std::optional<std::string_view> debugger = value["debugger"].getString();
  if (debugger != "gdb" && debugger != "lldb")
    return value["debugger"].makeTypeError(R"("gdb" or "lldb")");
  out.debugger = debugger == "gdb" ? Debugger::Gdb : Debugger::Lldb;
  return readLogReference(value, out).and_then([&] {
    return readMembers(value, "line", out.line, "statement", out.statement);
  });
}

Result<> readJson(const protocol::JsonValue &value, EnableParams &out) {
  const protocol::JsonValue scope = value["scope"];
  if (scope.getString() == "message")
    out.scope = EnableScope::MessageOnly;
  else if (scope.getString() == "function")
    out.scope = EnableScope::WholeFunction;
  else if (scope)
    return scope.makeTypeError(R"("message" or "function")");
  return protocol::readJson(value, static_cast<protocol::TextDocumentPositionParams &>(out));
}

} // namespace tracelsp::lsp
