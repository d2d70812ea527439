// Selects the code that may print although it has no string literal and no `<<`. Tokenizing every
// call would cost several times more than the rest of indexing, so the selection is by spelling.
#pragma once

#include <llvm/ADT/StringSet.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

class RuleSet;

class CandidateCalls {
public:
  /// `rules` must outlive this.
  explicit CandidateCalls(const RuleSet &rules);

  /// Returns the keywords that the structural index must mark for `isCandidateAt`.
  std::span<const std::string_view> getKeywords() const { return keywords_; }

  /// Returns true if the name that contains `offset` is one of these:
  /// - the callee of an event, a guard or an assertion;
  /// - an upper-case macro that starts a statement;
  /// - a callee named like a reporter, with a constant or an array element among its arguments;
  /// - a qualifier named like a reporter, as in `diag::key`.
  /// Each of `textNames`, which are known to hold a text, counts as a constant.
  bool isCandidateAt(std::string_view text, uint32_t offset,
                     std::span<const std::string_view> textNames) const;

private:
  std::span<const std::string> eventPrefixes_;
  llvm::StringSet<> ruleCalleeNames_;
  std::vector<std::string_view> keywords_;
};

} // namespace tracelsp
