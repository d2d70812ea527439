// What a check reports about one message.
#pragma once

#include "index/model/lint_check.h"
#include "index/model/message.h"

#include <optional>
#include <string>

namespace tracelsp {

/// An insertion into the source that removes the fault.
struct LintFix {
  std::string_view title;
  Position position;
  std::string_view insertedText;
};

/// Valid while the snapshot of `message` lives.
struct LintReport {
  LintCheck check = LintCheck::ArgumentCount;
  Message message;
  std::string description; ///< Holds source text, so it must be escaped before it is shown.
  std::optional<LintFix> fix;
};

} // namespace tracelsp
