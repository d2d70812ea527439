// The checks, each in a file of its own. They read only the index, so none knows a language. To add
// one, name it in model/lint_check.h and the schema, and list it in linter.cpp.
#pragma once

#include "index/lint/lint_report.h"
#include "index/store/snapshot.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

namespace tracelsp {

struct LintContext {
  explicit LintContext(const Snapshot &linted) : snapshot(linted) {}

  const Snapshot &snapshot;
  /// The statements with one pattern and category, for the patterns that have duplicates.
  llvm::DenseMap<std::pair<llvm::StringRef, llvm::StringRef>, std::vector<Message>> duplicateGroups;
};

// Each appends its reports for `file`, which belongs to `context.snapshot`.
void checkArgumentCount(LintContext &context, const IndexedFile &file,
                        std::vector<LintReport> &reports);
void checkJoinedWords(LintContext &context, const IndexedFile &file,
                      std::vector<LintReport> &reports);
void checkMissingNewline(LintContext &context, const IndexedFile &file,
                         std::vector<LintReport> &reports);
void checkDuplicateText(LintContext &context, const IndexedFile &file,
                        std::vector<LintReport> &reports);
void checkSensitiveValue(LintContext &context, const IndexedFile &file,
                         std::vector<LintReport> &reports);

} // namespace tracelsp
