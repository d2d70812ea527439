#include "index/resolve/decode/printed_fields.h"

#include "index/resolve/decode/escapes.h"

#include <algorithm>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxPrintedFieldCount = 256;
constexpr size_t maxKeyBytes = 64;
/// A container's JSON around a program's JSON, its `fields` object and a group.
constexpr uint8_t maxFieldDepth = 3;

bool isKeyByte(char byte) {
  return isIdentifierByte(byte) || isOneOf(byte, ".-");
}

/// Returns the offset of the quote that closes the one at `open`, or the size of `text`.
size_t findStringEnd(std::string_view text, size_t open) {
  size_t offset = open + 1;
  while (offset < text.size() && text[offset] != text[open])
    offset += text[offset] == '\\' ? 2 : 1;
  return std::min(offset, text.size());
}

struct FieldKey {
  TextSpan name;
  size_t valueBegin = 0; ///< 0 if there is no key.
  bool isJson = false;
};

/// Parses `key=` or `"key":` at `offset`.
FieldKey parseKey(std::string_view text, size_t offset) {
  const std::string_view window = text.substr(0, offset + maxKeyBytes);
  if (offset > 0 && !isOneOf(text[offset - 1], " \t{[(,"))
    return {};
  if (text[offset] == '"') {
    const size_t end = findStringEnd(window, offset);
    if (window.substr(end).starts_with("\":"))
      return {{offset + 1, end}, skipWhile(text, end + 2, isSpace), true};
  } else if (isAsciiLetter(text[offset]) || text[offset] == '_') {
    const size_t end = skipWhile(window, offset, isKeyByte);
    if (window.substr(end).starts_with('=') && !text.substr(end).starts_with("=="))
      return {{offset, end}, end + 1};
  }
  return {};
}

/// Returns the end of the unquoted value of `key`, which may have brackets and strings.
size_t findValueEnd(std::string_view text, const FieldKey &key) {
  size_t depth = 0;
  size_t offset = key.valueBegin;
  for (; offset < text.size(); ++offset) {
    const char byte = text[offset];
    if (isOneOf(byte, "{[("))
      ++depth;
    else if (byte == '"' && depth > 0)
      offset = findStringEnd(text, offset);
    else if (isOneOf(byte, "}])") ? depth-- == 0
             : key.isJson         ? depth == 0 && byte == ','
                                  : depth == 0 && isSpace(byte) && offset + 1 < text.size() &&
                                        parseKey(text, offset + 1).valueBegin != 0)
      break;
  }
  const size_t end = skipBackWhile(text, std::min(offset, text.size()),
                                   [](char byte) { return isSpace(byte) || byte == ','; });
  return std::max(end, key.valueBegin);
}

void appendFields(const DecodedText &record, uint8_t depth, llvm::BumpPtrAllocator &arena,
                  PrintedFields &fields) {
  const std::string_view text = record.text;
  for (size_t offset = 0; offset < text.size() && fields.size() < maxPrintedFieldCount;) {
    const FieldKey key = parseKey(text, offset);
    if (key.valueBegin == 0) {
      ++offset;
      continue;
    }
    const bool isQuoted = key.valueBegin < text.size() && isOneOf(text[key.valueBegin], "\"'");
    const size_t valueEnd =
        isQuoted ? findStringEnd(text, key.valueBegin) : findValueEnd(text, key);
    DecodedText value = record.slice({key.valueBegin + isQuoted, valueEnd});
    if (isQuoted && value.text.contains('\\'))
      value = unescape(value, Escaping::Backslash, arena);
    const size_t end = std::min(valueEnd + isQuoted, text.size());
    fields.push_back({key.name.in(text), value.text, record.toLineSpan({offset, end}), depth});
    if (depth < maxFieldDepth && (value.text.contains('=') || value.text.contains("\":")))
      appendFields(value, depth + 1, arena, fields);
    offset = end;
  }
}

} // namespace

PrintedFields findPrintedFields(const DecodedText &text, llvm::BumpPtrAllocator &arena) {
  PrintedFields fields;
  appendFields(text, 0, arena, fields);
  return fields;
}

const PrintedField *findFieldByKey(std::span<const PrintedField> fields, std::string_view key,
                                   TextSpan messageSpan) {
  const auto getRank = [&](const PrintedField &field) {
    return std::pair(field.key.size() == key.size(), -field.depth);
  };
  const PrintedField *best = nullptr;
  for (const PrintedField &field : fields)
    if (!key.empty() && field.key.ends_with(key) && !field.span.overlaps(messageSpan) &&
        (field.key.size() == key.size() || field.key.end()[-1 - std::ssize(key)] == '.') &&
        (best == nullptr || getRank(field) >= getRank(*best)))
      best = &field;
  return best;
}

} // namespace tracelsp::resolve
