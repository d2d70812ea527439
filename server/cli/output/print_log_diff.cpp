#include "server/cli/output/print_log_diff.h"

#include "server/render/escaping.h"
#include "server/render/expression_label.h"
#include "server/render/message_text.h"

#include <format>
#include <optional>
#include <utility>

namespace tracelsp::cli {
namespace {

constexpr size_t maxShownValueBytes = 80;
/// Indexed by `ChangeKind`.
constexpr std::array<std::string_view, 4> changeKindNames = {"onlyInFirst", "onlyInSecond", "count",
                                                             "values"};

void appendStatement(std::string &out, const Message &statement, StatementFormatter &formatter) {
  formatter.appendLocation(out, statement);
  formatter.appendFunction(out, statement);
  // A stack frame has no text.
  if (!statement.getPattern().empty())
    appendMessageLabel(out += ": ", statement);
}

std::string formatLogLocation(const ComparedRun &run, size_t lineNumber) {
  return std::format("{}:{}", escapeText(run.logPath), lineNumber);
}

void appendDivergence(std::string &out, const Divergence &divergence, const ComparedRuns &runs,
                      StatementFormatter &formatter) {
  const auto appendSide = [&](const ComparedRun &run, const std::optional<TraceHit> &hit) {
    if (!hit) {
      out += std::format("  {}  has no corresponding statement\n", escapeText(run.logPath));
      return;
    }
    out += std::format("  {}  ", formatLogLocation(run, hit->lineNumber));
    appendStatement(out, hit->statement, formatter);
    out += hit->isCertain ? "\n" : "  (ambiguous)\n";
    if (hit->statement == divergence.statement)
      formatter.appendDetails(out, hit->statement);
  };
  appendSide(runs[0], divergence.first);
  appendSide(runs[1], divergence.second);
}

std::string formatHeading(ChangeKind kind, const ComparedRuns &runs) {
  if (kind == ChangeKind::Count)
    return "Changed counts:";
  if (kind == ChangeKind::Values)
    return "Changed values:";
  return std::format("Only in {}:",
                     escapeText(runs[kind == ChangeKind::OnlyInFirst ? 0 : 1].logPath));
}

std::string formatValue(std::string_view text) {
  return text.empty() ? "\"\"" : escapeText(truncateText(text, maxShownValueBytes));
}

void appendChange(std::string &out, const StatementChange &change, StatementFormatter &formatter,
                  const StandardOutput &output) {
  const auto [firstCount, secondCount] = change.hitCounts;
  out += "  ";
  if (change.kind == ChangeKind::Count)
    out += std::format("{} -> {}  ", firstCount, secondCount);
  else if (change.kind != ChangeKind::Values)
    out += std::format("{}  ", firstCount + secondCount);
  appendStatement(out, change.statement, formatter);
  if (change.isAmbiguous)
    out += "  (ambiguous)";
  if (change.kind == ChangeKind::Values)
    output.appendColored(
        out, TerminalColor::Dim,
        std::format("  [lines {} and {}]", change.firstLineNumber, change.secondLineNumber));
  else if (change.kind != ChangeKind::Count)
    output.appendColored(
        out, TerminalColor::Dim,
        std::format("  [line {}]", change.firstLineNumber + change.secondLineNumber));
  out += '\n';
  for (const ValueChange &value : change.values)
    out += std::format("    {}: {} -> {}\n", formatExpressionLabel(value.expression),
                       formatValue(value.firstText), formatValue(value.secondText));
}

void writeHit(JsonWriter &json, std::string_view key, const std::optional<TraceHit> &hit,
              const JsonExtensions &extensions) {
  if (!hit)
    return;
  json.writeKey(key).writeObject([&] {
    writeMessageMembers(json, hit->statement, extensions);
    if (!hit->isCertain)
      writeMembers(json, "ambiguous", true);
  });
}

/// Omits a line number that is 0.
void writeRowMembers(JsonWriter &json, std::string_view kind, std::array<size_t, 2> lineNumbers,
                     std::array<size_t, 2> hitCounts) {
  writeMembers(json, "kind", kind);
  if (lineNumbers[0] != 0)
    writeMembers(json, "firstLogLine", lineNumbers[0]);
  if (lineNumbers[1] != 0)
    writeMembers(json, "secondLogLine", lineNumbers[1]);
  writeMembers(json, "firstCount", hitCounts[0], "secondCount", hitCounts[1]);
}

} // namespace

void printDiffAsText(const LogDiff &diff, const ComparedRuns &runs, StatementFormatter &formatter,
                     StandardOutput &output) {
  std::string text;
  if (diff.divergence) {
    output.appendColored(text, TerminalColor::Alert, "First divergence:");
    appendDivergence(text += '\n', *diff.divergence, runs, formatter);
  }
  std::optional<ChangeKind> kind;
  for (const StatementChange &change : diff.changes) {
    if (std::exchange(kind, change.kind) != change.kind) {
      output.appendColored(text += text.empty() ? "" : "\n", TerminalColor::Notice,
                           formatHeading(change.kind, runs));
      text += '\n';
    }
    appendChange(text, change, formatter, output);
  }
  output << text;
}

void printDiffAsJson(const LogDiff &diff, const ComparedRuns &runs,
                     const JsonExtensions &extensions, StatementFormatter &formatter,
                     StandardOutput &output) {
  const auto printRow = [&](const Message &statement, const auto &writeOwnMembers) {
    std::string row;
    JsonWriter json(row);
    json.writeObject([&] {
      writeMessageMembers(json, statement, extensions);
      writeOwnMembers(json);
    });
    output << row << '\n';
  };
  if (diff.divergence) {
    const Divergence &divergence = *diff.divergence;
    printRow(divergence.statement, [&](JsonWriter &json) {
      writeRowMembers(json, "divergence",
                      {divergence.first.value_or(TraceHit()).lineNumber,
                       divergence.second.value_or(TraceHit()).lineNumber},
                      {runs[0].trace.getHitCount(divergence.statement).count,
                       runs[1].trace.getHitCount(divergence.statement).count});
      formatter.writeDetailMembers(json, divergence.statement);
      writeHit(json, "first", divergence.first, extensions);
      writeHit(json, "second", divergence.second, extensions);
    });
  }
  for (const StatementChange &change : diff.changes)
    printRow(change.statement, [&](JsonWriter &json) {
      writeRowMembers(json, changeKindNames.at(std::to_underlying(change.kind)),
                      {change.firstLineNumber, change.secondLineNumber}, change.hitCounts);
      if (change.isAmbiguous)
        writeMembers(json, "ambiguous", true);
      if (!change.values.empty())
        json.writeKey("values").writeObjects(change.values, [&](const ValueChange &value) {
          writeMembers(json, "expr", value.expression, "first", value.firstText, "second",
                       value.secondText);
        });
    });
}

} // namespace tracelsp::cli
