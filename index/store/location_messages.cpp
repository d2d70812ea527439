#include "index/store/location_messages.h"

#include "index/frontend/message_sink.h"

namespace tracelsp {

Message LocationMessages::intern(const IndexedFile &file, Position position,
                                 std::string_view function) {
  const std::scoped_lock lock(mutex_);
  const auto key = std::pair(&file, position.line);
  auto entry = filesByLine_.find(key);
  if (entry == filesByLine_.end()) {
    const Range range = {position, position};
    MessageSink sink;
    if (!function.empty())
      sink.addFunction({.range = range, .nameRange = range}, function);
    sink.addMessage({.range = range,
                     .byteColumn = position.column,
                     .function = function.empty() ? noFunction : 0});
    IndexedFile standIn = file;
    standIn.extracted = sink.takeBlob();
    standIn.original = &file;
    entry = filesByLine_.emplace(key, std::move(standIn)).first;
  }
  return {entry->second, 0};
}

} // namespace tracelsp
