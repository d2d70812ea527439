#include "server/cli/output/print_messages.h"

#include "index/workspace/source_reader.h"
#include "server/render/escaping.h"
#include "server/render/message_text.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>

namespace tracelsp::cli {
namespace {

/// `functions` maps each line to print to its enclosing function.
void printSourceRows(llvm::StringRef text, const std::map<uint32_t, std::string_view> &functions,
                     StandardOutput &output) {
  text.consume_front("\xEF\xBB\xBF");
  const auto isLineTerminator = [](char byte) { return byte == '\n' || byte == '\r'; };
  uint32_t current = 1;
  for (const auto &[line, function] : functions) {
    for (; current < line; ++current) {
      text = text.drop_until(isLineTerminator);
      text = text.substr(text.starts_with("\r\n") ? 2 : 1);
    }
    std::string row;
    output.appendColored(row, TerminalColor::Number, std::to_string(line));
    appendEscapedText(row += ' ', text.take_until(isLineTerminator).rtrim(), TabHandling::Keep);
    if (!function.empty())
      output.appendColored(row += "  in ", TerminalColor::Function,
                           escapeText(getUnqualifiedName(function)) + "()");
    output << row << '\n';
  }
}

} // namespace

void printAsOpenGrok(std::vector<Message> messages, const IndexSet &indexes,
                     StandardOutput &output) {
  std::ranges::sort(messages, isBeforeInSource);
  std::ranges::stable_sort(
      messages, {}, [&](const Message &message) { return &indexes.getRoot(message.getFile()); });
  const bool hasSeveralFiles = &messages.front().getFile() != &messages.back().getFile();
  std::string buffer;
  for (auto next = messages.begin(); next != messages.end() && output.isWritable();) {
    const IndexedFile &file = next->getFile();
    const RootDirectory &root = indexes.getRoot(file).directory;
    std::map<uint32_t, std::string_view> functions;
    for (; next != messages.end() && &next->getFile() == &file; ++next)
      functions.emplace(next->getGuardLine() != 0 ? next->getGuardLine() : next->getLine(),
                        next->getFunction());

    // The rows of a single file have no heading, as in a code browser's page for that file.
    const std::string path = root.getDisplayPath(file.path);
    if (hasSeveralFiles) {
      std::string heading;
      output.appendColored(heading, TerminalColor::Path, escapeText(path));
      output << (&file == &messages.front().getFile() ? "" : "\n") << heading << '\n';
    } else if (!llvm::is_contained(root.selectedPaths, file.path)) {
      printWarning("all in " + path);
    }
    printSourceRows(makeDiskReader(root.path)(file.path, buffer).value_or(SourceFile()).text,
                    functions, output);
  }
}

} // namespace tracelsp::cli
