// Any bytes as a source file: scanning and linking end, and give messages that lie inside it.
#include "index/indexer/incremental_update.h"
#include "index/rules/config.h"

#include <algorithm>
#include <array>
#include <cstdlib>

using namespace tracelsp;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Config config = parseConfig("");
  const std::string_view text(reinterpret_cast<const char *>(data), size);
  constexpr std::array paths = {"a.cpp", "a.h", "a.c", "a.y", "a.l", "trace-events"};
  const SourceReader read = [&](const std::string &, std::string &) {
    return std::optional(SourceFile{.text = text, .allFunctions = size % 5 == 0});
  };
  const auto snapshot = updateSnapshot({}, {{"b.cpp", paths[size % paths.size()]}, {}},
                                       *config.rules, read, {.threads = 1});

  const size_t lines = 1 + std::ranges::count(text, '\n') + std::ranges::count(text, '\r');
  for (const IndexedFile *file : snapshot->getFiles()) {
    for (size_t index = 0; index < file->getMessages().size(); ++index) {
      const Message message(*file, index);
      const Range range = message.getRange();
      const auto parts = message.getParts();
      const auto placeholders = std::ranges::count_if(parts, &Part::isPlaceholder);
      if (range.start.line == 0 || range.end < range.start || range.end.line > lines ||
          parts.empty() ||
          std::ranges::count_if(message.getPattern(), startsPlaceholder) != placeholders)
        std::abort();
    }
  }
  return 0;
}
