#include "index/frontend/key_syntax.h"

#include <llvm/ADT/StringExtras.h>

#include <bit>

namespace tracelsp {
namespace {

struct CalleeWord {
  std::string_view text;
  bool CalleeWords::*flag;
  bool needsUpperCase = false;
};

constexpr auto calleeWordTable = std::to_array<CalleeWord>({
    {"diag", &CalleeWords::isReporting},          {"err", &CalleeWords::isReporting},
    {"error", &CalleeWords::isReporting},         {"fail", &CalleeWords::isReporting},
    {"fatal", &CalleeWords::isReporting},         {"log", &CalleeWords::isReporting},
    {"panic", &CalleeWords::isReporting},         {"raise", &CalleeWords::isReporting},
    {"report", &CalleeWords::isReporting},        {"throw", &CalleeWords::isReporting},
    {"warn", &CalleeWords::isReporting},          {"debug", &CalleeWords::isMessage},
    {"message", &CalleeWords::isMessage},         {"msg", &CalleeWords::isMessage},
    {"printf", &CalleeWords::isMessage},          {"assert", &CalleeWords::isAssertion},
    {"unreachable", &CalleeWords::isAssertion},   {"bug", &CalleeWords::isAssertion, true},
    {"check", &CalleeWords::isAssertion, true},   {"verify", &CalleeWords::isAssertion, true},
    {"warn_on", &CalleeWords::isAssertion, true},
});

/// Bit `n` of element `[position][letter]` is set if word `n` has that letter at that position.
constexpr auto calleeWordMasks = [] {
  std::array<std::array<uint32_t, 32>, 3> masks = {};
  for (size_t index = 0; index < calleeWordTable.size(); ++index)
    for (size_t position = 0; position < masks.size(); ++position)
      masks[position][calleeWordTable[index].text[position] & 31] |= 1U << index;
  return masks;
}();

/// Returns true if a word of `name` starts at `offset`, or if the last one ends there.
bool isNameWordBoundary(std::string_view name, size_t offset) {
  const char previous = getByteAt(name, offset - 1);
  const char next = getByteAt(name, offset);
  return !llvm::isAlpha(previous) || !llvm::isAlpha(next) ||
         (llvm::isUpper(next) &&
          (llvm::isLower(previous) || llvm::isLower(getByteAt(name, offset + 1))));
}

} // namespace

CalleeWords findCalleeWords(std::string_view name) {
  CalleeWords words;
  for (size_t offset = 0; offset + 2 < name.size(); ++offset) {
    uint32_t candidates = calleeWordMasks[0][name[offset] & 31] &
                          calleeWordMasks[1][name[offset + 1] & 31] &
                          calleeWordMasks[2][name[offset + 2] & 31];
    for (; candidates != 0; candidates &= candidates - 1) {
      const CalleeWord &word = calleeWordTable[std::countr_zero(candidates)];
      // One boundary suffices for `syslog` and `errno`, and excludes `interrupt`.
      if (llvm::StringRef(name).substr(offset).starts_with_insensitive(word.text) &&
          (isNameWordBoundary(name, offset) ||
           isNameWordBoundary(name, offset + word.text.size())) &&
          (!word.needsUpperCase || isUpperCaseName(name)))
        words.*word.flag = true;
    }
  }
  return words;
}

} // namespace tracelsp
