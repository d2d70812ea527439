#include "server/cli/output/resolve_summary.h"

#include "server/render/escaping.h"
#include "server/render/expression_label.h"
#include "server/render/message_json.h"
#include "server/render/message_text.h"

#include <algorithm>
#include <format>
#include <unistd.h>

namespace tracelsp::cli {
namespace {

constexpr size_t maxCommonValues = 3;
constexpr size_t maxShownShapes = 10;
constexpr size_t countBarWidth = 10;

/// Returns `120 lines: 100 exact, 20 none`.
std::string formatLineTotals(const LogSummary &summary) {
  size_t totalCount = 0;
  std::string text;
  for (const auto &[status, count] : summary.getLineCounts()) {
    text += std::format("{} {} {}", text.empty() ? ':' : ',', count, getStatusName(status));
    totalCount += count;
  }
  return formatCount(totalCount, "line") + text;
}

/// Returns `line 3`, `lines 3-9`, or `lines a.log:3-b.log:9` if there are several logs.
std::string formatHitRange(const StatementSummary &summary, std::span<const std::string> logPaths) {
  const auto formatPosition = [&](LogPosition position) {
    return (logPaths.size() > 1 ? escapeText(logPaths[position.logIndex]) + ':' : "") +
           std::to_string(position.lineNumber);
  };
  if (summary.firstHit == summary.lastHit)
    return "line " + formatPosition(summary.firstHit);
  return std::format("lines {}-{}", formatPosition(summary.firstHit),
                     formatPosition(summary.lastHit));
}

/// Returns the range of many numbers, or else the most common texts.
std::string formatValueSummary(const ValueSummary &values) {
  const TextCounter &texts = values.texts;
  if (values.isNumeric && (texts.hasOverflowed() || texts.getDistinctCount() > maxCommonValues))
    return std::format("{:.15g} to {:.15g}", values.min, values.max);
  if (texts.hasOverflowed())
    return std::format("more than {} different texts", maxDistinctValues);
  std::string text;
  for (const auto &[value, count] : texts.getMostCommon(maxCommonValues))
    text += std::format("{}{} ({})", text.empty() ? "" : ", ",
                        value.empty() ? "\"\"" : escapeText(value), count);
  if (texts.getDistinctCount() > maxCommonValues)
    text += std::format(" and {} more", texts.getDistinctCount() - maxCommonValues);
  return text;
}

void writeValueSummary(JsonWriter &json, std::string_view expression, const ValueSummary &values) {
  writeMembers(json, "expr", expression);
  if (values.isNumeric) {
    json.writeKey("min").writeRaw(std::format("{}", values.min));
    json.writeKey("max").writeRaw(std::format("{}", values.max));
  }
  json.writeKey("commonest")
      .writeObjects(values.texts.getMostCommon(maxCommonValues), [&](const TextCount &entry) {
        writeMembers(json, "value", entry.text, "count", entry.count);
      });
}

std::string formatJsonRow(const StatementSummary &summary, std::span<const std::string> logPaths,
                          const JsonExtensions &extensions) {
  std::string row;
  JsonWriter json(row);
  json.writeObject([&] {
    writeMessageMembers(json, summary.statement, extensions);
    writeMembers(json, "count", summary.hits.count, "unsure", summary.hits.unsureCount,
                 "firstLogLine", summary.firstHit.lineNumber, "lastLogLine",
                 summary.lastHit.lineNumber);
    if (logPaths.size() > 1)
      writeMembers(json, "firstLogPath", logPaths[summary.firstHit.logIndex], "lastLogPath",
                   logPaths[summary.lastHit.logIndex]);
    if (!summary.values.empty())
      json.writeKey("values").writeObjects(summary.values, [&](const auto &entry) {
        writeValueSummary(json, entry.first, entry.second);
      });
  });
  return row;
}

/// Returns the count in a column that fits `maxCount`, and a proportional bar if `hasBar`.
std::string formatCountColumn(size_t count, size_t maxCount, bool hasBar) {
  std::string text = std::format("{:>{}}  ", count, std::formatted_size("{}", maxCount));
  for (size_t cell = 0; hasBar && cell <= countBarWidth; ++cell)
    text += cell * maxCount < count * countBarWidth ? "■" : " ";
  return text;
}

void printUnresolvedShapes(const TextCounter &shapes, StandardOutput &output) {
  if (shapes.hasOverflowed())
    output << "the unresolved lines have too many shapes to group; --status none shows them\n";
  const std::vector<TextCount> entries = shapes.getMostCommon(maxShownShapes);
  for (const auto &[shape, count] : entries)
    output << formatCountColumn(count, entries.front().count, false)
           << "unresolved: " << escapeText(shape) << '\n';
  if (shapes.getDistinctCount() > entries.size())
    output << "and "
           << formatCount(shapes.getDistinctCount() - entries.size(), "more unresolved shape")
           << "; --status none shows their lines\n";
}

} // namespace

void printLogSummary(const LogSummary &summary, std::span<const std::string> logPaths,
                     LogFormat format, LineFormatter &formatter, StandardOutput &output) {
  const std::vector<const StatementSummary *> entries = summary.getStatements();
  const bool hasBar = isTerminal(STDOUT_FILENO);
  for (const StatementSummary *entry : entries) {
    const Message &statement = entry->statement;
    if (format == LogFormat::Json) {
      output << formatJsonRow(*entry, logPaths, formatter.getJsonExtensions()) << '\n';
      continue;
    }
    // A fragment such as `)` completes another statement's line, which is listed.
    if (isFragment(statement))
      continue;
    std::string row;
    if (format == LogFormat::Text)
      row = formatCountColumn(entry->hits.count, entries.front()->hits.count, hasBar);
    formatter.appendLocation(row, statement);
    if (format == LogFormat::Quickfix)
      row += ' ' + formatCount(entry->hits.count, "time");
    formatter.getStatementFormatter().appendFunction(row, statement);
    appendMessageLabel(row += ": ", statement);
    if (entry->hits.unsureCount > 0)
      row += std::format("  ({} unsure)", entry->hits.unsureCount);
    if (format == LogFormat::Text) {
      output.appendColored(row, TerminalColor::Dim,
                           std::format("  [{}, {}]", getLevelName(statement.getLevel()),
                                       formatHitRange(*entry, logPaths)));
      for (const auto &[expression, values] : entry->values)
        row += std::format("\n    {} = {}", formatExpressionLabel(expression),
                           formatValueSummary(values));
    }
    output << row << '\n';
  }
  if (format != LogFormat::Text)
    return;
  printUnresolvedShapes(summary.getUnresolvedShapes(), output);
  if (summary.seemsFromAnotherVersion())
    output << "Many lines match only approximately: the log may be from another version of the "
              "source.\n";
  output << formatLineTotals(summary) << '\n';
}

} // namespace tracelsp::cli
