#include "index/rules/format_arguments.h"

#include "index/rules/format_parser.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace tracelsp {
namespace {

bool isStandardConversion(llvm::StringRef spec) {
  const llvm::StringRef options = spec.drop_front().ltrim("0123456789$-+ #'.*");
  const llvm::StringRef specifier = options.ltrim("hlLqjzt");
  // `splitFormat` does not count the position of a width, as in `%1$*2$d`.
  return !(spec.contains('*') && spec.contains('$')) &&
         (specifier.starts_with('p') ||
          (specifier.size() == 1 && llvm::StringRef("diouxXfFeEgGcs").contains(specifier[0])));
}

bool isPositionalField(llvm::StringRef spec) {
  return !llvm::isAlpha(spec[1]) && spec[1] != '_' && spec.count('{') == 1 && !spec.contains('$') &&
         !spec.contains('*');
}

/// Returns true if `text`, a piece of `format`, has an `opener` that is not doubled.
bool hasUnescapedOpener(std::string_view format, std::string_view text, char opener) {
  const size_t index = text.find(opener);
  return index != std::string_view::npos &&
         getByteAt(format, text.data() - format.data() + index + 1) != opener;
}

} // namespace

std::optional<unsigned> countFormatArguments(std::string_view format, Dialect dialect) {
  const bool hasBraces = dialect == Dialect::Braces || dialect == Dialect::Formatv;
  const bool isPrintf =
      dialect == Dialect::Printf || dialect == Dialect::Kernel || dialect == Dialect::OwnPrintf;
  if ((!hasBraces && !isPrintf) || format.contains(formatGap))
    return std::nullopt;
  llvm::SmallVector<FormatPiece, 16> pieces;
  const unsigned count = splitFormat(format, dialect, 0, pieces);
  const auto isCountable = [&](const FormatPiece &piece) {
    if (piece.kind == FormatPiece::Kind::Text)
      return !hasUnescapedOpener(format, piece.text, hasBraces ? '{' : '%');
    if (piece.kind == FormatPiece::Kind::ErrorText)
      return dialect == Dialect::Printf || piece.text == "%m";
    return hasBraces ? isPositionalField(piece.text) : isStandardConversion(piece.text);
  };
  return llvm::all_of(pieces, isCountable) ? std::optional(count) : std::nullopt;
}

} // namespace tracelsp
