// Scores the resolver on labelled logs, and fits its weights by regularised coordinate ascent.
//
// Usage: fit_weights score|errors|fit|validate STEM=ROOT...
//   score     prints each log's accuracy with the built-in weights
//   errors    also prints each wrong line with its features
//   fit       prints the weights that differ from the built-in ones after fitting
//   validate  fits without each ROOT in turn, and scores that ROOT's logs
#include "index/resolve/rank/weights.h"
#include "index/workspace/workspace.h"
#include "tests/bench/labelled_log.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <print>

namespace tracelsp::bench {
namespace {

using resolve::Weight;
using resolve::weightDefinitions;
using resolve::Weights;

struct DataSet {
  std::string stem;
  std::string root;
  const Snapshot *snapshot = nullptr;
  LabelledLog log;

  Accuracy score(const Weights &weights, bool printErrors = false) const {
    return log.score(*snapshot, {.values = false, .explain = printErrors, .weights = &weights});
  }
};

/// A wrong `exact` costs as much as 40 right ones gain.
double computeUtility(const Accuracy &accuracy) {
  return accuracy.rightByStatement + accuracy.offered + 0.15 * accuracy.exact -
         6 * accuracy.wrongExact - 0.5 * accuracy.falseClaims;
}

void printAccuracy(const DataSet &set, const Accuracy &accuracy) {
  std::println("{:>40}  right {:5.1f}  offered {:5.1f}  exact {:5.1f}  wrongExact {:4.2f}  "
               "falseClaims {:4.1f}",
               set.stem, accuracy.rightByStatement, accuracy.offered, accuracy.exact,
               accuracy.wrongExact, accuracy.falseClaims);
}

/// Memoizes utilities, because the folds of `validate` mostly try the same weights.
class Fitter {
public:
  explicit Fitter(std::span<const DataSet> sets) : sets_(sets) {}

  Weights fit(std::string_view excludedRoot) {
    // A step must gain this much utility, summed over the logs, which keeps noise out.
    constexpr double minGain = 0.25;
    Weights weights;
    double best = sumUtility(weights, excludedRoot);
    for (size_t index = 0; index < weightDefinitions.size(); ++index) {
      if (!weightDefinitions[index].isFitted)
        continue;
      const auto weight = static_cast<Weight>(index);
      const float start = weights[weight];
      for (const float factor : {1.4F, 0.7F}) {
        for (Weights trial = weights;;) {
          trial[weight] *= factor;
          const double utility = sumUtility(trial, excludedRoot);
          if (utility < best + minGain)
            break;
          weights = trial;
          best = utility;
        }
        if (weights[weight] != start)
          break;
      }
    }
    return weights;
  }

private:
  double sumUtility(const Weights &weights, std::string_view excludedRoot) {
    std::vector<double> &utilities = utilities_[weights];
    if (utilities.empty())
      for (const DataSet &set : sets_)
        utilities.push_back(computeUtility(set.score(weights)));
    double sum = 0;
    for (size_t index = 0; index < sets_.size(); ++index)
      sum += sets_[index].root == excludedRoot ? 0 : utilities[index];
    return sum;
  }

  std::span<const DataSet> sets_;
  std::map<Weights, std::vector<double>> utilities_;
};

int run(std::string_view mode, std::span<char *const> operands) {
  std::map<std::string, Workspace> workspaces;
  std::vector<DataSet> sets;
  for (const std::string_view operand : operands) {
    const std::string stem(operand.substr(0, operand.find('=')));
    const std::string root(operand.substr(std::min(stem.size() + 1, operand.size())));
    Result<LabelledLog> log = LabelledLog::read(stem);
    if (!log) {
      std::println(stderr, "fit_weights: {}", log.error().toString());
      return 2;
    }
    const auto [entry, isNew] =
        workspaces.try_emplace(root, Workspace::Options{.root = root, .useCache = false});
    if (isNew)
      entry->second.refresh();
    sets.push_back({stem, root, &entry->second.getSnapshot(), std::move(*log)});
  }

  Fitter fitter(sets);
  const Weights weights = mode == "fit" ? fitter.fit("") : Weights();
  for (const DataSet &set : sets)
    printAccuracy(set,
                  set.score(mode == "validate" ? fitter.fit(set.root) : weights, mode == "errors"));
  for (size_t index = 0; index < weightDefinitions.size(); ++index)
    if (const auto weight = static_cast<Weight>(index); weights[weight] != Weights()[weight])
      std::println("{} {:.2f}", weightDefinitions[index].name, weights[weight]);
  return 0;
}

} // namespace
} // namespace tracelsp::bench

int main(int argc, char **argv) {
  const std::span arguments(argv, argc);
  const std::string_view mode = argc > 2 ? arguments[1] : "";
  if (mode != "score" && mode != "errors" && mode != "fit" && mode != "validate") {
    std::println(stderr, "usage: fit_weights score|errors|fit|validate STEM=ROOT...");
    return 2;
  }
  return tracelsp::bench::run(mode, arguments.subspan(2));
}
