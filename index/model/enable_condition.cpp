#include "index/model/enable_condition.h"

#include <algorithm>

namespace tracelsp {

bool dependsOnLine(EnableCondition condition) {
  return std::ranges::any_of(
      condition, [](const EnableTerm &term) { return term.text.contains(linesVariable); });
}

std::string formatEnableCondition(EnableCondition condition) {
  std::string text;
  bool hasOnlyLongOptions = true;
  for (const EnableTerm &term : condition) {
    hasOnlyLongOptions &= term.text.starts_with("--");
    if (!text.empty())
      text += hasOnlyLongOptions ? " " : "; ";
    text += term.text;
  }
  return text;
}

} // namespace tracelsp
