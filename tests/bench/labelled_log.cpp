#include "tests/bench/labelled_log.h"

#include "index/support/file.h"
#include "index/support/string_search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include <print>
#include <ranges>

namespace tracelsp::bench {
namespace {

class Ratio {
public:
  void add(double value) {
    sum_ += value;
    ++count_;
  }
  double getPercent(double ifEmpty = 0) const {
    return count_ == 0 ? ifEmpty : 100 * sum_ / count_;
  }

private:
  double sum_ = 0;
  double count_ = 0;
};

} // namespace

Result<LabelledLog> LabelledLog::read(const std::string &stem) {
  const Result<std::string> text = readFile(stem + ".log", SIZE_MAX);
  const Result<std::string> table = readFile(stem + ".truth.tsv", SIZE_MAX);
  if (!text || !table)
    return std::unexpected(text ? table.error() : text.error());
  LabelledLog log;
  log.name_ = getFileName(stem);
  for (const llvm::StringRef line : llvm::split(*text, '\n'))
    log.lines_.push_back(line.str());
  log.labels_.resize(log.lines_.size());
  for (const llvm::StringRef row : llvm::split(*table, '\n')) {
    llvm::SmallVector<llvm::StringRef, 4> cells;
    row.split(cells, '\t');
    size_t number = 0;
    if (cells.size() < 4 || cells[0].getAsInteger(10, number) || number - 1 >= log.lines_.size())
      continue;
    Label &label = log.labels_[number - 1].emplace_back(cells[1].str(), cells[2].str());
    cells[3].getAsInteger(10, label.line);
  }
  return log;
}

void LabelledLog::printError(size_t line, const ResolvedLine &result) const {
  const Label &label = labels_[line].front();
  std::print("{}:{}: {:.170}\n  expected {} {}:{}, actual {}", name_, line + 1, lines_[line],
             label.kind, label.path, label.line, getStatusName(result.status));
  if (!result.matches.empty()) {
    const Match &match = result.matches.front();
    std::print(" {}:{} {}\n ", match.message.getPath(), match.message.getLine(),
               getLevelName(match.message.getLevel()));
    for (const FeatureContribution &feature : match.features)
      std::print(" {}={:.1f}", feature.name, feature.contribution);
    for (const auto &[other, features] :
         std::views::zip(match.alternatives, match.alternativeFeatures))
      if (other.getPath() == label.path && other.getLine() <= label.line &&
          label.line <= other.getRange().end.line) {
        std::print("\n  expected:");
        for (const FeatureContribution &feature : features)
          std::print(" {}={:.1f}", feature.name, feature.contribution);
      }
  }
  std::println();
}

Accuracy LabelledLog::score(const Snapshot &snapshot, ResolveOptions options) const {
  std::map<std::pair<std::string_view, uint32_t>, Ratio> rightForStatement;
  Ratio offered;
  Ratio exact;
  Ratio wrongExact;
  Ratio falseClaims;
  const auto scoreLine = [&](size_t line, const ResolvedLine &result) {
    const std::vector<Label> &labels = labels_[line];
    if (labels.empty() || std::ranges::contains(labels, "unknown", &Label::kind))
      return;
    const auto isLabelled = [&](const Message &message) {
      return llvm::any_of(labels, [&](const Label &label) {
        return message.getPath() == label.path && message.getLine() <= label.line &&
               label.line <= message.getRange().end.line;
      });
    };
    const Match *first = result.matches.empty() ? nullptr : &result.matches.front();
    const bool isRight = first != nullptr && isLabelled(first->message);
    const bool isExact = result.status == Status::Exact;
    bool isError = !isRight;
    if (const auto site = std::ranges::find(labels, "site", &Label::kind); site != labels.end()) {
      rightForStatement[{site->path, site->line}].add(isRight);
      offered.add(isRight || (first != nullptr && llvm::any_of(first->alternatives, isLabelled)));
      exact.add(isExact);
      if (isExact)
        wrongExact.add(!isRight);
    } else {
      // A value's text may come from a print statement; only a confident claim of one is an error.
      const bool isClaim =
          first != nullptr && result.status != Status::Continuation &&
          ((isExact && labels.front().path.empty()) || isLogLevel(first->message.getLevel()));
      isError = isClaim && !isRight;
      falseClaims.add(isError);
    }
    if (isError && options.explain)
      printError(line, result);
  };
  const std::vector<std::string_view> lines(lines_.begin(), lines_.end());
  Resolver(snapshot, options).resolve(lines, 0, lines.size(), scoreLine);

  Ratio right;
  for (const auto &[statement, ratio] : rightForStatement)
    right.add(ratio.getPercent() / 100);
  return {right.getPercent(100), offered.getPercent(100), exact.getPercent(100),
          wrongExact.getPercent(), falseClaims.getPercent()};
}

} // namespace tracelsp::bench
