#include "index/lint/linter.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace tracelsp {
namespace {

struct CheckDefinition {
  void (*run)(LintContext &, const IndexedFile &, std::vector<LintReport> &);
  std::string_view summary;
};

/// Indexed by `LintCheck`.
constexpr auto checkDefinitions = std::to_array<CheckDefinition>({
    {checkArgumentCount, "A format consumes more or fewer arguments than the call passes."},
    {checkJoinedWords, "Literals on two lines meet without a space."},
    {checkMissingNewline, "A message lacks the final newline that its logger requires."},
    {checkDuplicateText, "A log cannot tell this statement from another."},
    {checkSensitiveValue, "A message prints a password, a token or a key."},
});
static_assert(checkDefinitions.size() == lintCheckNames.size());

} // namespace

std::string_view getLintCheckSummary(LintCheck check) {
  return checkDefinitions[static_cast<size_t>(check)].summary;
}

std::vector<LintReport> Linter::lintFile(const IndexedFile &file, LintCheckSet checks) {
  std::vector<LintReport> reports;
  for (size_t index = 0; index < checks.size(); ++index)
    if (checks[index])
      checkDefinitions[index].run(context_, file, reports);
  // One statement may have several messages, such as the branches of a `?:`.
  const auto getKey = [](const LintReport &report) {
    return std::tuple(report.message.getRange().start, report.check,
                      report.fix ? report.fix->position : Position());
  };
  std::ranges::stable_sort(reports, {}, getKey);
  reports.erase(std::ranges::unique(reports, {}, getKey).begin(), reports.end());
  return reports;
}

} // namespace tracelsp
