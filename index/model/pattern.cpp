#include "index/model/pattern.h"

#include <algorithm>

namespace tracelsp {
namespace {

std::string_view consumeUntil(std::string_view &text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

} // namespace

std::vector<Part> decodeParts(std::string_view pattern, std::string_view placeholders) {
  std::vector<Part> parts;
  while (!pattern.empty()) {
    Part &part = parts.emplace_back();
    const char first = pattern.front();
    if (!startsPlaceholder(first)) {
      part.text = {pattern.begin(),
                   std::find_if(pattern.begin(), pattern.end(), startsPlaceholder)};
      pattern.remove_prefix(part.text.size());
      continue;
    }
    pattern.remove_prefix(1);
    part.isPlaceholder = true;
    part.text = consumeUntil(placeholders, '\0');
    part.spec = consumeUntil(placeholders, '\0');
    if (first != marker::choiceOpen)
      continue;
    std::string_view choices = consumeUntil(pattern, marker::choiceClose);
    for (auto left = std::count(choices.begin(), choices.end(), marker::choiceOr); left >= 0;
         --left)
      part.oneOf.push_back(consumeUntil(choices, marker::choiceOr));
  }
  return parts;
}

std::vector<MessageField> decodeFields(std::string_view pattern, std::string_view placeholders) {
  std::vector<MessageField> fields;
  for (auto skipCount = std::ranges::count_if(pattern, startsPlaceholder); !placeholders.empty();
       --skipCount) {
    const std::string_view expression = consumeUntil(placeholders, '\0');
    const std::string_view key = consumeUntil(placeholders, '\0');
    if (skipCount <= 0)
      fields.push_back({key, expression});
  }
  return fields;
}

} // namespace tracelsp
