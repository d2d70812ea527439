#include "index/rules/catalog_format.h"

#include "index/rules/format_parser.h"
#include "index/rules/tablegen_format.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

CatalogPattern convertRuleDialect(std::string_view format, Dialect dialect) {
  llvm::SmallVector<FormatPiece, 16> pieces;
  splitFormat(format, dialect, 0, pieces);
  CatalogPattern result;
  for (const FormatPiece &piece : pieces) {
    if (piece.kind == FormatPiece::Kind::Text) {
      result.pattern += piece.text;
      continue;
    }
    result.pattern += piece.marker;
    result.placeholders.push_back({piece.argument, std::string(piece.text)});
  }
  return result;
}

CatalogPattern convertMessageFormat(std::string_view format) {
  CatalogPattern result;
  bool isQuoted = false;
  for (size_t offset = 0; offset < format.size(); ++offset) {
    const char byte = format[offset];
    const char next = getByteAt(format, offset + 1);
    if (byte == '\'' && next != '\'') {
      isQuoted = !isQuoted;
    } else if (byte != '{' || isQuoted || !isDigitByte(next)) {
      result.pattern += byte;
      offset += byte == '\'' ? 1 : 0;
    } else {
      const size_t start = offset;
      for (unsigned depth = 1; depth > 0 && offset + 1 < format.size();) {
        ++offset;
        depth += format[offset] == '{' ? 1 : 0;
        depth -= format[offset] == '}' ? 1 : 0;
      }
      const llvm::StringRef spec = format.substr(start, offset + 1 - start);
      unsigned argument = noArgument;
      spec.drop_front().consumeInteger(10, argument);
      result.pattern += marker::any;
      result.placeholders.push_back({argument, spec.str()});
    }
  }
  return result;
}

/// Converts the `Numbered` and `Percent` dialects.
CatalogPattern convertPercentSigns(std::string_view format, bool isNumbered) {
  CatalogPattern result;
  for (size_t offset = 0; offset < format.size(); ++offset) {
    const char next = getByteAt(format, offset + 1);
    if (format[offset] != '%' || next == '%' || (isNumbered && !isDigitByte(next))) {
      result.pattern += format[offset];
      offset += format[offset] == '%' && next == '%' ? 1 : 0;
      continue;
    }
    llvm::StringRef rest = format.substr(offset + 1);
    unsigned number = result.placeholders.size() + 1;
    if (isNumbered)
      rest.consumeInteger(10, number);
    const size_t specSize = format.size() - rest.size() - offset;
    result.pattern += marker::any;
    result.placeholders.push_back({number - 1, std::string(format.substr(offset, specSize))});
    offset += specSize - 1;
  }
  return result;
}

/// Returns true if `rest`, the text after `%` or `%N`, cannot continue a printf conversion.
bool endsPercentPlaceholder(std::string_view rest) {
  const char next = getByteAt(rest, 0);
  if (next == '.' || next == '\'' || next == '-')
    return !llvm::isAlnum(getByteAt(rest, 1)) &&
           !std::string_view(".*").contains(getByteAt(rest, 1));
  return !llvm::isAlnum(next) && !std::string_view("$*#+%").contains(next);
}

} // namespace

std::string CatalogPattern::encodePlaceholders(std::span<const std::string> arguments) const {
  std::string encoded;
  for (const auto &[argument, spec] : placeholders) {
    encoded.append(argument < arguments.size() ? arguments[argument] : spec).push_back('\0');
    encoded.append(spec).push_back('\0');
  }
  return encoded;
}

CatalogDialect guessCatalogDialect(std::string_view format) {
  bool hasNumbered = false;
  bool hasBarePercent = false;
  for (size_t offset = format.find('%'); offset != std::string_view::npos;
       offset = format.find('%', offset + 1)) {
    const std::string_view rest = format.substr(offset + 1);
    const bool isNumbered =
        isDigitByte(getByteAt(rest, 0)) && endsPercentPlaceholder(rest.substr(1));
    if (rest.starts_with("select{") || (isNumbered && rest.front() == '0'))
      return CatalogDialect::TableGen;
    hasNumbered |= isNumbered;
    const char previous = getByteAt(format, offset - 1);
    hasBarePercent |= endsPercentPlaceholder(rest) && !llvm::isAlnum(previous) && previous != '%';
  }
  if (hasNumbered)
    return CatalogDialect::Numbered;
  switch (guessDialect(format)) {
  case Dialect::Braces:
    return CatalogDialect::Braces;
  case Dialect::Plain:
    return hasBarePercent ? CatalogDialect::Percent : CatalogDialect::Plain;
  default:
    return CatalogDialect::Printf;
  }
}

std::vector<CatalogPattern> expandCatalogFormat(std::string_view format, CatalogDialect dialect) {
  std::string text(format);
  std::erase_if(text, [](char byte) { return byte == '\0' || isMarker(byte); });
  switch (dialect == CatalogDialect::Guess ? guessCatalogDialect(text) : dialect) {
  case CatalogDialect::Printf:
    return {convertRuleDialect(text, Dialect::Printf)};
  case CatalogDialect::Braces:
    return {convertRuleDialect(text, Dialect::Braces)};
  case CatalogDialect::MessageFormat:
    return {convertMessageFormat(text)};
  case CatalogDialect::TableGen:
    return expandTableGenFormat(text);
  case CatalogDialect::Numbered:
    return {convertPercentSigns(text, true)};
  case CatalogDialect::Percent:
    return {convertPercentSigns(text, false)};
  default:
    return {{std::move(text), {}}};
  }
}

} // namespace tracelsp
