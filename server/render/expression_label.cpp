#include "server/render/expression_label.h"

#include "server/render/escaping.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <optional>

namespace tracelsp {
namespace {

constexpr size_t maxExpressionLabelBytes = 40;

/// Calls `visit(offset)` for each byte of `code` outside literals and brackets, and for the
/// outermost brackets themselves.
template <typename Visit>
void forEachTopLevelByte(std::string_view code, Visit &&visit) {
  size_t depth = 0;
  char quote = 0;
  for (size_t offset = 0; offset < code.size(); ++offset) {
    const char byte = code[offset];
    if (quote != 0) {
      offset += byte == '\\' ? 1 : 0;
      quote = byte == quote ? '\0' : quote;
    } else if (byte == '"' || (byte == '\'' && (offset == 0 || !llvm::isDigit(code[offset - 1])))) {
      quote = byte;
    } else {
      depth -= depth > 0 && (byte == ')' || byte == ']' || byte == '}') ? 1 : 0;
      if (depth == 0)
        visit(offset);
      depth += byte == '(' || byte == '[' || byte == '{' ? 1 : 0;
    }
  }
}

/// Returns the offsets at which `forEachTopLevelByte` visits one of `bytes`.
llvm::SmallVector<size_t, 4> findTopLevelBytes(std::string_view code, std::string_view bytes) {
  llvm::SmallVector<size_t, 4> offsets;
  forEachTopLevelByte(code, [&](size_t offset) {
    if (bytes.contains(code[offset]))
      offsets.push_back(offset);
  });
  return offsets;
}

/// Returns `Name` if all of `expression` is a call `callee("Name", value)`.
std::optional<std::string_view> findArgumentName(llvm::StringRef expression) {
  const auto isNameByte = [](char byte) { return llvm::isAlnum(byte) || byte == '_'; };
  const llvm::StringRef callee =
      expression.take_while([&](char byte) { return isNameByte(byte) || byte == ':'; });
  llvm::StringRef arguments = expression.drop_front(callee.size());
  // A comparison such as `strcmp("on", value)` has the same shape.
  if (!arguments.starts_with("(\"") || callee.empty() || callee.contains_insensitive("cmp") ||
      findTopLevelBytes(arguments, ")") != llvm::SmallVector<size_t, 4>{arguments.size() - 1})
    return std::nullopt;
  arguments = arguments.drop_front().drop_back();
  const llvm::StringRef name = arguments.drop_front().take_while(isNameByte);
  if (name.empty() || !arguments.drop_front(1 + name.size()).starts_with("\",") ||
      findTopLevelBytes(arguments, ",").size() != 1)
    return std::nullopt;
  return name;
}

/// Replaces the contents of the longest outermost parentheses of `code` with an ellipsis. Returns
/// false if that would not shorten it.
bool elideLongestArguments(std::string &code) {
  constexpr std::string_view ellipsis = "…";
  const auto offsets = findTopLevelBytes(code, "()");
  size_t start = 0;
  size_t size = 0;
  for (size_t index = 0; index + 1 < offsets.size(); index += 2) {
    const bool isCall = offsets[index] > 0 && code[offsets[index] - 1] != ' ';
    if (isCall && offsets[index + 1] - offsets[index] - 1 > size) {
      start = offsets[index] + 1;
      size = offsets[index + 1] - start;
    }
  }
  if (size <= ellipsis.size())
    return false;
  code.replace(start, size, ellipsis);
  return true;
}

} // namespace

std::string formatExpressionLabel(std::string_view expression) {
  if (const std::optional<std::string_view> name = findArgumentName(expression))
    return std::string(*name);
  if (expression.size() <= maxExpressionLabelBytes)
    return escapeText(expression);

  if (findTopLevelBytes(expression, "()") == llvm::SmallVector<size_t, 4>{0, expression.size() - 1})
    expression = expression.substr(1, expression.size() - 2);
  const auto questionMarks = findTopLevelBytes(expression, "?");
  std::string label(llvm::StringRef(expression)
                        .take_front(questionMarks.empty() ? SIZE_MAX : questionMarks[0])
                        .rtrim());
  // More passes cannot help: each leaves at least `(…)`, and they would make the cost quadratic.
  for (size_t pass = 0; pass < maxExpressionLabelBytes / 5; ++pass)
    if (label.size() <= maxExpressionLabelBytes || !elideLongestArguments(label))
      break;
  return escapeText(truncateText(label, maxExpressionLabelBytes)) +
         (questionMarks.empty() ? "" : " ? …");
}

} // namespace tracelsp
