// `tracelsp lint`: reports faults in the messages of files or directories.
#include "index/lint/linter.h"
#include "server/cli/command.h"
#include "server/cli/empty_result.h"
#include "server/cli/message_query.h"
#include "server/cli/output/print_lint_reports.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp::cli {
namespace {

/// Returns the checks that `--checks` names; none if the option is absent.
Result<LintCheckSet> readCheckOption(const ParsedArguments &arguments) {
  LintCheckSet checks;
  for (const std::string &value : arguments.getValues("--checks")) {
    for (const llvm::StringRef name : llvm::split(value, ',')) {
      const auto *const found = std::ranges::find(lintCheckNames, std::string_view(name.trim()));
      if (name == "all")
        checks.set();
      else if (found != lintCheckNames.end())
        checks.set(found - lintCheckNames.begin());
      else
        return makeError("unknown check '" + name.str() + "'; use " +
                         llvm::join(lintCheckNames, ", ") + " or all");
    }
  }
  return checks;
}

Result<ExitStatus> runLint(const ParsedArguments &arguments, StandardOutput &output) {
  const Result<LintCheckSet> namedChecks = readCheckOption(arguments);
  if (!namedChecks)
    return std::unexpected(namedChecks.error());
  const Result<MessageQuery> query = readMessageQuery(arguments, arguments.operands);
  if (!query)
    return std::unexpected(query.error());
  const IndexSet indexes(query->roots, arguments);
  const Snapshot &snapshot = indexes.getSnapshot();
  Linter linter(snapshot);
  std::vector<LintReport> reports;
  bool hasFiles = false;
  for (const IndexedFile *file : snapshot.getFiles()) {
    if (!query->filter.acceptsPath(file->path, snapshot.getRootIndex(*file)))
      continue;
    hasFiles = true;
    reports.append_range(linter.lintFile(
        *file,
        namedChecks->any() ? *namedChecks : indexes.getRoot(*file).index->config.lintChecks));
  }
  explainEmptyPaths(indexes, hasFiles);
  if (reports.empty())
    explainEmptyResult(indexes, query->filter);
  printLintReports(reports, indexes, arguments.format, output);
  // A misspelled check in the configuration must not pass as a clean tree.
  if (std::ranges::any_of(indexes.getRoots(), [](const IndexedRoot &root) {
        return !root.index->config.problems.empty();
      }))
    return ExitStatus::Failed;
  return reports.empty() ? ExitStatus::Found : ExitStatus::NotFound;
}

} // namespace

Subcommand makeLintCommand() {
  return {.name = "lint",
          .operands = "[PATH...]",
          .summary = "report faults in messages; the exit status is 1 if there are any",
          .syntax = {.options = {{"--checks", "NAME,...",
                                  "argument-count, joined-words, missing-newline, duplicate-text, "
                                  "sensitive-value or all"}},
                     .formats = {"text", "json", "sarif"}},
          .examples = "  tracelsp lint\n"
                      "  tracelsp lint --checks sensitive-value src/auth\n"
                      "  tracelsp lint --format sarif > tracelsp.sarif\n",
          .run = runLint};
}

} // namespace tracelsp::cli
