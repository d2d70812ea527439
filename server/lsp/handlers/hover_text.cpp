#include "server/lsp/handlers/hover_text.h"

#include "index/frontend/flow/control_flow_reader.h"
#include "index/query/enable_commands.h"
#include "index/support/utf8.h"
#include "protocol/uri.h"
#include "server/lsp/to_protocol.h"
#include "server/render/escaping.h"
#include "server/render/message_text.h"

#include <llvm/Support/Path.h>

#include <algorithm>
#include <format>
#include <ranges>

namespace tracelsp::lsp {
namespace {

using protocol::MarkupBuilder;

constexpr size_t maxCodeBlockLines = 12;
constexpr size_t maxCodeLineBytes = 400;
constexpr size_t maxAlignedWidth = 32;
constexpr size_t maxListedLocations = 3;
constexpr std::string_view fieldSeparator = " · ";

void addTruncatedBlock(MarkupBuilder &out, std::vector<std::string> lines) {
  if (lines.size() > maxCodeBlockLines) {
    lines.resize(maxCodeBlockLines);
    lines.back() = "…";
  }
  for (std::string &line : lines)
    line = truncateText(line, maxCodeLineBytes);
  if (!lines.empty())
    out.addCodeBlock(lines);
}

void addPrintedText(MarkupBuilder &out, const Message &message) {
  std::vector<std::string> lines = formatMessageLines(message);
  addTruncatedBlock(out,
                    lines.empty() ? std::vector{formatEditorLabel(message)} : std::move(lines));
}

void addValues(MarkupBuilder &out, std::span<const Value> values) {
  const std::vector<ValueRow> rows = getValueRows(values);
  size_t columnWidth = 0;
  for (const ValueRow &row : rows)
    if (const size_t width = getUtf16Size(row.expr); width <= maxAlignedWidth)
      columnWidth = std::max(columnWidth, width);
  std::vector<std::string> lines;
  for (const ValueRow &row : rows) {
    const size_t padding = columnWidth - std::min(columnWidth, getUtf16Size(row.expr));
    lines.push_back(row.expr + std::string(padding, ' ') + " = " + row.value);
  }
  addTruncatedBlock(out, std::move(lines));
}

void addFunction(MarkupBuilder &out, const Message &message) {
  if (!message.getFunction().empty())
    out.addText(" in ").addCode(escapeText(message.getFunction()));
}

void addLineLink(MarkupBuilder &out, std::string_view name, std::string_view uri, uint32_t line) {
  out.addLink(std::format("{}:{}", escapeText(name), line), uri, line);
}

/// Omits the directory and the function where they equal those of `subject`, if it is not null.
void addLocationList(MarkupBuilder &out, const WorkspaceSnapshot &workspace,
                     std::string_view heading, const Message *subject,
                     std::span<const Message> messages) {
  if (messages.empty())
    return;
  out.startParagraph().addText(heading);
  // "and 1 more" would take as much space as the location itself.
  const size_t shownCount =
      messages.size() == maxListedLocations + 1 ? messages.size() : maxListedLocations;
  for (const Message &message : std::views::take(messages, shownCount)) {
    const bool isSameFile = subject && &message.getFile() == &subject->getFile();
    const llvm::StringRef path = message.getPath();
    addLineLink(out.startListItem(), isSameFile ? llvm::sys::path::filename(path) : path,
                workspace.getUri(message.getFile()), message.getLine());
    if (!isSameFile || message.getFunction() != subject->getFunction())
      addFunction(out, message);
  }
  if (messages.size() > shownCount)
    out.startListItem().addText(std::format("and {} more", messages.size() - shownCount));
}

/// Lists the statements that built the values of `match`, and those that passed it on.
void addOriginChain(MarkupBuilder &out, const WorkspaceSnapshot &workspace, const Match &match) {
  const auto addStatement = [&](const Message &message) {
    addLineLink(out, message.getPath(), workspace.getUri(message.getFile()), message.getLine());
    addFunction(out, message);
  };
  for (const ValueRow &row : getValueRows(match.values)) {
    if (!row.from)
      continue;
    out.startParagraph().addCode(row.expr).addText(" is from ");
    addStatement(*row.from);
  }
  for (const Message &relay : match.via) {
    if (&relay == match.via.data())
      out.startParagraph().addText("Via ");
    else
      out.addText(", then ");
    addStatement(relay);
  }
}

/// Returns the values of the hit of `message` that starts at `start`, which may span several lines.
std::vector<Value> getHitValues(const RequestContext &context, const Message &message,
                                OpenLogLine start) {
  std::vector<Value> values;
  const auto lineCount = static_cast<uint32_t>(std::ranges::count(message.getPattern(), '\n'));
  const std::vector<ResolvedLine> lines = context.makeResolver().resolveLines(
      start.log->text, start.line, start.line + std::max(lineCount, 1U));
  for (const ResolvedLine &line : lines) {
    for (const Match &match : line.matches) {
      if (match.message.getOriginal() != message)
        continue;
      if (match.startsHit && &line != lines.data())
        return values;
      if (match.startsHit)
        values.clear();
      values.append_range(match.values);
    }
  }
  return values;
}

/// Continues the line of the level with the category, then adds the text's location, the enclosing
/// conditions and the enable commands.
void addStatementDetails(MarkupBuilder &out, const RequestContext &context,
                         const Message &message) {
  if (!message.getCategory().empty())
    out.addText(fieldSeparator).addText("category ").addCode(escapeText(message.getCategory()));
  if (const auto location = toTextLocation(context.workspace, message))
    addLineLink(out.startParagraph().addText("Text at "), message.getTextLocation()->path,
                location->uri, message.getTextLocation()->line);
  if (const std::optional<MessageContext> flow = ControlFlowReader().readContext(message)) {
    for (const EnclosingCondition &condition : flow->conditions) {
      const bool isFirst = &condition == flow->conditions.data();
      (isFirst ? out.startParagraph().addText("When ") : out.addText(", "))
          .addCode(escapeText(truncateText(condition.text, maxCodeLineBytes)));
    }
  }
  const EnableCommands enable = getEnableCommands({&message, 1});
  const auto addCodeList = [&](std::string_view heading, std::span<const std::string> items) {
    for (const std::string &item : items)
      (&item == items.data() ? out.startParagraph().addText(heading) : out.addText(" and "))
          .addCode(item);
  };
  addCodeList("Switch on with ", enable.lines);
  addCodeList("Printed only if ", enable.conditions);
}

void addHitCount(MarkupBuilder &out, const HitCount &hits, bool isCountable) {
  if (hits.count == 0 && !isCountable) {
    out.addText("Its hits cannot be counted, because it prints no words of its own");
    return;
  }
  if (hits.count == 0) {
    out.addText(hits.alternativeCount == 0
                    ? "Not in the open log"
                    : "May have fired " + formatCount(hits.alternativeCount, "time"));
    return;
  }
  out.addText(isCountable ? "Fired " : "Fired at least ").addBold(formatCount(hits.count, "time"));
  if (hits.unsureCount > 0)
    out.addText(std::format(" ({} unsure)", hits.unsureCount));
  if (hits.alternativeCount > 0)
    out.addText(std::format(" and perhaps {} more", hits.alternativeCount));
}

void addHits(MarkupBuilder &out, const RequestContext &context, const Message &message) {
  if (context.logHits->getLogs().empty())
    return;
  const StatementId id = context.workspace.getStatementIds(message.getFile())[message.getIndex()];
  const HitCount hits = context.logHits->getHitCount(id);
  addHitCount(out.startParagraph(), hits, hasCountableHits(message));
  for (const OpenLogLine &last : context.logHits->getLastHitLines(id, hits.getStrongestKind(), 1)) {
    const std::string path = protocol::getDocumentKey(last.log->uri);
    addLineLink(out.addText(", last at "), llvm::sys::path::filename(path), last.log->uri,
                last.line + 1);
    if (hits.getCertainCount() > 0)
      addValues(out, getHitValues(context, message, last));
  }
}

} // namespace

void addMessageHover(MarkupBuilder &out, const RequestContext &context, const Message &message) {
  addPrintedText(out, message);
  addFunction(out.startParagraph().addBold(getLevelName(message.getLevel())), message);
  addStatementDetails(out, context, message);
  addHits(out, context, message);
  addLocationList(out, context.workspace, "The same text is printed at", &message,
                  findDuplicates(context.workspace.getSnapshotOf(message.getFile()), message));
}

void addTextUsesHover(MarkupBuilder &out, const RequestContext &context,
                      std::span<const Message> uses) {
  addPrintedText(out, uses.front());
  addLocationList(out, context.workspace, "Used at", nullptr, uses);
}

void addMatchHover(MarkupBuilder &out, const RequestContext &context, const ResolvedLine &line,
                   const Match &match) {
  if (line.status == Status::Approximate)
    out.addBold("Approximate").addText(": no statement matches exactly, and this is the closest");
  else if (line.status == Status::Continuation)
    out.addBold("Continuation").addText(": the rest of a value that this statement printed");
  else if (line.status == Status::Ambiguous && !isCertain(line, match))
    out.addBold("Ambiguous").addText(": this is the most likely statement");
  const Message message = match.message.getOriginal();
  const bool isLocation = line.status == Status::Location;
  if (!isLocation)
    addPrintedText(out, message);
  addFunction(
      out.startParagraph().addBold(isLocation ? "Location" : getLevelName(message.getLevel())),
      message);
  addLineLink(out.addText(fieldSeparator), message.getPath(),
              context.workspace.getUri(message.getFile()), message.getLine());
  if (const std::string_view locale = match.message.getLocale(); !locale.empty())
    out.addText(fieldSeparator).addText("locale ").addCode(escapeText(locale));
  addStatementDetails(out, context, message);
  addValues(out, match.values);
  addOriginChain(out, context.workspace, match);
  if (line.status != Status::Exact)
    addLocationList(out, context.workspace, "It may also be", &message, match.alternatives);
}

} // namespace tracelsp::lsp
