#include "index/resolve/decode/line_decoder.h"

#include "index/resolve/decode/escapes.h"
#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/decode/record_fields.h"
#include "index/support/byte_block.h"
#include "index/support/utf8.h"

#include <algorithm>

namespace tracelsp::resolve {
namespace {

/// A progress bar can redraw a line thousands of times. Only the first and the last parts are read.
constexpr size_t maxPartCount = 256;

void addUnescaped(const DecodedText &line, llvm::BumpPtrAllocator &arena,
                  llvm::SmallVectorImpl<Decoding> &decodings) {
  const std::string_view text = line.text;
  const auto matchEscapeStarts = [](ByteBlock bytes) {
    return (bytes == '\\') | (bytes == '#') | (bytes == '^') | (bytes == '&') | (bytes > 0x7f);
  };
  if (findByteIf(text, 0, matchEscapeStarts) == text.size())
    return;
  const auto hasAny = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.contains(part); });
  };
  if (text.contains('\\') || hasAny({"#0", "^["})) {
    // A lone `\t` or `\n` is more often part of a Windows path.
    const bool isCertain = text.ends_with("\\n") ||
                           hasAny({"\\r\\n", "\\u001b[", "\\x1b[", "033[", "^[[", "#012", "#015"});
    if (isCertain || hasAny({"\\\"", "#011"}))
      decodings.insert(isCertain ? decodings.begin() : decodings.end(),
                       {unescape(line, Escaping::Backslash, arena), Decoding::Unescaped});
  }
  if ((text.contains('&') && text.contains(';')) || hasAny({"\xe2\x80", "\u00a0"}))
    if (const DecodedText plain = unescape(line, Escaping::Document, arena); plain.text != text)
      decodings.insert(decodings.begin(), {plain, Decoding::Unescaped});
}

} // namespace

llvm::SmallVector<Decoding, 2> decodeLine(const DecodedText &line, llvm::BumpPtrAllocator &arena) {
  const size_t markSize = line.text.starts_with(utf8ByteOrderMark) ? utf8ByteOrderMark.size() : 0;
  const DecodedText plain = removeTerminalCodes(line.slice({markSize, line.text.size()}), arena);
  llvm::SmallVector<RecordField, 4> fields;
  findRecordFields(plain, arena, fields);

  llvm::SmallVector<Decoding, 2> decodings;
  for (const RecordField &field : fields)
    if (field.role == FieldRole::Message)
      decodings.push_back({field.value, Decoding::MessageField});
  const bool hasMessageField = !decodings.empty();
  if (!hasMessageField || !plain.text.substr(findContentBegin(plain.text)).starts_with('{'))
    decodings.push_back({plain, Decoding::Plain});
  if (!hasMessageField)
    addUnescaped(plain, arena, decodings);
  // The other fields of a record with a message are metadata, such as a command line.
  for (const RecordField &field : fields)
    if (field.role == FieldRole::ErrorText || (field.role == FieldRole::Other && !hasMessageField))
      decodings.push_back({field.value, Decoding::OtherField});
  return decodings;
}

llvm::SmallVector<DecodedText, 1> splitAtLineBreaks(const DecodedText &text) {
  llvm::SmallVector<DecodedText, 1> parts;
  if (text.text.contains('\n') || text.text.contains('\r')) {
    const auto isText = [](char byte) { return byte != '\n' && byte != '\r'; };
    size_t end = text.text.size();
    while (end != notFound && parts.size() < maxPartCount) {
      const size_t begin = skipBackWhile(text.text, end, isText);
      if (begin < end)
        parts.push_back(text.slice({begin, end}));
      end = begin - 1;
    }
    if (const size_t firstEnd = skipWhile(text.text, 0, isText); end != notFound && firstEnd > 0)
      parts.push_back(text.slice({0, firstEnd}));
    std::ranges::reverse(parts);
  }
  if (parts.empty())
    parts.push_back(text);
  for (DecodedText &part : parts)
    part.contentBegin = findContentBegin(part.text);
  return parts;
}

std::optional<size_t> findContainerPayload(std::string_view line, char tag) {
  constexpr size_t maxTimestampBytes = 40;
  if (line.size() < 30 || line[10] != 'T' || !isDigit(line[0]))
    return std::nullopt;
  const size_t stream = line.substr(0, maxTimestampBytes).find(' ');
  const std::string_view rest = line.substr(std::min(stream, line.size()));
  if ((!rest.starts_with(" stdout ") && !rest.starts_with(" stderr ")) || rest.size() < 10 ||
      rest[8] != tag || rest[9] != ' ')
    return std::nullopt;
  return stream + 10;
}

DecodedText appendPieces(const DecodedText &first, std::span<const std::string_view> pieces,
                         std::string_view separator, llvm::BumpPtrAllocator &arena) {
  size_t capacity = first.text.size();
  for (const std::string_view piece : pieces)
    capacity += separator.size() + piece.size();
  DecodedTextBuilder builder(first, capacity, arena);
  for (size_t offset = 0; offset < first.text.size(); ++offset)
    builder.append(first.text.substr(offset, 1), offset);
  for (const std::string_view piece : pieces) {
    builder.append(separator, first.text.size());
    builder.append(piece, first.text.size());
  }
  DecodedText joined = builder.finish();
  joined.contentBegin = first.contentBegin;
  return joined;
}

} // namespace tracelsp::resolve
