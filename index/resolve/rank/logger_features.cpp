#include "index/resolve/rank/logger_features.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp::resolve {
namespace {

using NameComponents = llvm::SmallVector<llvm::StringRef, 12>;

bool isNameByte(char byte) {
  return isIdentifierByte(byte) || byte == '-';
}

NameComponents splitQualifiedName(llvm::StringRef name) {
  NameComponents components;
  llvm::SplitString(name, components, ".:/$");
  return components;
}

/// Returns the components of the module that the file `path` defines, after those of its source
/// root.
NameComponents getModuleComponents(llvm::StringRef path) {
  NameComponents components = splitQualifiedName(path.rsplit('.').first);
  if (!components.empty() &&
      llvm::is_contained({"mod", "lib", "main", "__init__", "index"}, components.back()))
    components.pop_back();
  llvm::erase(components, "src");
  return components;
}

/// Loggers abbreviate the leading components, as in `o.a.zookeeper.Leader`.
bool isSameOrAbbreviated(llvm::StringRef printed, llvm::StringRef expected) {
  return hashName(printed) == hashName(expected.take_front(printed.size()));
}

/// Returns the number of trailing components of `expected` that the name ending with the word
/// `last` of `line` has, or 0 if it has a different one or continues with a submodule.
size_t countEqualComponents(llvm::StringRef line, TextSpan last,
                            std::span<const llvm::StringRef> expected) {
  // A method may follow a class, as in the format of `java.util.logging`.
  if (const llvm::StringRef after = line.substr(last.end);
      !isUpper(line[last.begin]) &&
      (after.starts_with("::") || (after.size() > 1 && after[0] == '.' && isNameByte(after[1]))))
    return 0;
  size_t count = 1;
  for (llvm::StringRef before = line.take_front(last.begin); count < expected.size(); ++count) {
    const bool isQualified =
        before.consume_back("::") || before.consume_back(".") || before.consume_back("/");
    if (!isQualified && !before.consume_back(":") && !before.consume_back("$"))
      break;
    const llvm::StringRef word = before.substr(skipBackWhile(before, before.size(), isNameByte));
    before = before.drop_back(word.size());
    if (word.empty() || !isSameOrAbbreviated(word, expected[expected.size() - 1 - count]))
      // The first component is a crate or a package, whose directory may have another name.
      return isQualified && !before.empty() && isOneOf(before.back(), ".:/") ? 0 : count;
  }
  return count;
}

/// Returns true if `prefix` has a name like `a.b.c` or `a::b`.
bool hasQualifiedName(llvm::StringRef prefix, llvm::StringRef separator) {
  const size_t minSeparatorCount = separator.size() == 1 ? 2 : 1;
  size_t separatorCount = 0;
  for (size_t offset = 0; offset < prefix.size();) {
    const size_t end = skipWhile(prefix, offset, isIdentifierByte);
    const bool isName = end > offset && !isDigit(prefix[offset]);
    if (isName && separatorCount >= minSeparatorCount)
      return true;
    const bool continues = isName && prefix.substr(end).starts_with(separator);
    separatorCount = continues ? separatorCount + 1 : 0;
    offset = end + (continues ? separator.size() : 1);
  }
  return false;
}

class LoggerNameMatcher {
public:
  LoggerNameMatcher(const TextAnalysis &analysis, const LineMatch &match)
      : analysis_(analysis), printed_(analysis.decoded.toLineSpan(match.enclosure)) {}

  /// Returns the most trailing components of `expected` that a name outside the message has.
  size_t countComponents(std::span<const llvm::StringRef> expected) const {
    const NameHash hash = expected.empty() ? 0 : hashName(expected.back());
    size_t best = 0;
    if (analysis_.references.mayContain(hash))
      for (const SourceReference &reference : analysis_.references.getAll())
        if (reference.hash == hash && !reference.isFile && isOutsideMessage(reference.span))
          best = std::max(best, countEqualComponents(analysis_.line, reference.span, expected));
    return best;
  }

  /// Returns true if the log prefix has a name that is spelled like `category`.
  bool hasSimilarName(llvm::StringRef category) const {
    const llvm::StringRef separator = category.contains("::") ? "::" : ".";
    const size_t begin = analysis_.decoded.toLineOffset(analysis_.decoded.contentBegin);
    return category.contains(separator) &&
           hasQualifiedName(llvm::StringRef(analysis_.line).slice(begin, printed_.begin),
                            separator);
  }

private:
  /// A name after the text is a printed value, unless it is in another field of a record.
  bool isOutsideMessage(TextSpan span) const {
    return span.end <= printed_.begin || span.begin >= analysis_.decoded.getLineSpan().end;
  }

  const TextAnalysis &analysis_;
  TextSpan printed_;
};

} // namespace

void addLoggerFeatures(const Weights &weights, TextAnalysis &analysis) {
  for (Candidate &candidate : analysis.candidates) {
    const Statement &statement = *candidate.statement;
    if (!statement.isInModule || statement.isStored())
      continue;
    const LoggerNameMatcher matcher(analysis, analysis.getMatch(candidate));
    const NameComponents category = splitQualifiedName(statement.message.getCategory());
    const size_t equalCount = matcher.countComponents(category);
    if (equalCount > 1 || (equalCount == 1 && category.size() == 1))
      candidate.score.add(weights, Weight::LoggerName);
    else if (matcher.countComponents(getModuleComponents(statement.message.getPath())) > 1)
      candidate.score.add(weights, Weight::LoggerModule);
    else if (equalCount == 0 && matcher.hasSimilarName(statement.message.getCategory()))
      candidate.score.add(weights, Weight::OtherLogger);
  }
}

} // namespace tracelsp::resolve
