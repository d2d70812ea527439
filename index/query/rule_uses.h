// Counts the messages that each active rule recognizes.
#pragma once

#include "index/rules/config.h"
#include "index/store/snapshot.h"

namespace tracelsp {

struct RuleUse {
  RuleSummary rule;
  size_t messageCount = 0;
  std::optional<Message> firstMessage;
};

/// Returns the configured rules and the discovered wrappers, by descending message count and then
/// by name. If `name` is not empty, returns only its rules; literals in calls of `name` that no
/// rule recognized are then counted under an empty origin.
std::vector<RuleUse> collectRuleUses(const Snapshot &snapshot, const RuleSet &rules,
                                     std::string_view name = {});

} // namespace tracelsp
