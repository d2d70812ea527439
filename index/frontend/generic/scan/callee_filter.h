// Decides from its name alone whether a callee may take part in a message.
#pragma once

#include "index/rules/level_inference.h"
#include "index/rules/rule.h"

#include <bitset>

namespace tracelsp::generic {

/// The kinds of the rules that have one name.
struct RuleKinds {
  bool isOutput = false;
  bool isFreeOutput = false; ///< An output rule that is not for the methods of any receiver.
  bool isValue = false;
  bool isLogger = false;
  bool joinsArguments = false; ///< Without a separator.
};

class CalleeFilter {
public:
  explicit CalleeFilter(const RulesByName &rules);

  /// Returns false for nearly all names without a rule, and reads only two bytes of `name`.
  bool mayHaveRule(std::string_view name) const { return nameFilter_[getFilterIndex(name)]; }
  RuleKinds findRuleKinds(std::string_view name) const {
    return mayHaveRule(name) ? kindsByName_.lookup(name) : RuleKinds();
  }
  /// Returns `inferNameHint(name)` from a cache.
  const NameHint &getHint(std::string_view name);
  /// Returns true if the words of `name` suggest that it logs or prints.
  bool hasOutputName(std::string_view name);

private:
  static constexpr size_t filterSize = 1 << 14;

  static size_t getFilterIndex(std::string_view name) {
    return name.empty()
               ? 0
               : ((name.size() * 4099) + (size_t{static_cast<uint8_t>(name.front())} * 127) +
                  static_cast<uint8_t>(name.back())) %
                     filterSize;
  }

  std::bitset<filterSize> nameFilter_;
  llvm::StringMap<RuleKinds> kindsByName_;
  llvm::StringMap<NameHint> hints_;
};

/// Returns true if `name`, the last word of a receiver, is usually that of a logger.
bool isLoggerName(std::string_view name);

} // namespace tracelsp::generic
