#include "index/log/value_table.h"

#include <algorithm>

namespace tracelsp {

void ValueTable::addCell(TableRow &row, const Value &value) {
  const size_t useCount = std::ranges::count_if(
      row.cells, [&](const TableCell &cell) { return columns_[cell.column] == value.expr; });
  const auto [entry, isNew] = columnIndexes_.try_emplace({value.expr, useCount}, columns_.size());
  if (isNew)
    columns_.push_back(value.expr);
  row.cells.push_back({entry->second, value.value, value.certain});
}

void ValueTable::addLine(LogPosition position, const ResolvedLine &line) {
  if (line.status == Status::Location)
    return;
  for (const Match &match : line.matches) {
    if (isFragment(match.message))
      continue;
    const auto [entry, isNew] = lastRowIndexes_.try_emplace(&match.message.getRecord());
    if (isNew || match.startsHit) {
      entry->second = rows_.size();
      rows_.push_back({position, match.message.getOriginal()});
    }
    TableRow &row = rows_[entry->second];
    for (const Value &value : match.values) {
      const bool extendsValue = line.status == Status::Continuation &&
                                &value == match.values.data() && !row.cells.empty() &&
                                columns_[row.cells.back().column] == value.expr;
      if (extendsValue)
        row.cells.back().text.append("\n").append(value.value);
      else
        addCell(row, value);
    }
  }
}

} // namespace tracelsp
