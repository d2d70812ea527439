#include "index/query/query_matcher.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <re2/filtered_re2.h>
#include <re2/re2.h>

namespace tracelsp {
namespace {

/// With more atoms than this, the index lookups cost more than they save.
constexpr size_t maxAtomCount = 64;

/// Upper-case letters in `\S`, `\x1B`, `\p{Greek}` and `(?P<Name>` are syntax, not literal text.
bool hasUpperCaseLiteral(std::string_view regex) {
  static const RE2 syntax(R"(\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\.|\(\?P<\w+>|\(\?[a-zU-]+)");
  std::string text(regex);
  RE2::GlobalReplace(&text, syntax, "");
  return hasUpperCaseLetter(text);
}

/// Returns true if `regex` has a newline, or an escape for one.
bool namesNewline(std::string_view regex) {
  static const RE2 newline(R"(\n|(?:^|[^\\])(?:\\\\)*\\(?:n|x0[aA]|x\{0*[aA]\}|012))");
  return RE2::PartialMatch({regex.data(), regex.size()}, newline);
}

class RegexMatcher final : public QueryMatcher {
public:
  RegexMatcher(const std::string &regex, const RE2::Options &options)
      : seesFinalNewline_(namesNewline(regex)) {
    int id = 0;
    filter_.Add(regex, options, &id);
    filter_.Compile(&atoms_);
    for (std::string &atom : atoms_)
      atom = foldCase(atom);
  }

  /// RE2 reduces the regex to a Boolean formula over literal atoms, but only exposes whether a
  /// given set of atoms satisfies it.
  SearchCandidates findCandidates(const Segment &segment) const override {
    if (atoms_.size() > maxAtomCount || mayMatchWith({}))
      return {llvm::BitVector(segment.getSummaries().size(), true)};
    const auto atomIndices = llvm::seq(0, static_cast<int>(atoms_.size()));
    std::vector<std::string> requiredAtoms;
    for (const int index : atomIndices) {
      std::vector<int> otherIndices(atomIndices.begin(), atomIndices.end());
      std::erase(otherIndices, index);
      if (!mayMatchWith(otherIndices))
        requiredAtoms.push_back(atoms_[index]);
    }
    if (!requiredAtoms.empty())
      return {findCandidatesWithAll(segment, requiredAtoms).possible};
    llvm::BitVector candidates(segment.getSummaries().size());
    for (const std::string &atom : atoms_)
      candidates |= findCandidatesWithAll(segment, {&atom, 1}).possible;
    return {candidates};
  }

  std::optional<MatchQuality> matchPattern(std::string_view pattern) const override {
    // Otherwise `[^.]$` and `^$` would match at the end of every message.
    if (!seesFinalNewline_ && pattern.ends_with('\n'))
      pattern.remove_suffix(1);
    // RE2 matches no invalid UTF-8 byte, not even with `.*`.
    std::string repaired;
    if (!llvm::json::isUTF8(pattern))
      pattern = repaired = llvm::json::fixUTF8(pattern);
    if (RE2::PartialMatch({pattern.data(), pattern.size()}, filter_.GetRE2(0)))
      return MatchQuality::WholePhrase;
    return std::nullopt;
  }

private:
  bool mayMatchWith(const std::vector<int> &atomIndices) const {
    std::vector<int> expressions;
    filter_.AllPotentials(atomIndices, &expressions);
    return !expressions.empty();
  }

  bool seesFinalNewline_;
  re2::FilteredRE2 filter_{/*min_atom_len=*/2};
  std::vector<std::string> atoms_; ///< Case-folded.
};

} // namespace

Result<std::unique_ptr<QueryMatcher>> makeRegexMatcher(std::string_view regex) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(hasUpperCaseLiteral(regex));
  const std::string multilineRegex = "(?m)" + std::string(regex);
  // Parse the original first, so that an error quotes only what the user typed.
  for (const std::string &form : {std::string(regex), multilineRegex})
    if (const RE2 parsed(form, options); !parsed.ok())
      return makeError("bad regular expression: " + parsed.error());
  return std::make_unique<RegexMatcher>(multilineRegex, options);
}

} // namespace tracelsp
