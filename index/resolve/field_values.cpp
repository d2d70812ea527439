#include "index/resolve/field_values.h"

#include "index/resolve/decode/escapes.h"
#include "index/resolve/decode/printed_fields.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace tracelsp::resolve {

void excludeFields(const LinePiece &piece, std::string_view text, PrintedExtent &extent) {
  const TextSpan core = piece.match.core;
  llvm::BumpPtrAllocator arena;
  const PrintedFields printed =
      findPrintedFields(DecodedText{text}.slice({core.end, text.size()}), arena);
  if (llvm::none_of(piece.message.getFields(), [&](const MessageField &field) {
        return findFieldByKey(printed, field.key, core) != nullptr;
      }))
    return;
  // The first may be a field of the logger, not of the statement.
  const size_t begin = skipBackWhile(text, printed.front().span.begin,
                                     [](char byte) { return isSpace(byte) || byte == '{'; });
  extent.end = std::max<size_t>(begin, core.end);
  extent.isEndKnown = true;
}

void appendFieldValues(std::string_view line, Match &match) {
  llvm::BumpPtrAllocator arena;
  const PrintedFields printed = findPrintedFields(removeTerminalCodes({line}, arena), arena);
  for (const MessageField &field : match.message.getFields())
    if (const PrintedField *found = findFieldByKey(printed, field.key, {match.begin, match.end}))
      match.values.push_back({field.expression, std::string(found->value)});
}

} // namespace tracelsp::resolve
