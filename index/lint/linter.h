// Runs the selected checks on the files of a snapshot.
#pragma once

#include "index/lint/checks.h"

namespace tracelsp {

/// Returns one sentence that states what `check` reports.
std::string_view getLintCheckSummary(LintCheck check);

/// Not thread-safe. Reuse one instance for many files, because the checks cache their lookups.
class Linter {
public:
  explicit Linter(const Snapshot &snapshot) : context_(snapshot) {}

  /// Returns the reports in source order, at most one for each statement, check and fix. `file`
  /// must belong to the snapshot.
  std::vector<LintReport> lintFile(const IndexedFile &file, LintCheckSet checks);

private:
  LintContext context_;
};

} // namespace tracelsp
