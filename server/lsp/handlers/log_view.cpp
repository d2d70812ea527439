// Formats a whole log as rows of text, each with the log line and the statement that it refers to.
#include "index/log/log_summary.h"
#include "index/log/value_table.h"
#include "server/lsp/handlers/handlers.h"
#include "server/lsp/handlers/log_query.h"
#include "server/render/escaping.h"
#include "server/render/expression_label.h"
#include "server/render/message_text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Locale.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <format>
#include <string>
#include <utility>
#include <vector>

namespace tracelsp::lsp {
namespace {

/// Keeps a view below the size at which VS Code disables its features.
constexpr size_t maxRowCount = 100'000;
constexpr size_t maxRowBytes = 2000;
/// A wider cell is not truncated, but shifts the rest of its row.
constexpr size_t maxColumnWidth = 48;

using Cells = std::vector<std::string>;

/// Returns each of `table` as one line, with aligned columns.
std::vector<std::string> alignColumns(std::span<const Cells> table) {
  const auto getWidth = [](const std::string &cell) {
    return static_cast<size_t>(std::max(llvm::sys::locale::columnWidth(cell), 0));
  };
  std::vector<size_t> widths(table.front().size());
  for (const Cells &cells : table)
    for (size_t column = 0; column < cells.size(); ++column)
      widths[column] = std::max(widths[column], std::min(getWidth(cells[column]), maxColumnWidth));
  std::vector<std::string> lines;
  for (const Cells &cells : table) {
    std::string &line = lines.emplace_back();
    for (size_t column = 0; column < cells.size(); ++column)
      line.append(cells[column])
          .append(widths[column] - std::min(getWidth(cells[column]), widths[column]) + 2, ' ');
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

std::string formatFileAndLine(const Message &statement) {
  return std::format("{}:{}", escapeText(llvm::sys::path::filename(statement.getPath())),
                     statement.getLine());
}

std::string formatRowLimit(size_t rowCount) {
  return rowCount > maxRowCount ? std::format(" (the first {} are shown)", maxRowCount) : "";
}

class LogViewBuilder {
public:
  LogViewBuilder(const RequestContext &context, const protocol::TextDocument &log)
      : context_(context), log_(log),
        lineCount_(log.getLineCount() - (log.getLine(log.getLineCount() - 1).empty() ? 1 : 0)) {}

  LogViewResponse buildSummary() {
    LogSummary summary;
    context_.makeResolver({.values = false})
        .forEachLine(log_, 0, lineCount_, [&](uint32_t lineIndex, const ResolvedLine &line) {
          summary.addLine({0, size_t{lineIndex} + 1}, {}, line);
        });
    std::vector<Cells> table = {{"Hits", "Level", "Lines", "Statement", "Message"}};
    for (const StatementSummary *entry : summary.getStatements()) {
      if (isFragment(entry->statement))
        continue;
      const bool isCertain = entry->hits.unsureCount == 0;
      const auto [first, last] = std::pair(entry->firstHit.lineNumber, entry->lastHit.lineNumber);
      table.push_back({std::to_string(entry->hits.count) + (isCertain ? "" : "?"),
                       std::string(getLevelName(entry->statement.getLevel())),
                       first == last ? std::to_string(first) : std::format("{}-{}", first, last),
                       formatFileAndLine(entry->statement), formatEditorLabel(entry->statement)});
      // The row stands for the statement, whichever statement printed its first line.
      addRow("", static_cast<uint32_t>(first - 1), entry->statement, true);
    }
    std::vector<std::string> statusCounts;
    for (const auto &[status, count] : summary.getLineCounts())
      statusCounts.push_back(std::format("{} {}", count, getStatusName(status)));
    view_.heading = {std::format("{} in {} ({})", formatCount(view_.rows.size(), "statement"),
                                 formatCount(lineCount_, "line"), llvm::join(statusCounts, ", "))};
    if (summary.seemsFromAnotherVersion())
      view_.heading.emplace_back("The log seems to be from another version of the source.");
    return finishTable(table);
  }

  LogViewResponse buildFilteredLog(std::string_view filterText, const LogQuery &query) {
    const size_t numberWidth = std::to_string(lineCount_).size();
    size_t keptCount = 0;
    bool isAccepted = false;
    std::string storage;
    const auto filterLine = [&](uint32_t lineIndex, const ResolvedLine &line) {
      isAccepted = query.filter.acceptsLine(line, isAccepted);
      const std::string_view text = getPlainLogText(log_.getLine(lineIndex), storage);
      if (!isAccepted || !query.matchesLine(text, line.status) || ++keptCount > maxRowCount)
        return;
      const auto selected = std::ranges::find_if(
          line.matches, [&](const Match &match) { return query.filter.selectsMatch(line, match); });
      const bool hasStatement = selected != line.matches.end();
      addRow(std::format("{:>{}}  {}", lineIndex + 1, numberWidth,
                         escapeText(truncateText(text, maxRowBytes), TabHandling::Keep)),
             lineIndex, hasStatement ? std::optional(selected->message) : std::nullopt,
             hasStatement && isCertain(line, *selected));
    };
    context_.makeResolver({.values = false}).forEachLine(log_, 0, lineCount_, filterLine);
    view_.heading = {std::format("{} of {}{}{}{}", keptCount, formatCount(lineCount_, "line"),
                                 formatRowLimit(keptCount), filterText.empty() ? "" : ": ",
                                 escapeText(filterText))};
    return std::move(view_);
  }

  LogViewResponse buildValueTable(const protocol::DocumentLocation &statement) {
    ValueTable values;
    size_t hitCount = 0;
    llvm::DenseSet<uint32_t> unsureLines;
    const auto addLine = [&](uint32_t lineIndex, const ResolvedLine &line) {
      for (const Match &match : line.matches) {
        if (!isAtLocation(context_.workspace, match.message, statement) ||
            (hitCount += match.startsHit ? 1 : 0) > maxRowCount)
          continue;
        values.addLine({0, size_t{lineIndex} + 1}, {line.status, {match}});
        if (!isCertain(line, match))
          unsureLines.insert(lineIndex);
      }
    };
    context_.makeResolver().forEachLine(log_, 0, lineCount_, addLine);

    std::vector<Cells> table = {{"Line"}};
    for (const std::string_view expression : values.getColumns())
      table.front().push_back(formatExpressionLabel(expression));
    for (const TableRow &row : values.getRows()) {
      const auto lineIndex = static_cast<uint32_t>(row.position.lineNumber - 1);
      const bool isCertain = !unsureLines.contains(lineIndex);
      Cells &cells = table.emplace_back(values.getColumns().size() + 1);
      cells.front() = std::to_string(row.position.lineNumber) + (isCertain ? "" : "?");
      for (const TableCell &cell : row.cells)
        cells[cell.column + 1] =
            (cell.isCertain ? "" : "? ") + escapeText(truncateText(cell.text, maxRowBytes));
      addRow("", lineIndex, row.statement, isCertain);
    }
    view_.heading = {formatCount(hitCount, "hit") + formatRowLimit(hitCount)};
    if (!values.getRows().empty()) {
      const Message &message = values.getRows().front().statement;
      view_.heading.front() += " of " + formatFileAndLine(message);
      view_.heading.push_back(formatEditorLabel(message));
    }
    return finishTable(table);
  }

private:
  void addRow(std::string text, uint32_t lineIndex, const std::optional<Message> &statement,
              bool isCertain) {
    view_.rows.push_back({std::move(text), lineIndex, std::nullopt, isCertain});
    if (!statement)
      return;
    const auto [entry, isNew] =
        statementIndexes_.try_emplace(&statement->getRecord(), view_.statements.size());
    if (isNew)
      view_.statements.push_back({&context_.workspace, *statement});
    view_.rows.back().statementIndex = entry->second;
  }

  /// `table` has the column names, followed by the cells of each added row.
  LogViewResponse finishTable(std::span<const Cells> table) {
    std::vector<std::string> lines = alignColumns(table);
    view_.heading.push_back(std::move(lines.front()));
    for (size_t index = 0; index < view_.rows.size(); ++index)
      view_.rows[index].text = std::move(lines[index + 1]);
    return std::move(view_);
  }

  const RequestContext &context_;
  const protocol::TextDocument &log_;
  uint32_t lineCount_; ///< Without the empty line after a final terminator.
  LogViewResponse view_;
  llvm::DenseMap<const MessageRecord *, size_t> statementIndexes_;
};

} // namespace

Result<LogViewResponse> handleLogView(const RequestContext &context, const LogViewParams &params) {
  const Result<protocol::TextDocument> log = context.readLog(params);
  if (!log)
    return std::unexpected(log.error());
  LogViewBuilder builder(context, *log);
  if (params.kind == LogViewKind::Summary)
    return builder.buildSummary();
  if (params.kind == LogViewKind::Values)
    return builder.buildValueTable(params.statement);
  return parseLogQuery(params.filter).transform([&](const LogQuery &query) {
    return builder.buildFilteredLog(params.filter, query);
  });
}

} // namespace tracelsp::lsp
