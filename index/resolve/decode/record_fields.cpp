#include "index/resolve/decode/record_fields.h"

#include "index/resolve/decode/escapes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <functional>

namespace tracelsp::resolve {
namespace {

constexpr size_t maxFieldCount = 64;
/// A container's JSON around a program's JSON around a quoted error.
constexpr unsigned maxNestingDepth = 3;

FieldRole classifyKey(std::string_view key) {
  return llvm::StringSwitch<FieldRole>(key)
      .CasesLower({"message", "msg", "log", "text", "body", "line", "event"}, FieldRole::Message)
      .CasesLower({"textpayload", "short_message", "_raw", "stderr", "stdout", "output"},
                  FieldRole::Message)
      .CasesLower({"err", "error", "exception", "reason", "detail"}, FieldRole::ErrorText)
      .Default(FieldRole::Other);
}

/// Returns the key of the value that starts at `offset`, as in `"key": ` or `key=`.
std::string_view findKey(std::string_view text, size_t offset) {
  size_t end = skipBackWhile(text, offset, isSpace);
  if (end == 0 || !isOneOf(text[end - 1], ":="))
    return {};
  const bool isQuoted = end >= 2 && text[end - 2] == '"';
  if (!isQuoted && text[end - 1] == ':')
    return {};
  end -= isQuoted ? 2 : 1;
  return TextSpan(skipBackWhile(text, end, isIdentifierByte), end).in(text);
}

/// Returns true if the quote at `offset` follows a key or a separator, unlike one in a sentence.
bool opensField(std::string_view text, size_t offset) {
  const size_t before = skipBackWhile(text, offset, isSpace);
  return before == 0 || isOneOf(text[before - 1], ":=,;[{") || text[offset - 1] == '\t';
}

Escaping detectEscaping(std::string_view text, size_t offset) {
  const bool followsSeparator = offset > 0 && isOneOf(text[offset - 1], ",;\t");
  const bool isJson = text.substr(0, offset).substr(0, 256).contains("\":");
  const bool startsRow = offset == 0 && text.contains("\",") && !text.contains("\\\"");
  return (followsSeparator && !isJson) || startsRow ? Escaping::DoubledQuote : Escaping::Backslash;
}

/// Returns the size of `text` if the field is truncated.
size_t findClosingQuote(std::string_view text, size_t offset, Escaping escaping) {
  for (; offset < text.size(); ++offset) {
    if (escaping == Escaping::Backslash ? text[offset] == '\\'
                                        : text.substr(offset).starts_with("\"\""))
      ++offset;
    else if (text[offset] == '"')
      return offset;
  }
  return text.size();
}

/// Rejects levels, times and most ids.
bool mayHoldMessage(std::string_view value) {
  return (value.size() > 7 || value.contains(' ')) && hasWord(value.substr(0, 256), 2);
}

class FieldScanner {
public:
  FieldScanner(llvm::BumpPtrAllocator &arena, llvm::SmallVectorImpl<RecordField> &fields)
      : arena_(arena), fields_(fields) {}

  void scanQuotedFields(const DecodedText &record, unsigned depth) {
    const std::string_view text = record.text;
    for (size_t offset = text.find('"'); offset != notFound && fields_.size() < maxFieldCount;
         offset = text.find('"', offset + 1)) {
      if (!opensField(text, offset))
        continue;
      const Escaping escaping = detectEscaping(text, offset);
      const TextSpan span(offset + 1, findClosingQuote(text, offset + 1, escaping));
      const FieldRole role = classifyKey(findKey(text, offset));
      offset = span.end;
      if (text.substr(span.end).starts_with("\":"))
        scanByteArray(record, span);
      else if (role == FieldRole::Message || mayHoldMessage(span.in(text)))
        addField({unescape(record.slice(span), escaping, arena_), role}, depth);
    }
  }

  /// Adds the text of the first XML element that has a closing tag.
  void scanElement(const DecodedText &record) {
    const std::string_view text = record.text;
    const size_t close = text.find("</");
    const size_t open = close == notFound ? notFound : text.rfind('>', close);
    if (open != notFound && mayHoldMessage(TextSpan(open + 1, close).in(text)))
      fields_.push_back({unescape(record.slice({open + 1, close}), Escaping::Document, arena_)});
  }

private:
  void scanByteArray(const DecodedText &record, TextSpan key) {
    const std::string_view text = record.text;
    const size_t open = skipWhile(text, key.end + 2, isSpace);
    if (classifyKey(key.in(text)) != FieldRole::Message || !text.substr(open).starts_with('['))
      return;
    const size_t end =
        skipWhile(text, open + 1, [](char byte) { return isDigit(byte) || isOneOf(byte, ", "); });
    if (end > open + 1)
      fields_.push_back(
          {decodeByteArray(record.slice({open + 1, end}), arena_), FieldRole::Message});
  }

  void addField(const RecordField &field, unsigned depth) {
    const size_t index = fields_.size();
    fields_.push_back(field);
    if (depth == maxNestingDepth)
      return;
    scanQuotedFields(field.value, depth + 1);
    const auto innerFields = llvm::drop_begin(fields_, index + 1);
    if (field.value.text.starts_with('{') &&
        llvm::is_contained(llvm::map_range(innerFields, std::mem_fn(&RecordField::role)),
                           FieldRole::Message))
      fields_.erase(fields_.begin() + index);
  }

  llvm::BumpPtrAllocator &arena_;
  llvm::SmallVectorImpl<RecordField> &fields_;
};

} // namespace

void findRecordFields(const DecodedText &record, llvm::BumpPtrAllocator &arena,
                      llvm::SmallVectorImpl<RecordField> &fields) {
  FieldScanner scanner(arena, fields);
  scanner.scanQuotedFields(record, 1);
  if (record.text.ends_with('>'))
    scanner.scanElement(record);
}

} // namespace tracelsp::resolve
