#include "server/cli/output/resolve_csv.h"

#include "server/render/escaping.h"

#include <format>

namespace tracelsp::cli {

void printValueTable(const ValueTable &table, std::span<const std::string> logPaths,
                     const IndexSet &indexes, StandardOutput &output) {
  output << (logPaths.size() > 1 ? "logPath," : "") << "logLine,location";
  for (const std::string_view expression : table.getColumns())
    output << ',' << escapeCsvField(expression);
  output << '\n';

  std::vector<const TableCell *> cells;
  for (const TableRow &row : table.getRows()) {
    if (logPaths.size() > 1)
      output << escapeCsvField(logPaths[row.position.logIndex]) << ',';
    output << std::to_string(row.position.lineNumber) << ','
           << escapeCsvField(std::format("{}:{}", indexes.getDisplayPath(row.statement.getFile()),
                                         row.statement.getLine()));
    cells.assign(table.getColumns().size(), nullptr);
    for (const TableCell &cell : row.cells)
      cells[cell.column] = &cell;
    for (const TableCell *cell : cells) {
      output << ',';
      if (cell)
        output << escapeCsvField(cell->isCertain ? cell->text : cell->text + " (uncertain)");
    }
    if (!(output << '\n').isWritable())
      return;
  }
}

} // namespace tracelsp::cli
