// Encodes a message and a resolved line as JSON, for the command line and the language server.
#pragma once

#include "index/resolve/resolver.h"
#include "protocol/json_writer.h"

#include <functional>

namespace tracelsp {

/// Callbacks that write the members which only the caller knows. Each may be empty.
struct JsonExtensions {
  std::function<void(JsonWriter &, const Message &)> extendMessage;
  std::function<void(JsonWriter &, const Match &)> extendMatch;
  std::function<void(JsonWriter &, const Message &)> extendTextLocation;
};

struct LogLine {
  std::string_view logPath; ///< Empty unless there are several logs.
  size_t number = 0;        ///< Counts from 1.
  std::string_view text;
};

/// Writes into an object that the caller has opened.
void writeMessageMembers(JsonWriter &json, const Message &message,
                         const JsonExtensions &extensions);
void writeMessage(JsonWriter &json, const Message &message, const JsonExtensions &extensions);
void writeMessages(JsonWriter &json, std::span<const Message> messages,
                   const JsonExtensions &extensions);
void writeResolvedLine(JsonWriter &json, const LogLine &line, const ResolvedLine &resolved,
                       const JsonExtensions &extensions);

} // namespace tracelsp
