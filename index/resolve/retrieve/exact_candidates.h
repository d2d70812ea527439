// Retrieves the pattern lines that may match a log line, from its words alone.
#pragma once

#include "index/resolve/retrieve/duplicate_chain.h"

#include <array>
#include <string_view>
#include <vector>

namespace tracelsp::resolve {

/// A longer line provides most probes, and each pattern costs a pass over it.
inline constexpr size_t longLineBytes = 2048;

struct ExactCandidate {
  const KeyedLine *keyed = nullptr;
  const Layer *layer = nullptr;
  /// From the start of the key word's first occurrence to the end of its last.
  uint32_t keyBegin = 0;
  uint32_t keyEnd = 0;

  DuplicateChain getDuplicates() const { return {layer, keyed->message}; }
};

class ExactRetriever {
public:
  explicit ExactRetriever(const Snapshot &snapshot) : layers_(snapshot.getLayers()) {}

  /// Returns the pattern lines whose key word is in `text` at or after `from`, and whose probes
  /// `text` provides. Valid until the next call.
  std::span<const ExactCandidate> findCandidates(std::string_view text, size_t from);

  /// Returns true if the last `text` has `word`. Only for a text above `longLineBytes`.
  bool hasWord(const Word &word) const;

private:
  struct LineWord {
    uint64_t hash = 0;
    uint32_t begin = 0;
    uint32_t end = 0;
    WordContext context = 0; ///< The union over its occurrences.
  };
  struct KeyedList {
    std::span<const KeyedLine> lines;
    const Probe *firstProbes = nullptr;
    const LineWord *key = nullptr;
  };

  void readWords(std::string_view text, size_t from);
  void addProbe(Probe probe);
  bool hasProbe(Probe probe) const { return probeGenerations_[probe] == generation_; }
  size_t filterByFirstProbe(const KeyedList &list, size_t count);
  void addCandidates(const Layer &layer);

  std::span<const Layer> layers_;
  std::vector<ExactCandidate> candidates_;
  std::vector<LineWord> words_; ///< Without repeats.
  /// The line has the probes whose entry is `generation_`, which avoids clearing the array.
  std::array<uint8_t, probeCount> probeGenerations_ = {};
  uint8_t generation_ = 0;
  std::array<Probe, probeCount + 1> probes_ = {}; ///< The same probes as a list.
  size_t distinctProbeCount_ = 0;
  uint64_t wordBits_ = 0;
  std::vector<KeyedList> lists_;
  std::vector<std::pair<const KeyedLine *, const LineWord *>> passed_; ///< Never shrinks.
};

} // namespace tracelsp::resolve
