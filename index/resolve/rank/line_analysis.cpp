#include "index/resolve/rank/line_analysis.h"

namespace tracelsp::resolve {

PatternMatch LinePart::unmaskMatch(PatternMatch match) const {
  match.core = numbers.toOriginal(match.core);
  match.earliestEnd = numbers.toOriginal(match.earliestEnd);
  for (TextSpan &value : match.values)
    value = numbers.toOriginal(value);
  for (TextSpan &choice : match.choices)
    choice = numbers.toOriginal(choice);
  return match;
}

} // namespace tracelsp::resolve
