// A constant hash table from words to values. GCC compiles `llvm::StringSwitch::Cases` to a loop of
// `memcmp` calls, which is too slow for code that sees every token.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace tracelsp {

template <typename Value>
class KeywordMap {
public:
  struct Group {
    std::initializer_list<std::string_view> words; ///< None is empty.
    Value value;
  };

  /// `groups` must have fewer than `slotCount` words in total.
  consteval KeywordMap(std::initializer_list<Group> groups) {
    for (const Group &group : groups)
      for (const std::string_view word : group.words)
        slots_[findSlot(word)] = {word, group.value};
  }

  constexpr std::optional<Value> find(std::string_view word) const {
    return word.empty() ? std::nullopt : slots_[findSlot(word)].value;
  }

private:
  static constexpr size_t slotCount = 256;

  struct Slot {
    std::string_view word;
    std::optional<Value> value;
  };

  constexpr size_t findSlot(std::string_view word) const {
    size_t index = (word.size() * 41) + (static_cast<size_t>(word.front()) * 19) +
                   static_cast<uint8_t>(word.back());
    while (slots_[index % slotCount].value && slots_[index % slotCount].word != word)
      ++index;
    return index % slotCount;
  }

  std::array<Slot, slotCount> slots_ = {};
};

} // namespace tracelsp
