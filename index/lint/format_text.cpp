#include "index/lint/format_text.h"

namespace tracelsp {

std::string getFormatText(const Message &message) {
  std::string text;
  for (const Part &part : message.getParts()) {
    if (!part.isPlaceholder)
      text += part.text;
    else if (!part.spec.empty())
      text += part.spec;
    else
      text.append("{").append(part.text).append("}");
  }
  return text;
}

} // namespace tracelsp
