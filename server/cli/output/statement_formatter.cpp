#include "server/cli/output/statement_formatter.h"

#include "index/query/enable_commands.h"
#include "protocol/text_document.h"
#include "server/render/escaping.h"

#include <algorithm>
#include <format>

namespace tracelsp::cli {
namespace {

/// Limits the lines of a statement that spans a table, and the length of a generated line.
constexpr uint32_t maxStatementLines = 40;
constexpr size_t maxSourceLineBytes = 400;

} // namespace

void StatementFormatter::appendLocation(std::string &out, const Message &message) {
  out += getLabels(message).location;
}

void StatementFormatter::appendFunction(std::string &out, const Message &message) {
  out += getLabels(message).function;
}

const StatementFormatter::Labels &StatementFormatter::getLabels(const Message &message) {
  const auto [entry, isNew] = labels_.try_emplace(&message.getRecord());
  Labels &labels = entry->second;
  if (!isNew)
    return labels;
  output_.appendColored(labels.location, TerminalColor::Path,
                        escapeText(indexes_.getDisplayPath(message.getFile())));
  output_.appendColored(labels.location += ':', TerminalColor::Number,
                        std::to_string(message.getLine()));
  if (!message.getFunction().empty())
    output_.appendColored(labels.function = " in ", TerminalColor::Function,
                          escapeText(message.getFunction()) += "()");
  return labels;
}

void StatementFormatter::appendTextLocation(std::string &out, const Message &message) const {
  const TextLocation location = message.getTextLocation().value();
  const RootDirectory &root = indexes_.getRoot(message.getFile()).directory;
  output_.appendColored(out, TerminalColor::Path, escapeText(root.getDisplayPath(location.path)));
  output_.appendColored(out += ':', TerminalColor::Number, std::to_string(location.line));
}

const StatementDetails &StatementFormatter::getDetails(const Message &message) {
  const auto [entry, isNew] = details_.try_emplace(&message.getRecord());
  StatementDetails &details = entry->second;
  if (!isNew)
    return details;
  if (!flowReader_)
    flowReader_ = std::make_unique<ControlFlowReader>();
  if (const std::optional<MessageContext> context = flowReader_->readContext(message))
    for (const EnclosingCondition &condition : context->conditions)
      details.conditions.push_back(condition.text);

  const IndexedFile &file = message.getFile();
  if (const std::optional<std::string> text = (file.original ? *file.original : file).loadText()) {
    const protocol::TextDocument source(*text);
    const uint32_t lineCount = source.getLineCount() - (text->ends_with('\n') ? 1 : 0);
    const uint32_t endLine =
        std::min(message.getRange().end.line, message.getLine() + maxStatementLines);
    const uint64_t lastLine = std::min<uint64_t>(uint64_t{endLine} + contextLineCount_, lineCount);
    details.firstSourceLine =
        message.getLine() - std::min(message.getLine() - 1, contextLineCount_);
    for (uint32_t line = details.firstSourceLine; line <= lastLine; ++line)
      details.sourceLines.push_back(truncateText(source.getLine(line - 1), maxSourceLineBytes));
  }
  return details;
}

void StatementFormatter::appendFieldName(std::string &out, std::string_view name) const {
  output_.appendColored(out, TerminalColor::Dim, std::format("    {:<10} ", name));
}

void StatementFormatter::appendDetails(std::string &out, const Message &message) {
  const StatementDetails &details = getDetails(message);
  uint32_t line = details.firstSourceLine;
  for (const std::string &text : details.sourceLines) {
    const bool isStatement = message.getLine() <= line && line <= message.getRange().end.line;
    output_.appendColored(out, isStatement ? TerminalColor::Number : TerminalColor::Dim,
                          std::format("    {:>5} {} ", line++, isStatement ? '>' : '|'));
    out.append(escapeText(text, TabHandling::Keep)) += '\n';
  }
  const auto appendField = [&](std::string_view name, std::string_view value) {
    appendFieldName(out, name);
    out.append(escapeText(value)) += '\n';
  };
  for (const std::string &condition : details.conditions)
    appendField("when", condition);
  if (!message.getCategory().empty())
    appendField("category", message.getCategory());
  const EnableCommands enable = getEnableCommands({&message, 1});
  for (const std::string &command : enable.lines)
    appendField("enable", command);
  for (const std::string &condition : enable.conditions)
    appendField("only if", condition);
}

void StatementFormatter::writeDetailMembers(JsonWriter &json, const Message &message) {
  const StatementDetails &details = getDetails(message);
  writeMembers(json, "when", details.conditions);
  if (!details.sourceLines.empty())
    writeObject(json.writeKey("source"), "firstLine", details.firstSourceLine, "lines",
                details.sourceLines);
}

} // namespace tracelsp::cli
