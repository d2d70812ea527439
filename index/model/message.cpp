#include "index/model/message.h"

#include "index/support/string_search.h"

namespace tracelsp {
namespace {

void replaceOnce(std::string &text, std::string_view placeholder, std::string_view value) {
  if (const size_t at = text.find(placeholder); at != std::string::npos)
    text.replace(at, placeholder.size(), value);
}

} // namespace

std::string_view Message::getFunction() const {
  if (record_->function == noFunction)
    return {};
  return file_->string(file_->getFunctions()[record_->function].name);
}

std::vector<EnableTerm> Message::getEnableTerms() const {
  const StyleRecord &style = getStyle();
  std::vector<EnableTerm> terms;
  for (const EnableTermRecord &term :
       file_->extracted.getArray<EnableTermRecord>(ExtractedEnableTerms)
           .subspan(style.firstEnableTerm, style.enableTermCount))
    terms.push_back({term.kind, file_->string(term.text), file_->string(term.option), term.merge});
  return terms;
}

std::string Message::getEnable() const {
  return getStyle().enableTermCount == 0 ? std::string()
                                         : expandLocation(formatEnableCondition(getEnableTerms()));
}

std::string Message::expandLocation(std::string_view text) const {
  std::string expanded(text);
  // Compilers differ on which line of a multi-line call is its `__LINE__`.
  std::string lines = std::to_string(getLine());
  if (getRange().end.line != getLine())
    lines.append("-").append(std::to_string(getRange().end.line));
  replaceOnce(expanded, linesVariable, lines);
  replaceOnce(expanded, fileVariable, getFileName(getPath()));
  replaceOnce(expanded, pathVariable, getPath());
  return expanded;
}

std::vector<Part> Message::getParts() const {
  return decodeParts(getPattern(), getPlaceholders());
}

std::vector<MessageField> Message::getFields() const {
  return decodeFields(getPattern(), getPlaceholders());
}

bool isBeforeInSource(const Message &left, const Message &right) {
  if (&left.getFile() == &right.getFile())
    return &left.getRecord() < &right.getRecord();
  // Files in different roots may have equal paths.
  return std::pair(left.getPath(), left.getIndex()) < std::pair(right.getPath(), right.getIndex());
}

} // namespace tracelsp
