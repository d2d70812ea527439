#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

std::string formatField(const Message &message, char letter) {
  switch (letter) {
  case 't':
    return formatMessageText(message);
  case 'l':
    return std::string(getLevelName(message.getLevel()));
  case 'f':
    return std::string(message.getFunction());
  case 'e':
    return message.getEnable();
  case 'c':
    return std::string(message.getCategory());
  case 'o':
    return message.getOrigin().toString();
  case 'r':
    return message.isData() ? "data" : message.isAssertion() ? "assertion" : "output";

  case 'p':
    return std::string(message.getPath());
  case 'n':
    return std::to_string(message.getLine());
  case 'N':
    return std::to_string(message.getRange().end.line);
  case 'g':
    return std::to_string(message.getGuardLine());
  case 'k':
    return std::string(message.getCallee());
  case 'b':
    return std::to_string(message.getByteColumn());
  case 'w':
    return std::to_string(static_cast<int>(message.getFlow()));
  case 'x':
    if (const std::optional<TextLocation> location = message.getTextLocation())
      return std::string(location->path) + ":" + std::to_string(location->line);
    return {};
  case 'L':
    return std::string(message.getLocale());
  default:
    ADD_FAILURE() << "unknown format field %" << letter;
    return {};
  }
}

Lines listVariants(const Snapshot &snapshot, std::string_view format, bool listsTranslations) {
  Lines lines;
  for (const IndexedFile *file : snapshot.getFiles()) {
    for (size_t index = 0; index < file->getMessagesWithTranslations().size(); ++index) {
      const Message message(*file, index);
      if (message.getLocale().empty() == listsTranslations)
        continue;
      std::string &line = lines.emplace_back();
      for (size_t offset = 0; offset < format.size(); ++offset)
        line += format[offset] == '%' ? formatField(message, format[++offset])
                                      : std::string(1, format[offset]);
    }
  }
  return lines;
}

} // namespace

std::string formatMessageText(const Message &message) {
  std::string text;
  for (const Part &part : message.getParts()) {
    text += part.isPlaceholder ? "{" : "";
    text += part.oneOf.empty() ? part.text : "";
    for (size_t index = 0; index < part.oneOf.size(); ++index)
      text.append(index > 0 ? "|" : "").append(part.oneOf[index]);
    text += part.isPlaceholder ? "}" : "";
  }
  return text;
}

Lines listMessages(const Snapshot &snapshot, std::string_view format) {
  return listVariants(snapshot, format, false);
}

Lines listTranslations(const Snapshot &snapshot, std::string_view format) {
  return listVariants(snapshot, format, true);
}

Lines listMessages(const SourceTree &tree, std::string_view format) {
  const Snapshot snapshot = indexTree(tree, IndexMode::Disk);
  EXPECT_EQ(listMessages(snapshot, allMessageFields),
            listMessages(indexTree(tree, IndexMode::OpenBuffer), allMessageFields));
  return listMessages(snapshot, format);
}

Lines listFile(const std::string &source, std::string_view format) {
  return listMessages(SourceTree{{"a.cpp", source}}, format);
}

Lines listBody(const std::string &body, std::string_view format) {
  return listFile("void f() {" + body + "\n}\n", format);
}

} // namespace tracelsp
