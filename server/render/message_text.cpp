#include "server/render/message_text.h"

#include "index/log/hit_counts.h"
#include "server/render/escaping.h"
#include "server/render/expression_label.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace tracelsp {
namespace {

constexpr size_t maxLabelValueBytes = 80;

void appendPlaceholder(std::string &out, const Part &placeholder) {
  out += '{';
  if (placeholder.oneOf.empty())
    out += formatExpressionLabel(placeholder.text.empty() ? placeholder.spec : placeholder.text);
  for (const std::string_view &choice : placeholder.oneOf) {
    if (&choice != placeholder.oneOf.data())
      out += '|';
    appendEscapedText(out, choice);
  }
  out += '}';
}

} // namespace

void appendMessageLabel(std::string &out, const Message &message) {
  for (const Part &part : message.getParts()) {
    if (part.isPlaceholder)
      appendPlaceholder(out, part);
    else
      appendEscapedText(out, part.text);
  }
}

std::string formatMessageLabel(const Message &message) {
  std::string label;
  appendMessageLabel(label, message);
  return label;
}

std::vector<std::string> formatMessageLines(const Message &message) {
  std::vector<std::string> lines(1);
  for (const Part &part : message.getParts()) {
    if (part.isPlaceholder) {
      appendPlaceholder(lines.back(), part);
      continue;
    }
    for (const llvm::StringRef line : llvm::split(part.text, '\n')) {
      appendEscapedText(lines.back(), line, TabHandling::Keep);
      lines.emplace_back();
    }
    lines.pop_back();
  }
  const auto isVisible = [](llvm::StringRef line) { return !line.trim().empty(); };
  lines.erase(std::find_if(lines.rbegin(), lines.rend(), isVisible).base(), lines.end());
  lines.erase(lines.begin(), std::find_if(lines.begin(), lines.end(), isVisible));
  return lines;
}

std::vector<ValueRow> getValueRows(std::span<const Value> values) {
  std::vector<ValueRow> rows;
  const Value *previous = nullptr;
  for (const Value &value : values) {
    if (value.certain)
      rows.push_back(
          {formatExpressionLabel(value.expr), escapeText(value.value), true, value.from});
    else if (previous && !previous->certain && previous->value == value.value)
      rows.back().expr += '{' + formatExpressionLabel(value.expr) + '}';
    else
      rows.push_back({'{' + formatExpressionLabel(value.expr) + '}', escapeText(value.value), false,
                      value.from});
    previous = &value;
  }
  return rows;
}

std::string formatValuesLabel(std::span<const Value> values) {
  std::string label;
  for (const ValueRow &row : getValueRows(values)) {
    if (!label.empty())
      label += ", ";
    label += row.expr + " = " +
             (row.value.empty() ? "\"\"" : truncateText(row.value, maxLabelValueBytes));
  }
  return label;
}

std::string formatShortLocation(const ResolvedLine &line) {
  const Match &match = line.matches.front();
  std::string text = line.status == Status::Approximate ? "~ " : isCertain(line, match) ? "" : "? ";
  appendEscapedText(text, llvm::sys::path::filename(match.message.getPath()));
  return text + ':' + std::to_string(match.message.getLine());
}

std::string_view getUnqualifiedName(std::string_view function) {
  // The target type of a conversion operator may itself be qualified.
  const size_t scope = function.substr(0, function.find("operator ")).rfind("::");
  return scope == std::string_view::npos ? function : function.substr(scope + 2);
}

std::string formatCount(size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

} // namespace tracelsp
