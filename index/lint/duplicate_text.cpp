// `duplicate-text`: statements with the same text and category, which a log cannot tell apart.
#include "index/lint/checks.h"
#include "index/query/search.h"
#include "index/rules/level_inference.h"

#include <algorithm>
#include <format>

namespace tracelsp {
namespace {

/// Returns true if `message` prints a line of its own, outside tests.
bool printsWholeLine(const Message &message) {
  return message.isOutputCall() && !message.isData() && message.getLocale().empty() &&
         message.getFlow() != LineFlow::Continues &&
         (isLogLevel(message.getLevel()) ||
          (message.getFlow() != LineFlow::Stored && message.getPattern().ends_with('\n'))) &&
         !isTestPath(message.getPath());
}

/// Returns the statements that print as `message` does, itself included, in source order.
std::span<const Message> findDuplicateGroup(LintContext &context, const Message &message) {
  auto &groups = context.duplicateGroups;
  const auto getKey = [](const Message &member) {
    return std::pair<llvm::StringRef, llvm::StringRef>(member.getPattern(), member.getCategory());
  };
  if (const auto group = groups.find(getKey(message)); group != groups.end())
    return group->second;
  std::vector<Message> members = findDuplicates(context.snapshot, message);
  if (members.empty())
    return {};
  members.push_back(message);
  std::ranges::stable_sort(members, isBeforeInSource);
  for (const Message &member : members)
    if (printsWholeLine(member))
      groups[getKey(member)].push_back(member);
  return groups[getKey(message)];
}

} // namespace

void checkDuplicateText(LintContext &context, const IndexedFile &file,
                        std::vector<LintReport> &reports) {
  for (size_t index = 0; index < file.getMessages().size(); ++index) {
    const Message message(file, index);
    if (!printsWholeLine(message) || !isNaturalLanguage(message.getPattern()))
      continue;
    const std::span<const Message> group = findDuplicateGroup(context, message);
    if (group.size() < 2)
      continue;
    const Message &other = group[group.front() == message ? 1 : 0];
    reports.push_back(
        {LintCheck::DuplicateText, message,
         std::format("the same text is printed at {}:{}{}", other.getPath(), other.getLine(),
                     group.size() > 2 ? std::format(" and {} more", group.size() - 2) : "")});
  }
}

} // namespace tracelsp
