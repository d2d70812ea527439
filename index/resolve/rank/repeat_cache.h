// Remembers results for the inputs that a log repeats.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace tracelsp::resolve {

/// Returns the hash of the sequence that `hash` stands for, followed by `value`.
constexpr uint64_t extendHash(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 29);
}

/// Maps 64-bit hashes to values of at most `maxBytes` together. Beyond an eighth of that it admits
/// only keys that recur, so a log that does not repeat pays little for it.
template <typename Value>
class RepeatCache {
public:
  explicit RepeatCache(size_t maxBytes) : maxBytes_(maxBytes) {}

  /// The result is valid until the next call of another function.
  const Value *find(uint64_t key) const {
    const auto entry = values_.find(toMapKey(key));
    return entry == values_.end() ? nullptr : &entry->second;
  }

  /// Records a miss of `key`, and returns true if its value is worth inserting.
  bool admit(uint64_t key) {
    if (byteCount_ < maxBytes_ / 8)
      return true;
    missedTags_.resize(size_t{1} << 16);
    const auto tag = static_cast<uint16_t>(key >> 48);
    if (std::exchange(missedTags_[key % missedTags_.size()], tag) != tag)
      return false;
    // Emptying a full cache at once would give no hit in a cycle that is a little too long for it.
    if (byteCount_ >= maxBytes_ && ++rejectedCount_ > 4 * size_t{values_.size()})
      clear();
    return byteCount_ < maxBytes_;
  }

  /// `byteCount` is the memory that `value` owns.
  void insert(uint64_t key, Value value, size_t byteCount) {
    byteCount_ += byteCount + 2 * sizeof(std::pair<uint64_t, Value>);
    values_[toMapKey(key)] = std::move(value);
  }

  void clear() {
    values_.clear();
    byteCount_ = rejectedCount_ = 0;
  }

private:
  /// `DenseMap` reserves the two largest keys.
  static uint64_t toMapKey(uint64_t key) { return key >> 1; }

  size_t maxBytes_;
  size_t byteCount_ = 0;
  size_t rejectedCount_ = 0;
  llvm::DenseMap<uint64_t, Value> values_;
  std::vector<uint16_t> missedTags_; ///< Direct-mapped.
};

} // namespace tracelsp::resolve
