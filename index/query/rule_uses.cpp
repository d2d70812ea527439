#include "index/query/rule_uses.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <tuple>

namespace tracelsp {
namespace {

struct RuleCounter {
  RuleUse use;
  std::bitset<levelCount> levels;
};

/// Keyed by name and origin.
using RuleCounterMap = std::map<std::pair<std::string_view, std::string>, RuleCounter>;

void countMessages(const IndexedFile &file, std::string_view name, RuleCounterMap &counters) {
  // Messages of one style share their callee and origin, so they need one map lookup.
  std::vector<RuleCounter *> counterByStyle(
      file.extracted.getArray<StyleRecord>(ExtractedStyles).size());
  Position recognizedEnd;
  for (size_t index = 0; index < file.getMessages().size(); ++index) {
    const Message message(file, index);
    if (name.empty() ? message.getOrigin().empty() : message.getCallee() != name)
      continue;
    // Other literals inside a recognized call are its arguments, not unrecognized formats.
    if (!message.getOrigin().empty())
      recognizedEnd = std::max(recognizedEnd, message.getRange().end);
    else if (message.getRange().start < recognizedEnd)
      continue;
    RuleCounter *&counter = counterByStyle[message.getRecord().style];
    if (counter == nullptr)
      counter = &counters[{message.getCallee(), message.getOrigin().toString()}];
    counter->levels.set(static_cast<size_t>(message.getLevel()));
    if (counter->use.messageCount++ == 0)
      counter->use.firstMessage = message;
  }
}

std::string formatLevels(std::bitset<levelCount> levels) {
  std::string description;
  for (unsigned level = 0; level < levelCount; ++level)
    if (levels[level])
      description.append(description.empty() ? "level " : ", ")
          .append(getLevelName(static_cast<Level>(level)));
  return description;
}

} // namespace

std::vector<RuleUse> collectRuleUses(const Snapshot &snapshot, const RuleSet &rules,
                                     std::string_view name) {
  const std::vector<RuleSummary> configured = summarizeRules(rules);
  RuleCounterMap counters;
  for (const RuleSummary &rule : configured) {
    if (!name.empty() && rule.name != name)
      continue;
    std::string &description = counters[{rule.name, rule.origin}].use.rule.description;
    description += (description.empty() ? "" : "; or ") + rule.description;
  }
  for (const IndexedFile *file : snapshot.getFiles())
    countMessages(*file, name, counters);

  std::vector<RuleUse> uses;
  for (auto &[key, counter] : counters) {
    RuleSummary &rule = uses.emplace_back(std::move(counter.use)).rule;
    std::tie(rule.name, rule.origin) = key;
    if (rule.description.empty())
      rule.description = formatLevels(counter.levels);
  }
  std::ranges::stable_sort(uses, std::greater(), &RuleUse::messageCount);
  return uses;
}

} // namespace tracelsp
