#include "server/cli/output/resolve_format.h"

#include "index/support/utf8.h"
#include "server/render/escaping.h"
#include "server/render/message_text.h"

#include <format>
#include <unistd.h>

namespace tracelsp::cli {
namespace {

/// On a terminal, the width of the location column that precedes each line.
constexpr size_t locationColumnWidth = 26;
constexpr size_t maxShownAlternatives = 2;

void appendLogText(std::string &out, std::string_view line) {
  std::string storage;
  appendEscapedText(out, getPlainLogText(line, storage), TabHandling::Keep);
}

} // namespace

Result<LineFormatOptions> readLineFormatOptions(const ParsedArguments &arguments) {
  return arguments.getNumber("--context", 0).transform([&](unsigned lineCount) {
    return LineFormatOptions{.format = arguments.format == "json"       ? LogFormat::Json
                                       : arguments.format == "quickfix" ? LogFormat::Quickfix
                                                                        : LogFormat::Text,
                             .showsValues = arguments.hasOption("--values"),
                             .showsFeatures = arguments.hasOption("--explain"),
                             .contextLineCount = arguments.hasOption("--context")
                                                     ? std::optional(lineCount)
                                                     : std::nullopt};
  });
}

LineFormatter::LineFormatter(LineFormatOptions options, const IndexSet &indexes,
                             const StandardOutput &output)
    : options_(options), hasLocationColumn_(isTerminal(STDOUT_FILENO) && !options.showsValues &&
                                            !options.showsFeatures && !options.contextLineCount),
      output_(output), jsonExtensions_(indexes.makeJsonExtensions()),
      statements_(indexes, output, options.contextLineCount.value_or(0)) {
  if (options.contextLineCount)
    jsonExtensions_.extendMatch = [this](JsonWriter &json, const Match &match) {
      statements_.writeDetailMembers(json, match.message.getOriginal());
    };
}

void LineFormatter::appendLine(std::string &out, const LogLine &line,
                               const ResolvedLine &resolved) {
  if (options_.format == LogFormat::Text) {
    appendText(out, line, resolved);
  } else if (options_.format == LogFormat::Quickfix) {
    appendQuickfix(out, line, resolved);
  } else {
    JsonWriter json(out);
    writeResolvedLine(json, line, resolved, jsonExtensions_);
    out += '\n';
  }
}

void LineFormatter::appendLocation(std::string &out, const Message &message) {
  statements_.appendLocation(out, message);
  if (options_.format == LogFormat::Quickfix)
    out += std::format(":{}:", message.getByteColumn());
}

void LineFormatter::appendTextSource(std::string &out, const Match &match) const {
  if (const std::string_view locale = match.message.getLocale(); !locale.empty())
    output_.appendColored(out, TerminalColor::Dim, " (locale " + escapeText(locale) + ')');
  if (match.message.getTextLocation()) {
    output_.appendColored(out, TerminalColor::Dim, " (text at ");
    statements_.appendTextLocation(out, match.message);
    output_.appendColored(out, TerminalColor::Dim, ")");
  }
}

void LineFormatter::appendLocationColumn(std::string &out, const ResolvedLine &resolved) const {
  std::string text;
  if (!resolved.matches.empty()) {
    const Match &match = resolved.matches.front();
    text = resolved.status == Status::Continuation && !match.startsHit
               ? "  …"
               : formatShortLocation(resolved);
  }
  // The end of a long name is kept, because it has the line number.
  if (const size_t width = getUtf16Size(text); width > locationColumnWidth)
    text.replace(0, convertUtf16ToByteOffset(text, width - locationColumnWidth + 1),
                 text.starts_with("? ") || text.starts_with("~ ") ? text.substr(0, 1) : "…");
  output_.appendColored(
      out, resolved.status == Status::Exact ? TerminalColor::Path : TerminalColor::Notice, text);
  out.append(locationColumnWidth - std::min(getUtf16Size(text), locationColumnWidth) + 2, ' ');
}

void LineFormatter::appendStatements(std::string &out, const ResolvedLine &resolved) {
  const Message *previous = nullptr;
  for (const Match &match : resolved.matches) {
    output_.appendColored(out, TerminalColor::Dim, previous == nullptr ? "  <- " : " + ");
    appendLocation(out, match.message);
    if (previous == nullptr || previous->getFunction() != match.message.getFunction())
      statements_.appendFunction(out, match.message);
    appendTextSource(out, match);
    previous = &match.message;
  }
  appendStatus(out, resolved);
}

void LineFormatter::appendText(std::string &out, const LogLine &line,
                               const ResolvedLine &resolved) {
  if (hasLocationColumn_)
    appendLocationColumn(out, resolved);
  if (!line.logPath.empty())
    output_.appendColored(out, TerminalColor::Dim, escapeText(line.logPath) + ':');
  appendLogText(out, line.text);
  if (!hasLocationColumn_)
    appendStatements(out, resolved);
  out += '\n';
  for (const Match &match : resolved.matches) {
    if (options_.showsValues)
      appendValuesAndChain(out, match);
    appendFeatures(out, match);
    if (options_.contextLineCount && match.startsHit)
      statements_.appendDetails(out, match.message.getOriginal());
  }
}

void LineFormatter::appendValuesAndChain(std::string &out, const Match &match) {
  for (const ValueRow &row : getValueRows(match.values)) {
    output_.appendColored(out, TerminalColor::Dim, "    " + row.expr + " = ");
    out += row.value.empty() ? "\"\"" : row.value;
    if (!row.certain)
      output_.appendColored(out, TerminalColor::Notice, "  (uncertain)");
    if (row.from) {
      output_.appendColored(out, TerminalColor::Dim, "  from ");
      appendLocation(out, *row.from);
      statements_.appendFunction(out, *row.from);
    }
    out += '\n';
  }
  for (const Message &relay : match.via) {
    output_.appendColored(out, TerminalColor::Dim, "    via ");
    appendLocation(out, relay);
    statements_.appendFunction(out, relay);
    out += '\n';
  }
}

void LineFormatter::appendFeatures(std::string &out, const Match &match) const {
  if (match.features.empty())
    return;
  float score = 0;
  for (const auto &[name, contribution] : match.features) {
    out += std::format("    {:+8.2f}  {}\n", contribution, name);
    score += contribution;
  }
  output_.appendColored(out, TerminalColor::Dim,
                        std::format("    {:+8.2f}  total, in bits", score));
  out += '\n';
}

void LineFormatter::appendQuickfix(std::string &out, const LogLine &line,
                                   const ResolvedLine &resolved) {
  if (resolved.matches.empty() || resolved.status == Status::Continuation)
    return;
  appendLocation(out, resolved.matches.front().message);
  out += std::format(" [{}{}{}] ", escapeText(line.logPath), line.logPath.empty() ? "" : ":",
                     line.number);
  appendLogText(out, line.text);
  for (const Match &match : resolved.matches)
    if (options_.showsValues && !match.values.empty())
      out.append("  (").append(formatValuesLabel(match.values)) += ')';
  appendTextSource(out, resolved.matches.front());
  if (resolved.status != Status::Exact)
    out.append("  (").append(getStatusName(resolved.status)) += ')';
  out += '\n';
}

void LineFormatter::appendStatus(std::string &out, const ResolvedLine &resolved) {
  if (resolved.status == Status::Exact || resolved.status == Status::None)
    return;
  const bool isUnsure =
      resolved.status == Status::Ambiguous || resolved.status == Status::Approximate;
  output_.appendColored(out += " (", isUnsure ? TerminalColor::Notice : TerminalColor::Dim,
                        getStatusName(resolved.status));
  if (resolved.status == Status::Ambiguous || resolved.status == Status::Location) {
    const std::vector<Message> &alternatives = resolved.matches.front().alternatives;
    for (size_t index = 0; index < std::min(alternatives.size(), maxShownAlternatives); ++index)
      appendLocation(out += index == 0 ? ": or " : ", ", alternatives[index]);
    if (alternatives.size() > maxShownAlternatives)
      out += std::format(" and {} more", alternatives.size() - maxShownAlternatives);
  }
  out += ')';
}

} // namespace tracelsp::cli
