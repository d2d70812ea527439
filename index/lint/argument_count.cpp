// `argument-count`: a format that consumes more or fewer arguments than its call passes.
#include "index/lint/checks.h"

#include <format>

namespace tracelsp {

void checkArgumentCount(LintContext & /*context*/, const IndexedFile &file,
                        std::vector<LintReport> &reports) {
  for (const auto &[messageIndex, counts] :
       file.extracted.getArray<ArgumentMismatchRecord>(ExtractedArgumentMismatches))
    if (const Message message(file, messageIndex); !message.isData())
      reports.push_back(
          {LintCheck::ArgumentCount, message,
           std::format("the format consumes {} argument{}, but the call passes {}", counts.consumed,
                       counts.consumed == 1 ? "" : "s", counts.passed)});
}

} // namespace tracelsp
