#include "index/frontend/generic/extract/whitespace.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <optional>

namespace tracelsp::generic {
namespace {

constexpr size_t maxPaddingWidth = 128;

struct Padding {
  size_t width = 0;
  bool isRightAligned = false;
};

std::optional<Padding> parsePadding(llvm::StringRef spec) {
  Padding padding;
  if (spec.consume_front("%")) {
    padding.isRightAligned = !spec.consume_front("-");
    if (!spec.consume_back("s") && !spec.consume_back("v"))
      return std::nullopt;
  } else {
    spec = spec.split(':').second.rtrim('}');
    padding.isRightAligned = spec.consume_front(">");
    spec.consume_front("<");
  }
  if (spec.starts_with('0') || spec.getAsInteger(10, padding.width) ||
      padding.width > maxPaddingWidth)
    return std::nullopt;
  return padding;
}

/// Removes the indentation that all lines of `text` share, apart from the blank ones.
std::string removeCommonIndent(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> lines;
  text.split(lines, '\n');
  size_t indent = llvm::StringRef::npos;
  for (const llvm::StringRef line : lines)
    indent = std::min(indent, line.find_first_not_of(" \t"));
  for (llvm::StringRef &line : lines)
    line = line.substr(line.ltrim(" \t").empty() ? line.size() : indent);
  return llvm::join(lines, "\n");
}

} // namespace

bool hasOnlyWidth(std::string_view spec) {
  return parsePadding(spec).has_value();
}

void padToWidth(std::string_view spec, std::string &text) {
  const Padding padding = parsePadding(spec).value_or(Padding());
  const size_t characterCount =
      std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
  text.insert(padding.isRightAligned ? 0 : text.size(),
              padding.width - std::min(padding.width, characterCount), ' ');
}

void removeWhitespace(std::string_view callee, std::string &pattern) {
  if (llvm::is_contained({"dedent", "stripIndent", "indoc!", "formatdoc!"}, callee))
    pattern = removeCommonIndent(pattern);
  if (callee.ends_with("doc!") && pattern.starts_with('\n'))
    pattern.erase(0, 1);
  if (callee == "strip" || callee == "trim")
    pattern = llvm::StringRef(pattern).trim(" \t\n").str();
}

} // namespace tracelsp::generic
