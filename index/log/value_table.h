// The values of a log as a table, with a row for each hit and a column for each expression.
#pragma once

#include "index/log/log_summary.h"
#include "index/resolve/resolver.h"

#include <llvm/ADT/DenseMap.h>

#include <map>
#include <string>
#include <vector>

namespace tracelsp {

struct TableCell {
  size_t column = 0;
  std::string text;
  bool isCertain = true;
};

struct TableRow {
  LogPosition position; ///< Of the first line of the hit.
  Message statement;
  std::vector<TableCell> cells;
};

class ValueTable {
public:
  /// Lines must be added in log order. The later lines of a hit add to its row.
  void addLine(LogPosition position, const ResolvedLine &line);

  /// In order of first use. An expression repeats if one hit prints it several times.
  std::span<const std::string_view> getColumns() const { return columns_; }
  std::span<const TableRow> getRows() const { return rows_; }

private:
  void addCell(TableRow &row, const Value &value);

  std::vector<std::string_view> columns_;
  /// Keyed by an expression and the number of its earlier uses in the row.
  std::map<std::pair<std::string_view, size_t>, size_t> columnIndexes_;
  std::vector<TableRow> rows_;
  llvm::DenseMap<const MessageRecord *, size_t> lastRowIndexes_;
};

} // namespace tracelsp
