#include "index/rules/format_parser.h"

#include "index/model/pattern.h"
#include "index/support/byte_block.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

constexpr size_t maxBraceFieldBytes = 64;

bool isOneOf(char byte, std::string_view bytes) {
  return std::ranges::find(bytes, byte) != bytes.end();
}

char getConversionMarker(char conversion) {
  switch (conversion) {
  case 'd':
  case 'i':
  case 'u':
  case 'o':
    return marker::integer;
  case 'x':
  case 'X':
    return marker::hex;
  case 'f':
  case 'F':
  case 'e':
  case 'E':
  case 'g':
  case 'G':
    return marker::real;
  case 'c':
    return marker::character;
  default:
    return marker::any;
  }
}

class FormatSplitter {
public:
  FormatSplitter(std::string_view format, Dialect dialect, unsigned valuesPerGap,
                 llvm::SmallVectorImpl<FormatPiece> &pieces)
      : format_(format), dialect_(dialect), valuesPerGap_(valuesPerGap), pieces_(pieces) {}

  unsigned splitPieces() {
    const bool hasBraces = dialect_ == Dialect::Braces || dialect_ == Dialect::Formatv;
    const bool isPlain = dialect_ == Dialect::Plain || dialect_ == Dialect::Joined;
    const char opener = isPlain ? formatGap : hasBraces ? '{' : '%';
    const char closer = dialect_ == Dialect::Braces ? '}' : opener;
    const auto matchSpecialBytes = [=](ByteBlock block) {
      return (block == static_cast<uint8_t>(opener)) | (block == static_cast<uint8_t>(closer)) |
             (block == static_cast<uint8_t>(formatGap));
    };
    while ((offset_ = findByteIf(format_, offset_, matchSpecialBytes)) < format_.size()) {
      const size_t start = offset_;
      const char byte = format_[offset_++];
      if (byte == formatGap)
        emitGap(start);
      else if (peekByte() == byte)
        emitText(offset_, offset_ + 1);
      else if (byte != opener || !parseField(start))
        offset_ = start + 1;
    }
    emitText(format_.size(), format_.size());
    return valueCount_;
  }

private:
  char peekByte(size_t ahead = 0) const { return getByteAt(format_, offset_ + ahead); }

  void emitText(size_t end, size_t resume) {
    if (end > textStart_)
      pieces_.push_back({FormatPiece::Kind::Text, format_.substr(textStart_, end - textStart_)});
    offset_ = textStart_ = resume;
  }

  void emitPiece(FormatPiece::Kind kind, size_t start, char marker, unsigned argument) {
    emitText(start, offset_);
    pieces_.push_back({kind, format_.substr(start, offset_ - start), marker, argument});
    if (argument != noArgument)
      valueCount_ = std::max(valueCount_, argument + 1);
  }

  void emitGap(size_t start) {
    nextArgument_ += valuesPerGap_;
    emitPiece(FormatPiece::Kind::Gap, start, marker::any,
              valuesPerGap_ > 0 ? nextArgument_ - 1 : noArgument);
  }

  std::optional<unsigned> parseNumber() {
    std::optional<unsigned> value;
    for (; isDigitByte(peekByte()); ++offset_)
      value = std::min((value.value_or(0) * 10) + (peekByte() - '0'), noArgument - 1);
    return value;
  }

  /// Parses the `2$` of a positional argument and returns its 0-based index.
  std::optional<unsigned> parsePosition() {
    const size_t start = offset_;
    if (const auto value = parseNumber(); value > 0U && peekByte() == '$') {
      ++offset_;
      return *value - 1;
    }
    offset_ = start;
    return std::nullopt;
  }

  /// Returns the number of sequential values that the width or precision consumes.
  unsigned parseWidthOrPrecision() {
    if (peekByte() != '*') {
      parseNumber();
      return 0;
    }
    ++offset_;
    return parsePosition() ? 0 : 1;
  }

  void skipLengthModifier() {
    // A gap completes the conversion, unless a conversion specifier follows it.
    if (peekByte() == formatGap && isOneOf(peekByte(1), "diuxX") && !llvm::isAlpha(peekByte(2)))
      ++offset_;
    if (peekByte() == 'I' && isDigitByte(peekByte(1)) && isDigitByte(peekByte(2)))
      offset_ += 3;
    // C23's `%w32d` and `%wf32d`.
    if (const size_t digit = peekByte(1) == 'f' ? 2 : 1;
        peekByte() == 'w' && isDigitByte(peekByte(digit))) {
      offset_ += digit;
      parseNumber();
    }
    while (isOneOf(peekByte(), "hlLqjzZt"))
      ++offset_;
  }

  /// Skips the extension after `%p`. Returns true if the output may be other than an address.
  bool skipPointerExtension() {
    const bool mayBeExtended =
        llvm::isAlnum(peekByte()) || peekByte() == '\a' || peekByte() == formatGap;
    while (dialect_ != Dialect::Printf && llvm::isAlnum(peekByte()))
      ++offset_;
    // `\a` and a letter extend `%p` without failing the compiler's format check.
    if (peekByte() == '\a' && llvm::isAlpha(peekByte(1)))
      offset_ += 2;
    return mayBeExtended;
  }

  /// Parses the field whose opening byte is at `start`. Returns false if it is literal text.
  bool parseField(size_t start) {
    if (format_[start] == '{')
      return parseBraceField(start);
    return dialect_ == Dialect::Numbered ? parseNumberedField(start) : parseConversion(start);
  }

