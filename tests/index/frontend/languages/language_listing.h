#pragma once

#include "index/frontend/flow/control_flow_reader.h"
#include "tests/index/support/listing.h"

#include <llvm/ADT/StringExtras.h>

#include <format>

namespace tracelsp {

using testing::ElementsAre;
using testing::IsEmpty;

/// Lists the messages of one file; see `listMessages` for `format`.
inline Lines listSource(const std::string &path, const std::string &source,
                        std::string_view format = "%t") {
  return listMessages(SourceTree{{path, source}}, format);
}

/// Returns the result of `describe` for each message of one file.
inline Lines describeMessages(const std::string &path, const std::string &source,
                              llvm::function_ref<std::string(const Message &)> describe) {
  const Snapshot snapshot = indexTree({{path, source}});
  const IndexedFile &file = *snapshot.find(path);
  Lines lines;
  for (size_t index = 0; index < file.getMessages().size(); ++index)
    lines.push_back(describe(Message(file, index)));
  return lines;
}

/// Returns `text key=expression ...` for each message.
inline Lines listFields(const std::string &path, const std::string &source) {
  return describeMessages(path, source, [](const Message &message) {
    std::string line = formatMessageText(message);
    for (const MessageField &field : message.getFields())
      line += std::format(" {}={}", field.key, field.expression);
    return line;
  });
}

/// Returns the enclosing conditions of each message, separated by ` / `.
inline Lines listWhen(const std::string &path, const std::string &source) {
  return describeMessages(path, source, [](const Message &message) {
    Lines texts;
    for (const EnclosingCondition &condition :
         ControlFlowReader().readContext(message).value().conditions)
      texts.push_back(condition.text);
    return llvm::join(texts, " / ");
  });
}

/// Returns `LINE: CONSUMED/PASSED` for each call whose values do not fit its format.
inline Lines listArgumentMismatches(const std::string &path, const std::string &source) {
  const Snapshot snapshot = indexTree({{path, source}});
  const IndexedFile &file = *snapshot.find(path);
  Lines lines;
  for (const auto &[index, counts] :
       file.extracted.getArray<ArgumentMismatchRecord>(ExtractedArgumentMismatches))
    lines.push_back(
        std::format("{}: {}/{}", Message(file, index).getLine(), counts.consumed, counts.passed));
  return lines;
}

} // namespace tracelsp
