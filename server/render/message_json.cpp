#include "server/render/message_json.h"

#include "server/render/escaping.h"

#include <cmath>
#include <format>

namespace tracelsp {
namespace {

void writeUnlessEmpty(JsonWriter &json, std::string_view key, std::string_view text) {
  if (!text.empty())
    json.writeKey(key).writeString(text);
}

void writePartMembers(JsonWriter &json, const Part &part) {
  json.writeKey(part.isPlaceholder ? "expr" : "text").writeString(part.text);
  writeUnlessEmpty(json, "spec", part.spec);
  if (part.oneOf.empty())
    return;
  json.writeKey("oneOf").writeArray([&] {
    for (const std::string_view choice : part.oneOf)
      json.writeString(choice);
  });
}

void writeMatchMembers(JsonWriter &json, const Match &match, const JsonExtensions &extensions) {
  writeMessageMembers(json, match.message.getOriginal(), extensions);
  writeUnlessEmpty(json, "locale", match.message.getLocale());
  if (extensions.extendMatch)
    extensions.extendMatch(json, match);
  json.writeKey("values").writeObjects(match.values, [&](const Value &value) {
    writeMembers(json, "expr", value.expr, "value", value.value);
    if (!value.certain)
      writeMembers(json, "certain", false);
    if (value.from)
      writeMessage(json.writeKey("from"), *value.from, extensions);
  });
  writeMessages(json.writeKey("alternatives"), match.alternatives, extensions);
  if (!match.via.empty())
    writeMessages(json.writeKey("via"), match.via, extensions);
  if (!match.features.empty())
    json.writeKey("features").writeObjects(match.features, [&](const FeatureContribution &feature) {
      writeMembers(json, "name", feature.name);
      json.writeKey("contribution")
          .writeRaw(std::isfinite(feature.contribution)
                        ? std::format("{:.2f}", feature.contribution)
                        : "null");
    });
}

} // namespace

void writeMessageMembers(JsonWriter &json, const Message &message,
                         const JsonExtensions &extensions) {
  json.writeKey("path").writeString(message.getPath());
  json.writeKey("line").writeNumber(message.getLine());
  json.writeKey("column").writeNumber(message.getByteColumn());
  json.writeKey("endLine").writeNumber(message.getRange().end.line);
  if (message.getGuardLine() != 0)
    json.writeKey("guardLine").writeNumber(message.getGuardLine());
  writeUnlessEmpty(json, "function", message.getFunction());
  writeUnlessEmpty(json, "callee", message.getCallee());
  json.writeKey("level").writeString(getLevelName(message.getLevel()));
  writeUnlessEmpty(json, "category", message.getCategory());
  writeUnlessEmpty(json, "enable", message.getEnable());
  if (const std::optional<TextLocation> location = message.getTextLocation())
    json.writeKey("textLocation").writeObject([&] {
      writeMembers(json, "path", location->path, "line", location->line);
      if (extensions.extendTextLocation)
        extensions.extendTextLocation(json, message);
    });
  json.writeKey("parts").writeObjects(message.getParts(),
                                      [&](const Part &part) { writePartMembers(json, part); });
  if (const std::vector<MessageField> fields = message.getFields(); !fields.empty())
    json.writeKey("fields").writeObjects(fields, [&](const MessageField &field) {
      writeMembers(json, "key", field.key, "expr", field.expression);
    });
  if (extensions.extendMessage)
    extensions.extendMessage(json, message);
}

void writeMessage(JsonWriter &json, const Message &message, const JsonExtensions &extensions) {
  json.writeObject([&] { writeMessageMembers(json, message, extensions); });
}

void writeMessages(JsonWriter &json, std::span<const Message> messages,
                   const JsonExtensions &extensions) {
  json.writeObjects(
      messages, [&](const Message &message) { writeMessageMembers(json, message, extensions); });
}

void writeResolvedLine(JsonWriter &json, const LogLine &line, const ResolvedLine &resolved,
                       const JsonExtensions &extensions) {
  json.writeObject([&] {
    writeUnlessEmpty(json, "logPath", line.logPath);
    std::string storage;
    writeMembers(json, "logLine", line.number, "status", getStatusName(resolved.status), "text",
                 getPlainLogText(line.text, storage));
    json.writeKey("matches").writeObjects(
        resolved.matches, [&](const Match &match) { writeMatchMembers(json, match, extensions); });
  });
}

} // namespace tracelsp
