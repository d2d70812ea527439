#include "server/cli/output/print_messages.h"

#include "server/render/escaping.h"
#include "server/render/message_json.h"
#include "server/render/message_text.h"

#include <format>

namespace tracelsp::cli {
namespace {

TerminalColor getLevelColor(Level level) {
  if (level == Level::Error || level == Level::Fatal)
    return TerminalColor::Alert;
  return level == Level::Warning ? TerminalColor::Notice : TerminalColor::Dim;
}

/// `path:line:column: level: text  in function()`
void appendMessageRow(std::string &row, const Message &message, std::string_view path,
                      const StandardOutput &output) {
  output.appendColored(row, TerminalColor::Path, path);
  output.appendColored(row += ':', TerminalColor::Number, std::to_string(message.getLine()));
  row.append(":").append(std::to_string(message.getByteColumn())).append(": ");
  output.appendColored(row, getLevelColor(message.getLevel()), getLevelName(message.getLevel()));
  appendMessageLabel(row += ": ", message);
  if (!message.getFunction().empty())
    output.appendColored(row += "  in ", TerminalColor::Function,
                         escapeText(message.getFunction()) + "()");
}

void appendHitCount(std::string &row, const Message &message, const HitCount &hits,
                    const StandardOutput &output) {
  row += "  ";
  if (hits.unsureCount > 0)
    row += std::format("[{}, {} unsure]", formatCount(hits.count, "hit"), hits.unsureCount);
  else if (hits.count > 0)
    row += std::format("[{}]", formatCount(hits.count, "hit"));
  else if (hits.alternativeCount > 0 || !hasCountableHits(message))
    output.appendColored(row, TerminalColor::Dim, "[may have printed]");
  else
    output.appendColored(row, TerminalColor::Notice, "[never printed]");
}

void writeHitMembers(JsonWriter &json, const Message &message, const HitCount &hits) {
  writeMembers(json, "count", hits.count, "unsure", hits.unsureCount, "possible",
               hits.alternativeCount);
  if (!hasCountableHits(message))
    writeMembers(json, "countable", false);
}

} // namespace

ExitStatus printMessages(std::span<const Message> messages, const IndexSet &indexes,
                         std::string_view format, StandardOutput &output,
                         const LogSummary *summary) {
  if (messages.empty())
    return ExitStatus::NotFound;
  if (format == "opengrok") {
    printAsOpenGrok({messages.begin(), messages.end()}, indexes, output);
    return ExitStatus::Found;
  }
  const IndexedFile *file = nullptr;
  std::string path;
  std::string row;
  const JsonExtensions extensions = indexes.makeJsonExtensions();
  for (const Message &message : messages) {
    row.clear();
    if (format == "json") {
      JsonWriter json(row);
      json.writeObject([&] {
        writeMessageMembers(json, message, extensions);
        if (summary != nullptr)
          writeHitMembers(json, message, summary->getHitCount(message));
      });
    } else {
      if (std::exchange(file, &message.getFile()) != &message.getFile())
        path = escapeText(indexes.getDisplayPath(*file));
      appendMessageRow(row, message, path, output);
      if (summary != nullptr)
        appendHitCount(row, message, summary->getHitCount(message), output);
    }
    if (!(output << row << '\n').isWritable())
      break;
  }
  return ExitStatus::Found;
}

} // namespace tracelsp::cli
