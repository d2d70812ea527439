#include "index/frontend/generic/scan/callee_filter.h"

#include <llvm/ADT/StringRef.h>

namespace tracelsp::generic {

CalleeFilter::CalleeFilter(const RulesByName &rules) {
  for (const auto &entry : rules) {
    nameFilter_.set(getFilterIndex(entry.first()));
    RuleKinds &kinds = kindsByName_[entry.first()];
    for (const NamedRule &named : entry.second) {
      const bool isOutput = named.rule->kind == RuleKind::Call;
      kinds.isOutput |= isOutput;
      kinds.isFreeOutput |=
          isOutput && (!named.isMember || named.rule->origin.kind == OriginKind::Configuration);
      kinds.isValue |= named.rule->kind == RuleKind::Value;
      kinds.joinsArguments |= named.rule->dialect == Dialect::Joined && !named.rule->isSpaced;
      kinds.isLogger |= named.rule->kind == RuleKind::Logger || named.rule->kind == RuleKind::Field;
    }
  }
}

const NameHint &CalleeFilter::getHint(std::string_view name) {
  const auto [entry, isNew] = hints_.try_emplace(name);
  if (isNew)
    entry->second = inferNameHint(name);
  return entry->second;
}

bool CalleeFilter::hasOutputName(std::string_view name) {
  const NameHint &hint = getHint(name);
  return hint.level || hint.isLogger || hint.isPrinter || hint.isReporter;
}

bool isLoggerName(std::string_view name) {
  const llvm::StringRef word = llvm::StringRef(name).trim('_');
  return word == "lg" || word == "l" || word.contains_insensitive("logg") ||
         word.ends_with_insensitive("logrus") ||
         (word.ends_with_insensitive("log") && !word.ends_with_insensitive("alog"));
}

} // namespace tracelsp::generic