  bool parseNumberedField(size_t start) {
    offset_ += peekByte() == 'L' ? 1 : 0;
    const auto number = parseNumber();
    if (!(number > 0U))
      return false;
    // In `%1%2` and `%1% done`, the `%` belongs to the field only if every field has one.
    if (!hasClosedFields_)
      hasClosedFields_ = peekByte() == '%' && hasOnlyClosedFields();
    offset_ += *hasClosedFields_ && peekByte() == '%' ? 1 : 0;
    emitPiece(FormatPiece::Kind::Conversion, start, marker::any, *number - 1);
    return true;
  }

  bool hasOnlyClosedFields() const {
    for (size_t offset = format_.find('%'); offset != std::string_view::npos;
         offset = format_.find('%', offset + 1)) {
      offset = format_.find_first_not_of("0123456789", offset + 1);
      if (getByteAt(format_, offset) != '%')
        return false;
    }
    return true;
  }

  void skipFormatvSpaces() {
    while (dialect_ == Dialect::Formatv && peekByte() == ' ')
      ++offset_;
  }

  bool parseConversion(size_t start) {
    const auto explicitArgument = parsePosition();
    // An annotation, as in `%{public}s`.
    if (peekByte() == '{')
      if (const size_t close = format_.substr(offset_, maxBraceFieldBytes).find('}');
          close != std::string_view::npos)
        offset_ += close + 1;
    // glibc's `I` flag selects the locale's digits.
    while (isOneOf(peekByte(), "-+ #0'") || (peekByte() == 'I' && isOneOf(peekByte(1), "diux")))
      ++offset_;
    unsigned stars = parseWidthOrPrecision();
    if (peekByte() == '.') {
      ++offset_;
      stars += parseWidthOrPrecision();
    }
    skipLengthModifier();
    // Custom printf implementations accept a size alone (`%z`) or after the specifier (`%uz`).
    const bool mayBeOwn = dialect_ != Dialect::Kernel;
    if (mayBeOwn && isOneOf(format_[offset_ - 1], "zL") && !llvm::isAlpha(peekByte()) &&
        peekByte() != formatGap) {
      emitPiece(FormatPiece::Kind::Conversion, start, marker::integer, nextArgument_++);
      return true;
    }
    const char letter = peekByte();
    const bool hasLateSize = mayBeOwn && isOneOf(letter, "uxX") &&
                             isOneOf(peekByte(1), "dizADLO") && !isWordByte(peekByte(2));
    // "100% sure" is text, though printf would read a conversion there.
    if ((!llvm::isAlpha(letter) && letter != formatGap && letter != '@') ||
        (format_[start + 1] == ' ' && llvm::isAlpha(peekByte(1))))
      return false;
    ++offset_;
    if (letter == 'm') {
      emitPiece(FormatPiece::Kind::ErrorText, start, marker::any, noArgument);
      return true;
    }
    const bool isAddress = letter == 'p' && !skipPointerExtension();
    offset_ += hasLateSize ? 1 : 0;
    nextArgument_ += stars;
    const bool isPaddedCharacter = letter == 'c' && offset_ - start > 2;
    emitPiece(FormatPiece::Kind::Conversion, start,
              isPaddedCharacter || hasLateSize ? marker::any
                                               : getConversionMarker(isAddress ? 'x' : letter),
              explicitArgument ? *explicitArgument : nextArgument_++);
    return true;
  }

  bool parseBraceField(size_t start) {
    skipFormatvSpaces();
    const auto explicitArgument = parseNumber();
    if (explicitArgument)
      skipFormatvSpaces();
    else if (dialect_ != Dialect::Formatv)
      offset_ = skipWord(format_, offset_);
    if (!isOneOf(peekByte(), "}:,"))
      return false;
    unsigned nested = 0;
    for (unsigned depth = 1; depth > 0; ++offset_) {
      if (offset_ >= format_.size() || offset_ - start > maxBraceFieldBytes ||
          peekByte() == formatGap)
        return false;
      nested += peekByte() == '{' && peekByte(1) == '}' ? 1 : 0;
      depth += peekByte() == '{' ? 1 : 0;
      depth -= peekByte() == '}' ? 1 : 0;
    }
    emitPiece(FormatPiece::Kind::Conversion, start, marker::any,
              explicitArgument ? *explicitArgument : nextArgument_++);
    nextArgument_ += nested;
    return true;
  }

  std::string_view format_;
  Dialect dialect_;
  unsigned valuesPerGap_;
  llvm::SmallVectorImpl<FormatPiece> &pieces_;
  size_t offset_ = 0;
  size_t textStart_ = 0;
  unsigned nextArgument_ = 0;
  unsigned valueCount_ = 0;
  std::optional<bool> hasClosedFields_;
};

} // namespace

unsigned splitFormat(std::string_view format, Dialect dialect, unsigned valuesPerGap,
                     llvm::SmallVectorImpl<FormatPiece> &pieces) {
  pieces.clear();
  if (dialect == Dialect::Guess)
    dialect = guessDialect(format);
  return FormatSplitter(format, dialect, valuesPerGap, pieces).splitPieces();
}

Dialect guessDialect(std::string_view format) {
  const auto matchOpeners = [](ByteBlock block) { return (block == '%') | (block == '{'); };
  for (size_t at = 0; (at = findByteIf(format, at, matchOpeners)) < format.size(); ++at) {
    const char next = getByteAt(format, at + 1);
    if (format[at] == '%' && (isOneOf(next, "sduxXcpfgimlzhI.-#*{%") || next == formatGap ||
                              (isDigitByte(next) && (llvm::isAlnum(getByteAt(format, at + 2)) ||
                                                     getByteAt(format, at + 2) == '$'))))
      return Dialect::OwnPrintf;
    if (format[at] == '{' && (next == '}' || next == ':' ||
                              (isDigitByte(next) && isOneOf(getByteAt(format, at + 2), "}:,"))))
      return Dialect::Braces;
  }
  return Dialect::Plain;
}

} // namespace tracelsp
