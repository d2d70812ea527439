// A log whose lines are labelled with the statements that printed them, and its score.
#pragma once

#include "index/resolve/resolver.h"
#include "index/support/error.h"

#include <string>
#include <vector>

namespace tracelsp::bench {

/// Percentages; docs/performance.md defines them.
struct Accuracy {
  double rightByStatement = 100;
  double offered = 100;
  double exact = 100;
  double wrongExact = 0;
  double falseClaims = 0;
};

class LabelledLog {
public:
  /// Reads `stem`.log and `stem`.truth.tsv, whose columns are `log_line`, `kind` (`site`, `also`,
  /// `value`, `none` or `unknown`), `path` and `source_line`.
  static Result<LabelledLog> read(const std::string &stem);

  /// With `options.explain`, also prints each error with its features.
  Accuracy score(const Snapshot &snapshot, ResolveOptions options) const;

private:
  struct Label {
    std::string kind;
    std::string path;
    uint32_t line = 0;
  };

  void printError(size_t line, const ResolvedLine &result) const;

  std::string name_;
  std::vector<std::string> lines_;
  std::vector<std::vector<Label>> labels_; ///< For each line.
};

} // namespace tracelsp::bench
