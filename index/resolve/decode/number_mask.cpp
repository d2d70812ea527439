#include "index/resolve/decode/number_mask.h"

#include "index/frontend/frontend_registry.h"
#include "index/support/byte_block.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace tracelsp::resolve {
namespace {

constexpr std::string_view shortMask = "7";
constexpr std::string_view fractionMask = "777";
constexpr std::string_view bareHexMask = "7f";
constexpr size_t minBareHexBytes = 8;
constexpr size_t maxUnitBytes = 3;
/// A name such as `e1000` or `mac80211` has fewer digits in a row.
constexpr size_t minIdDigitCount = 6;

/// Returns true if a file name and an optional `line` precede `offset`.
bool followsFileName(std::string_view text, size_t offset) {
  constexpr size_t maxSeparatorBytes = 16;
  const auto isSeparator = [](char byte) { return isOneOf(byte, " :(,\"="); };
  size_t end = skipBackWhile(text, offset, isSeparator);
  if (text.substr(0, end).ends_with("line"))
    end = skipBackWhile(text, end - 4, isSeparator);
  const size_t extension = skipBackWhile(text, end, isAsciiLetter);
  return extension > 1 && extension < end && text[extension - 1] == '.' &&
         offset - end <= maxSeparatorBytes;
}

bool precedesSourceExtension(std::string_view text, TextSpan digits) {
  return digits.end + 1 < text.size() && text[digits.end] == '.' &&
         isAsciiLetter(text[digits.end + 1]) &&
         isSourcePath(
             TextSpan(digits.begin, skipWhile(text, digits.end + 1, isAsciiLetter)).in(text));
}

/// Returns true for the last three or more digits of `1.250` or `1,250`, but not of an IP address.
bool isFractionOrGroup(std::string_view text, TextSpan digits) {
  if (digits.size() < 3 || text[digits.begin - 1] != '.')
    return digits.size() == 3 && text[digits.begin - 1] == ',';
  const size_t integer = skipBackWhile(text, digits.begin - 1, isDigit);
  return (integer == 0 || text[integer - 1] != '.') && !text.substr(digits.end).starts_with('.');
}

/// `digits` is the first run of digits in the identifier-like `token`.
std::optional<MaskableNumber> classifyToken(std::string_view text, TextSpan token,
                                            TextSpan digits) {
  const std::string_view spelling = token.in(text);
  if (digits.end + 1 < token.end || digits.begin > token.begin) {
    const size_t hexBegin = llvm::StringRef(spelling).starts_with_insensitive("0x") ? 2 : 0;
    // `E0001234` and `0b10101010` start with text that a pattern may have.
    const bool isPrefixedDecimal =
        hexBegin == 0 && skipWhile(spelling, 2, isDigit) >= spelling.size();
    if (!isPrefixedDecimal && spelling.size() >= (hexBegin > 0 ? hexBegin + 1 : minBareHexBytes) &&
        std::ranges::all_of(spelling.substr(hexBegin), isHexDigit))
      return MaskableNumber{{token.begin + hexBegin, token.end},
                            hexBegin > 0 ? shortMask : bareHexMask};
  }

  const bool isInName = digits.begin > token.begin || token.end - digits.end > maxUnitBytes ||
                        precedesSourceExtension(text, digits);
  if (!isInName && digits.begin > 1 && isDigit(text[digits.begin - 2]))
    return MaskableNumber{digits, isFractionOrGroup(text, digits) ? fractionMask : shortMask};
  if (isInName ? digits.size() < minIdDigitCount : followsFileName(text, digits.begin))
    return std::nullopt;
  return MaskableNumber{digits, shortMask};
}

} // namespace

std::optional<MaskableNumber> findMaskableNumber(std::string_view text, size_t from) {
  // `from` may be before the unit of the previous number.
  if (from > 0)
    from = skipWhile(text, from, isIdentifierByte);
  const auto matchDigits = [](ByteBlock bytes) { return (bytes >= '0') & (bytes <= '9'); };
  while ((from = findByteIf(text, from, matchDigits)) < text.size()) {
    const TextSpan digits(from, skipWhile(text, from, isDigit));
    const TextSpan token(skipBackWhile(text, from, isIdentifierByte),
                         skipWhile(text, digits.end, isIdentifierByte));
    if (const std::optional<MaskableNumber> number = classifyToken(text, token, digits))
      return number;
    from = token.end;
  }
  return std::nullopt;
}

void NumberMap::maskNumbers(std::string_view text,
                            llvm::function_ref<bool(std::string_view)> isKept,
                            std::string &masked) {
  replacements_.clear();
  // No mask is longer than its number.
  masked.resize_and_overwrite(text.size(), [&](char *const output, size_t) {
    char *end = output;
    size_t copiedEnd = 0;
    for (auto number = findMaskableNumber(text, 0); number;
         number = findMaskableNumber(text, number->span.end)) {
      if (isKept && isKept(number->span.in(text)))
        continue;
      end = std::copy(text.begin() + copiedEnd, text.begin() + number->span.begin, end);
      const size_t maskBegin = end - output;
      for (const char byte : number->mask)
        *end++ = byte;
      replacements_.push_back({number->span, {maskBegin, maskBegin + number->mask.size()}});
      copiedEnd = number->span.end;
    }
    return std::copy(text.begin() + copiedEnd, text.end(), end) - output;
  });
}

bool NumberMap::hasMaskedLetters(std::string_view text) const {
  return std::ranges::any_of(replacements_, [&](const Replacement &replacement) {
    return !std::ranges::all_of(replacement.original.in(text), isDigit);
  });
}

uint32_t NumberMap::convertOffset(uint32_t offset, TextSpan Replacement::*from,
                                  TextSpan Replacement::*to) const {
  const auto next = std::ranges::partition_point(
      replacements_, [&](const Replacement &other) { return (other.*from).begin < offset; });
  if (next == replacements_.begin())
    return offset;
  const TextSpan source = (*std::prev(next)).*from;
  const TextSpan target = (*std::prev(next)).*to;
  return offset >= source.end ? target.end + (offset - source.end)
                              : target.begin + std::min(offset - source.begin, target.size());
}

} // namespace tracelsp::resolve
