// Formats a resolved log line in each output format of `tracelsp resolve`.
#pragma once

#include "server/cli/output/statement_formatter.h"
#include "server/render/message_json.h"

namespace tracelsp::cli {

enum class LogFormat : uint8_t { Text, Json, Quickfix };

struct LineFormatOptions {
  LogFormat format = LogFormat::Text;
  bool showsValues = false;
  bool showsFeatures = false;
  /// If present, each hit is followed by its statement's details with this many context lines.
  std::optional<unsigned> contextLineCount;
};

Result<LineFormatOptions> readLineFormatOptions(const ParsedArguments &arguments);

/// Not thread-safe: each thread uses its own.
class LineFormatter {
public:
  LineFormatter(LineFormatOptions options, const IndexSet &indexes, const StandardOutput &output);

  LineFormatter(const LineFormatter &) = delete;
  LineFormatter &operator=(const LineFormatter &) = delete;

  void appendLine(std::string &out, const LogLine &line, const ResolvedLine &resolved);

  /// Appends `path:line`, or `path:line:column:` in the quickfix format.
  void appendLocation(std::string &out, const Message &message);
  StatementFormatter &getStatementFormatter() { return statements_; }
  const JsonExtensions &getJsonExtensions() const { return jsonExtensions_; }

private:
  void appendText(std::string &out, const LogLine &line, const ResolvedLine &resolved);
  void appendQuickfix(std::string &out, const LogLine &line, const ResolvedLine &resolved);
  void appendLocationColumn(std::string &out, const ResolvedLine &resolved) const;
  void appendStatements(std::string &out, const ResolvedLine &resolved);
  void appendStatus(std::string &out, const ResolvedLine &resolved);
  void appendTextSource(std::string &out, const Match &match) const;
  void appendValuesAndChain(std::string &out, const Match &match);
  void appendFeatures(std::string &out, const Match &match) const;

  LineFormatOptions options_;
  bool hasLocationColumn_;
  const StandardOutput &output_;
  JsonExtensions jsonExtensions_;
  StatementFormatter statements_;
};

} // namespace tracelsp::cli
