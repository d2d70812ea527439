// `tracelsp show`: prints everything that is known about the messages on one source line.
#include "index/query/location_pattern.h"
#include "index/query/search.h"
#include "index/query/text_uses.h"
#include "index/support/file.h"
#include "server/cli/output/print_messages.h"
#include "server/cli/output/statement_formatter.h"
#include "server/render/escaping.h"

#include <algorithm>
#include <format>
#include <utility>

namespace tracelsp::cli {
namespace {

constexpr unsigned defaultShowContext = 2;
constexpr size_t maxShownStatements = 10;

/// Returns the files that `path` names, as a path from the current directory or else as a suffix.
std::vector<const IndexedFile *> findNamedFiles(const IndexSet &indexes, const std::string &path) {
  std::vector<const IndexedFile *> files;
  for (uint32_t index = 0; index < indexes.getRoots().size(); ++index)
    if (const Result<std::string> indexPath =
            indexes.getRoots()[index].directory.getIndexPath(path))
      if (const IndexedFile *file = indexes.getSnapshot().find(*indexPath, index))
        files.push_back(file);
  if (!files.empty() || pathExists(path))
    return files;
  files = indexes.getSnapshot().getFiles();
  std::erase_if(files, [&](const IndexedFile *file) { return !hasPathSuffix(file->path, path); });
  return files;
}

/// Returns the statements that span `line` or whose guard starts there; if there is none, the other
/// literals on that line.
std::vector<Message> findMessagesOnLine(const IndexedFile &file, uint32_t line) {
  std::vector<Message> messages;
  for (size_t index = 0; index < file.getMessages().size(); ++index)
    if (const Message message(file, index); coversLine(message, line))
      messages.push_back(message);
  const auto isLiteral = [](const Message &message) { return message.getLevel() == Level::Text; };
  if (!std::ranges::all_of(messages, isLiteral))
    std::erase_if(messages, isLiteral);
  return messages;
}

void appendStatementList(std::string &out, std::string_view name, std::span<const Message> messages,
                         StatementFormatter &formatter) {
  for (const Message &message : messages.first(std::min(messages.size(), maxShownStatements))) {
    formatter.appendFieldName(out, name);
    formatter.appendLocation(out, message);
    formatter.appendFunction(out, message);
    out += '\n';
  }
  if (messages.size() > maxShownStatements) {
    formatter.appendFieldName(out, name);
    out += std::format("and {} more\n", messages.size() - maxShownStatements);
  }
}

void printMessageInFull(const Message &message, const IndexSet &indexes, bool isJson,
                        StatementFormatter &formatter, StandardOutput &output) {
  const std::vector<Message> uses =
      message.getLevel() != Level::Text
          ? std::vector<Message>()
          : findTextUses(indexes.getSnapshot(), message.getFile(), message.getLine(),
                         message.getRange().end.line);
  const std::vector<Message> duplicates =
      uses.empty() ? findDuplicates(indexes.getSnapshot(), message) : std::vector<Message>();
  std::string text;
  if (isJson) {
    const JsonExtensions extensions = indexes.makeJsonExtensions();
    JsonWriter json(text);
    json.writeObject([&] {
      writeMessageMembers(json, message, extensions);
      formatter.writeDetailMembers(json, message);
      writeMessages(json.writeKey("duplicates"), duplicates, extensions);
      if (!uses.empty())
        writeMessages(json.writeKey("uses"), uses, extensions);
    });
    output << text << '\n';
    return;
  }
  printMessages({&message, 1}, indexes, "text", output);
  formatter.appendDetails(text, message);
  if (message.getTextLocation()) {
    formatter.appendFieldName(text, "text at");
    formatter.appendTextLocation(text, message);
    text += '\n';
  }
  appendStatementList(text, "duplicate", duplicates, formatter);
  appendStatementList(text, "used at", uses, formatter);
  output << text;
}

Result<ExitStatus> runShow(const ParsedArguments &arguments, StandardOutput &output) {
  const LocationPattern location = parseLocationPattern(arguments.operands.front());
  if (location.line == 0)
    return makeError(std::format("expected PATH:LINE, not '{}'", arguments.operands.front()));
  const Result<unsigned> contextLineCount = arguments.getNumber("--context", defaultShowContext);
  if (!contextLineCount)
    return std::unexpected(contextLineCount.error());
  const Result<std::vector<RootDirectory>> roots = findRootDirectories(arguments);
  if (!roots)
    return std::unexpected(roots.error());

  const IndexSet indexes(*roots, arguments);
  const std::vector<const IndexedFile *> files = findNamedFiles(indexes, location.path);
  if (files.empty())
    return makeError(std::format("the index has no file '{}'", location.path));
  StatementFormatter formatter(indexes, output, *contextLineCount);
  ExitStatus status = ExitStatus::NotFound;
  for (const IndexedFile *file : files) {
    for (const Message &message : findMessagesOnLine(*file, location.line)) {
      if (std::exchange(status, ExitStatus::Found) == ExitStatus::Found &&
          arguments.format != "json")
        output << '\n';
      printMessageInFull(message, indexes, arguments.format == "json", formatter, output);
    }
  }
  if (status == ExitStatus::NotFound)
    printWarning(std::format("no message is at {}:{}", location.path, location.line));
  return status;
}

} // namespace

Subcommand makeShowCommand() {
  return {.name = "show",
          .operands = "PATH:LINE",
          .summary = "show a message's source, its conditions and how to switch it on",
          .syntax = {.options = {{"--context", "N", "show N source lines on each side (default: 2)",
                                  "-C"}},
                     .minOperands = 1,
                     .maxOperands = 1},
          .examples = "  tracelsp show lib/Cache.cpp:88\n",
          .run = runShow};
}

} // namespace tracelsp::cli
