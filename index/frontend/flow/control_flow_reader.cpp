#include "index/frontend/flow/control_flow_reader.h"

#include "index/frontend/flow/context_finder.h"
#include "index/frontend/flow/graph_builder.h"
#include "index/frontend/language_frontend.h"
#include "index/rules/rule.h"
#include "index/support/text_scanning.h"

#include <algorithm>

namespace tracelsp {
namespace {

constexpr size_t maxLoadedFileCount = 8;

/// The messages are already extracted, so parsing a function needs no rule.
const RuleSet &getEmptyRuleSet() {
  static const RuleSet rules;
  return rules;
}

/// Also replaces each lone carriage return in `text` with a newline, as scanning does.
std::vector<uint32_t> findLineStarts(std::string &text) {
  for (size_t offset = text.find('\r'); offset != text.npos; offset = text.find('\r', offset + 1))
    if (getByteAt(text, offset + 1) != '\n')
      text[offset] = '\n';
  std::vector<uint32_t> lineStarts = {0};
  for (size_t offset = text.find('\n'); offset != text.npos; offset = text.find('\n', offset + 1))
    lineStarts.push_back(offset + 1);
  return lineStarts;
}

} // namespace

ControlFlowReader::ControlFlowReader() : frontends_(getEmptyRuleSet()) {}

size_t ControlFlowReader::LoadedFile::findOffset(Position position) const {
  if (position.line - 1 >= lineStarts.size())
    return text.size();
  const std::string_view rest = std::string_view(text).substr(lineStarts[position.line - 1]);
  PositionCursor cursor(rest, {position.line, 1});
  size_t offset = 0;
  while (offset < rest.size() && cursor.moveTo(offset) < position)
    do
      ++offset;
    while ((getByteAt(rest, offset) & 0xC0) == 0x80); // A UTF-8 continuation byte.
  return lineStarts[position.line - 1] + offset;
}

const ControlFlowReader::LoadedFile &ControlFlowReader::loadFile(const IndexedFile &file) {
  if (const auto loaded = std::ranges::find(loadedFiles_, &file, &LoadedFile::file);
      loaded != loadedFiles_.end()) {
    loadedFiles_.splice(loadedFiles_.begin(), loadedFiles_, loaded);
    return *loaded;
  }
  if (loadedFiles_.size() == maxLoadedFileCount)
    loadedFiles_.pop_back();
  LoadedFile &loaded = loadedFiles_.emplace_front();
  loaded.file = &file;
  if (std::optional<std::string> text = file.loadText()) {
    loaded.text = std::move(*text);
    loaded.lineStarts = findLineStarts(loaded.text);
  }
  return loaded;
}

std::optional<FlowStatement> ControlFlowReader::parseFunction(const IndexedFile &file,
                                                              uint32_t function) {
  if (function == noFunction)
    return std::nullopt;
  const LoadedFile &loaded = loadFile(file);
  const Range range = file.getFunctions()[function].range;
  const size_t begin = loaded.findOffset(range.start);
  const size_t end = loaded.findOffset(range.end);
  if (end <= begin || end - begin > maxFlowFunctionBytes)
    return std::nullopt;

  const std::span<const MessageRecord> records = file.getMessages();
  const auto first = std::ranges::partition_point(
      records, [&](const MessageRecord &record) { return record.range.start < range.start; });
  std::vector<MessageAnchor> anchors;
  for (uint32_t index = first - records.begin();
       index < records.size() && records[index].range.start < range.end; ++index) {
    const Message message(file, index);
    if (records[index].function != function || message.getLine() - 1 >= loaded.lineStarts.size())
      continue;
    const uint32_t offset =
        loaded.lineStarts[message.getLine() - 1] + message.getByteColumn() - 1 - begin;
    if (anchors.empty() || anchors.back().offset < offset)
      anchors.push_back({.offset = offset, .firstMessage = index, .isFatal = true});
    anchors.back().messageCount = index + 1 - anchors.back().firstMessage;
    anchors.back().isFatal &= message.getLevel() == Level::Fatal && !message.isAssertion();
  }
  return frontends_.getFrontend(file.path).parseFunction(
      {std::string_view(loaded.text).substr(begin, end - begin), range.start.line, anchors});
}

std::optional<ControlFlowGraph> ControlFlowReader::readGraph(const IndexedFile &file,
                                                             uint32_t function) {
  return parseFunction(file, function).transform(buildControlFlowGraph);
}

std::optional<MessageContext> ControlFlowReader::readContext(const Message &message) {
  const std::optional<FlowStatement> body =
      parseFunction(message.getFile(), message.getRecord().function);
  return body ? findMessageContext(*body, message.getIndex()) : std::nullopt;
}

std::string_view ControlFlowReader::readLeadingSource(const Message &message, uint32_t lineCount) {
  const LoadedFile &loaded = loadFile(message.getFile());
  const uint32_t function = message.getRecord().function;
  const Range range = message.getRange();
  const uint32_t firstLine =
      function == noFunction ? range.start.line
                             : std::max(message.getFile().getFunctions()[function].range.start.line,
                                        range.start.line - std::min(range.start.line, lineCount));
  const size_t begin = loaded.findOffset({firstLine, 1});
  const size_t end = loaded.findOffset({range.end.line + 1, 1});
  return std::string_view(loaded.text).substr(begin, std::max(begin, end) - begin);
}

} // namespace tracelsp
