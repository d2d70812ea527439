// Chooses the key words under which the inverted index lists one line of a pattern.
#pragma once

#include "index/store/probes.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <span>

namespace tracelsp {

struct CountedWord {
  uint64_t hash = 0;
  uint32_t count = 0; ///< The number of messages that contain the word.
};

/// Calls `addKey(wordIndex, keyedLine)` so that every output of `line` contains one of the chosen
/// words: the rarest that is always printed whole or, if there is none, one for each choice.
/// `words` are the words of `line`, in order.
void chooseKeys(std::string_view line, std::span<const CountedWord> words,
                llvm::function_ref<void(size_t, KeyedLine)> addKey);

} // namespace tracelsp
