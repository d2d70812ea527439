// `sensitive-value`: a message that prints a value whose name denotes a password, a token or a key.
#include "index/lint/checks.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>
#include <re2/re2.h>

#include <format>

namespace tracelsp {
namespace {

/// Returns the last name of `expression` in snake case: `api_key` for `config->apiKey.c_str()`.
/// Returns an empty string for a call with arguments, which may mask its argument.
std::string getValueName(llvm::StringRef expression) {
  for (const char *conversion : {".c_str()", ".data()", ".str()", ".to_string()", ".toString()",
                                 ".String()", ".as_str()", "()", "\"]", "']"})
    expression.consume_back(conversion);
  return llvm::convertToSnakeFromCamelCase(
      expression.substr(findWordStart(expression, expression.size())));
}

/// `pattern` is the text of the message that prints the value `name`.
bool isSensitiveName(std::string_view name, std::string_view pattern) {
  static const RE2 secretName(
      "(^|_)(pass_?(word|phrase)|passwd|secret|psk|credentials|(api|private|secret|access)_?key|"
      "(auth|oauth|access|api|bearer|session|refresh|csrf|id)_?token)_?$");
  static const RE2 flagName("^(is|has|use|needs?|no|requires?|with|want|ask|allow)_");
  // A parser's token is no secret.
  static const RE2 parserWord("(?i)expect|pars|syntax|unknown|unrecogni|unsupported|invalid|near",
                              RE2::Latin1);
  if (name == "token")
    return llvm::StringRef(pattern).contains_insensitive("token") &&
           !RE2::PartialMatch(pattern, parserWord);
  return RE2::PartialMatch(name, secretName) && !RE2::PartialMatch(name, flagName);
}

/// Returns false for a conversion that prints a number or an address.
bool printsText(const Part &part) {
  return part.isPlaceholder && part.oneOf.empty() &&
         !(part.spec.starts_with('%') && llvm::StringRef("diuxXpt").contains(part.spec.back()));
}

} // namespace

void checkSensitiveValue(LintContext & /*context*/, const IndexedFile &file,
                         std::vector<LintReport> &reports) {
  for (size_t index = 0; index < file.getMessages().size(); ++index) {
    const Message message(file, index);
    // A text that is only formatted may be a request or a connection string.
    if (!message.isOutputCall() || message.isData() ||
        (message.getFlow() == LineFlow::Stored && !isLogLevel(message.getLevel())))
      continue;
    std::vector<std::string_view> expressions;
    for (const Part &part : message.getParts())
      if (printsText(part) && isSensitiveName(getValueName(part.text), message.getPattern()))
        expressions.push_back(part.text);
    for (const MessageField &field : message.getFields())
      if (isSensitiveName(getValueName(field.expression), field.key))
        expressions.push_back(field.expression);
    if (!expressions.empty())
      reports.push_back({LintCheck::SensitiveValue, message,
                         std::format("the message prints '{}'", llvm::join(expressions, "', '"))});
  }
}

} // namespace tracelsp
