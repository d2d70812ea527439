#include "index/resolve/decode/source_references.h"

#include "index/frontend/frontend_registry.h"
#include "index/resolve/decode/log_prefix.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace tracelsp::resolve {

namespace {

bool isAssertionWord(llvm::StringRef word, llvm::StringRef rest) {
  if (word.size() >= 6 && word.size() <= 24 && (word.contains("ssert") || word.contains("ASSERT")))
    return true;
  return word == "BUG" || word.equals_insensitive("unreachable") || word.starts_with("CHECK") ||
         word.starts_with("VERIFY") ||
         (word.equals_insensitive("check") && rest.starts_with(" failed"));
}

} // namespace

NameHash hashName(std::string_view name) {
  NameHash hash = 0;
  for (const char byte : name)
    hash = hash * 131 + ((byte == '-' ? '_' : byte) | 0x20);
  return hash;
}

void SourceReferences::parse(std::string_view line) {
  constexpr size_t maxParsedBytes = 2048;
  references_.clear();
  filter_ = 0;
  hasAssertionWord_ = hasFile_ = hasLevel_ = false;
  line = line.substr(0, maxParsedBytes);
  for (size_t offset = 0; offset < line.size();) {
    if (line[offset] == '\x1b') {
      offset += getEscapeSequenceSize(line.substr(offset));
      continue;
    }
    const size_t end =
        skipWhile(line, offset, [](char byte) { return isIdentifierByte(byte) || byte == '-'; });
    if (end > offset + 1 && std::ranges::any_of(TextSpan(offset, end).in(line), isAsciiLetter))
      addReference(line, {offset, end});
    offset = std::max(end, offset + 1);
  }
}

void SourceReferences::addReference(std::string_view line, TextSpan span) {
  const std::string_view name = span.in(line);
  SourceReference reference{.hash = hashName(name), .span = span, .level = parseLevelWord(name)};
  llvm::StringRef rest = line.substr(span.end);
  const auto isCamelCaseJoint = [](char left, char right) { return left >= 'a' && isUpper(right); };
  reference.isIdentifier = name.contains('_') || rest.starts_with("()") ||
                           std::ranges::adjacent_find(name, isCamelCaseJoint) != name.end();
  if (rest.starts_with(".")) {
    const size_t end = skipWhile(line, span.end + 1, isAsciiLetter);
    reference.isFile = isSourcePath(TextSpan(span.begin, end).in(line));
    rest = llvm::StringRef(line.substr(end)).ltrim(":(,\" ");
    rest.consume_front("line");
    if (reference.isFile && rest.ltrim(":=\" ").consumeInteger(10, reference.line))
      reference.line = 0;
  }
  filter_ |= uint64_t{1} << (reference.hash % 64);
  hasAssertionWord_ |= isAssertionWord(name, line.substr(span.end));
  hasFile_ |= reference.isFile;
  hasLevel_ |= reference.level.has_value();
  references_.push_back(reference);
}

} // namespace tracelsp::resolve
