#include "index/resolve/location/name_matching.h"

#include "index/support/string_search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace tracelsp::resolve {
namespace {

using WordList = llvm::SmallVector<llvm::StringRef, 16>;

WordList splitAtAny(llvm::StringRef text, llvm::StringRef delimiters) {
  WordList words;
  llvm::SplitString(text, words, delimiters);
  return words;
}

/// Returns `foo` for `/lib/libfoo.so.1`, `foo-19` and `foo.exe`.
llvm::StringRef getModuleStem(std::string_view module) {
  llvm::StringRef stem = llvm::StringRef(getFileName(module)).split('.').first;
  stem.consume_front("lib");
  return stem.rtrim("-0123456789").size() < stem.rtrim("0123456789").size()
             ? stem.rtrim("-0123456789")
             : stem;
}

} // namespace

PathAgreement comparePaths(std::string_view printedPath, std::string_view treePath) {
  WordList printed;
  for (const llvm::StringRef component : splitAtAny(printedPath, "/\\"))
    if (component == ".." && !printed.empty())
      printed.pop_back();
    else if (component != "." && component != "..")
      printed.push_back(component);
  const WordList tree = splitAtAny(treePath, "/");
  const size_t count =
      std::ranges::mismatch(std::views::reverse(printed), std::views::reverse(tree)).in1 -
      printed.rbegin();
  // Distributions map their source root to `.`, so the C library's `./stdlib/abort.c` is not an
  // `abort.c` at the top of this tree.
  const bool hasArbitraryPrefix = count > 1 || !printedPath.starts_with("./");
  const bool isPrintedSuffix = count == printed.size() && !printedPath.starts_with('/');
  return {count, count > 0 && (isPrintedSuffix || (count == tree.size() && hasArbitraryPrefix)),
          count == printed.size() && count == tree.size()};
}

NameAgreement compareNames(const FunctionName &printed, const FunctionName &defined) {
  const std::vector<std::string> &left = printed.components;
  const std::vector<std::string> &right = defined.components;
  if (left.empty() || right.empty() || left.back() != right.back())
    return NameAgreement::Different;
  if (left.size() == 1 || right.size() == 1)
    return left.size() == right.size() ? NameAgreement::Equal : NameAgreement::Unqualified;
  // The defined components must be a subsequence of the printed ones.
  auto next = left.begin();
  for (const std::string &component : right) {
    next = std::find(next, left.end(), component);
    if (next++ == left.end())
      return NameAgreement::Different;
  }
  const bool hasSameScope = left.end()[-2] == right.end()[-2];
  const bool isOtherStandardLibrary = left.front() == "std" && right.front() != "std";
  return hasSameScope && !isOtherStandardLibrary ? NameAgreement::Equal
                                                 : NameAgreement::Unqualified;
}

size_t compareParameters(const FunctionName &printed, const FunctionName &defined) {
  if (!printed.parameters || !defined.parameters)
    return 0;
  constexpr llvm::StringRef punctuation = " \t\r\n,:&*<>()[]=";
  constexpr size_t equalCountScore = 1000;
  const WordList printedWords = splitAtAny(*printed.parameters, punctuation);
  const size_t sharedWordCount = std::ranges::count_if(
      splitAtAny(*defined.parameters, punctuation), [&](llvm::StringRef word) {
        return word != "const" && std::ranges::contains(printedWords, word);
      });
  const bool hasEqualCount =
      countParameters(*printed.parameters) == countParameters(*defined.parameters);
  return sharedWordCount + (hasEqualCount ? equalCountScore : 0);
}

bool isDistinctiveName(const FunctionName &name) {
  if (name.components.size() != 1)
    return !name.components.empty();
  const llvm::StringRef word = llvm::StringRef(name.components.front()).trim('_');
  return word.contains('_') || llvm::any_of(word.substr(1), llvm::isUpper);
}

bool isRuntimeLibrary(std::string_view module) {
  static constexpr auto stems = std::to_array<llvm::StringRef>(
      {"c", "m", "dl", "rt", "pthread", "gcc_s", "stdc++", "c++", "c++abi", "unwind", "asan",
       "lsan", "tsan", "ubsan", "hwasan", "clang_rt", "dyld"});
  const llvm::StringRef name = getFileName(module);
  return (name.starts_with("lib") && std::ranges::contains(stems, getModuleStem(module))) ||
         name.starts_with("ld-") || name.starts_with("vgpreload_") ||
         name.starts_with("libsystem_");
}

bool isSystemLibrary(std::string_view module) {
  return (module.starts_with("/lib") || module.starts_with("/usr/lib")) &&
         getFileName(module).contains(".so");
}

bool isNamedAfterModule(std::string_view treePath, std::string_view module) {
  const llvm::StringRef stem = getModuleStem(module);
  return !stem.empty() && llvm::any_of(splitAtAny(treePath, "/"), [&](llvm::StringRef component) {
    return getModuleStem(component).equals_insensitive(stem);
  });
}

} // namespace tracelsp::resolve
