#include "index/log/volatile_values.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace tracelsp {
namespace {

constexpr auto volatileWords = std::to_array<std::string_view>(
    {"id",       "pid",     "ppid",      "tid",    "xid",    "txid",    "uuid",
     "guid",     "getpid",  "getppid",   "gettid", "thread", "process", "ptr",
     "pointer",  "time",    "timestamp", "ts",     "date",   "now",     "elapsed",
     "duration", "latency", "took",      "uptime", "seed",   "nonce"});
/// An id of one of these is assigned by a manufacturer, a standard or an administrator.
constexpr auto stableIdOwners = std::to_array<std::string_view>(
    {"vendor", "manufacturer", "product", "device", "dev", "subsystem", "chip", "board", "model",
     "family", "revision", "class", "type", "protocol", "algorithm", "codec", "error", "user"});
/// A number with such a name is compared even if it looks like an address or a Unix time.
constexpr auto stableWords =
    std::to_array<std::string_view>({"flags", "mask", "mode", "status", "magic", "version", "size",
                                     "capacity", "bytes", "length", "len", "count"});
/// These introduce a duration that the program chose, as in `sleeping for` and `retrying in`.
constexpr auto configuredDurationWords = std::to_array<std::string_view>(
    {"timeout", "interval", "every", "sleep", "sleeping", "retry", "retrying", "delaying"});
constexpr auto linkingWords =
    std::to_array<std::string_view>({"for", "in", "of", "to", "is", "are"});
/// The first units are too short to imply a time when they name a variable.
constexpr size_t shortTimeUnitCount = 4;
constexpr auto timeUnits = std::to_array<std::string_view>(
    {"ns", "us", "ms", "s", "nsec", "usec", "msec", "sec", "nsecs", "usecs", "msecs", "secs",
     "nanoseconds", "microseconds", "milliseconds", "seconds"});
/// The length of a Unix time in seconds, and the shortest address or hash in hexadecimal.
constexpr size_t minTimestampDigits = 10;
constexpr size_t minHexDigits = 7;
/// Limits the text around a token that is read, which keeps the cost linear.
constexpr size_t maxContextBytes = 24;
constexpr unsigned minEphemeralPort = 32768;

bool isInList(llvm::StringRef word, std::span<const std::string_view> words) {
  return !word.empty() && std::ranges::any_of(words, [&](std::string_view entry) {
    return word.size() == entry.size() && word.equals_insensitive(entry);
  });
}

/// Returns the last word of `text`, which may be in camel case, as `Id` is in `getThreadId()`.
llvm::StringRef getLastWord(llvm::StringRef text) {
  text = text.rtrim(" ()[]=:#");
  size_t begin = text.size();
  while (begin > 0 && llvm::isAlpha(text[begin - 1]) &&
         !(begin < text.size() && llvm::isUpper(text[begin]) && llvm::isLower(text[begin - 1])))
    --begin;
  return text.substr(begin);
}

/// Returns the word before `word`, which is a substring of `text`.
llvm::StringRef getPreviousWord(llvm::StringRef text, llvm::StringRef word) {
  return getLastWord(text.take_front(word.data() - text.data()).rtrim("_.->"));
}

/// `name` is an expression, or the text before a number.
Volatility classifyName(llvm::StringRef name) {
  const llvm::StringRef word = getLastWord(name);
  if (word.equals_insensitive("id") && isInList(getPreviousWord(name, word), stableIdOwners))
    return Volatility::Stable;
  if (isInList(word, volatileWords))
    return Volatility::Volatile;
  return isInList(word, stableWords) ? Volatility::Stable : Volatility::Unknown;
}

/// A configured duration is the same in every run, unlike a measured one.
bool namesConfiguredDuration(llvm::StringRef expression) {
  return !expression.contains_insensitive("elapsed") &&
         std::ranges::any_of(
             std::array{"timeout", "interval", "limit", "max", "backoff"},
             [&](llvm::StringRef word) { return expression.contains_insensitive(word); });
}

bool precedesConfiguredDuration(llvm::StringRef text) {
  const llvm::StringRef word = getLastWord(text);
  return isInList(isInList(word, linkingWords) ? getPreviousWord(text, word) : word,
                  configuredDurationWords);
}

/// Returns true if `parts` start with a unit of time, possibly after a fraction as in `.%03d s`.
bool startsWithTimeUnit(std::span<const Part> parts) {
  if (parts.size() > 2 && parts[0].text == "." && parts[1].isPlaceholder)
    parts = parts.subspan(2);
  return !parts.empty() && !parts[0].isPlaceholder &&
         isInList(llvm::StringRef(parts[0].text).ltrim().take_while(llvm::isAlnum), timeUnits);
}

/// Accepts seconds, milliseconds, microseconds and nanoseconds, from 2017 to 2033.
bool isUnixTime(llvm::StringRef digits) {
  return digits.size() >= minTimestampDigits && (digits.size() - minTimestampDigits) % 3 == 0 &&
         digits >= "15" && digits < "2";
}

bool isVolatileNumber(llvm::StringRef digits, llvm::StringRef before, llvm::StringRef after) {
  unsigned port = 0;
  if (digits.size() == 5 &&
      (before.ends_with(":") || getLastWord(before).equals_insensitive("port")) &&
      !digits.getAsInteger(10, port) && port >= minEphemeralPort)
    return true;
  return isUnixTime(digits) || classifyName(before) == Volatility::Volatile ||
         (isInList(after.ltrim().take_while(llvm::isAlnum), timeUnits) &&
          !precedesConfiguredDuration(before));
}

/// `token` is alphanumeric and has a digit; `before` and `after` are the text around it.
bool isVolatileToken(llvm::StringRef token, llvm::StringRef before, llvm::StringRef after) {
  const llvm::StringRef suffix = token.drop_while(llvm::isDigit);
  if (suffix.empty())
    return isVolatileNumber(token, before, after);
  if (suffix.size() < token.size() && isInList(suffix, timeUnits))
    return !precedesConfiguredDuration(before);
  token.consume_front_insensitive("0x");
  const bool isBitMask = token.size() <= 2 * sizeof(uint32_t) && token.contains("000");
  return !isBitMask && token.size() >= minHexDigits && llvm::all_of(token, llvm::isHexDigit);
}

/// Returns the size of the prefix of `text` that has `shape`, in which `9` is a decimal digit and
/// `f` a hexadecimal one; 0 if there is none.
size_t matchShape(llvm::StringRef text, llvm::StringRef shape) {
  const auto isMatch = [](char expected, char byte) {
    return expected == '9'   ? llvm::isDigit(byte)
           : expected == 'f' ? llvm::isHexDigit(byte)
                             : expected == byte;
  };
  return std::ranges::equal(shape, text.take_front(shape.size()), isMatch) ? shape.size() : 0;
}

/// Returns the size of the UUID, date, time or temporary path that `text` starts with, or 0.
size_t findVolatilePrefix(llvm::StringRef text) {
  if (text.starts_with("tmp/") || text.starts_with("tmp."))
    return std::min(text.find_first_of("/ \"'", 4), text.size());
  for (const llvm::StringRef shape : {"ffffffff-ffff-ffff-ffff-ffffffffffff", "9999-99-99T99:99:99",
                                      "9999-99-99", "9999/99/99", "99:99:99"})
    if (const size_t size = matchShape(text, shape); size > 0)
      return std::min(text.find_first_not_of("0123456789.", size), text.size());
  return 0;
}

/// Returns the size of `12.` if `text` starts with a decimal fraction such as `12.5`, or else 0.
size_t getIntegerPartSize(llvm::StringRef text) {
  const size_t size = text.take_while(llvm::isDigit).size();
  return size > 0 && matchShape(text.substr(size), ".9") > 0 ? size + 1 : 0;
}

/// `parts[index]` is a placeholder.
Volatility classifyPlaceholder(std::span<const Part> parts, size_t index) {
  const Part &part = parts[index];
  const llvm::StringRef before = index > 0 ? parts[index - 1].text : "";
  if (part.spec.ends_with('p'))
    return Volatility::Volatile;
  if (precedesConfiguredDuration(before))
    return Volatility::Unknown;
  if (const Volatility volatility = classifyName(part.text); volatility == Volatility::Volatile)
    return classifyName(before) == Volatility::Stable ? Volatility::Unknown : volatility;
  if (isInList(getLastWord(part.text), std::span(timeUnits).subspan(shortTimeUnitCount)) ||
      startsWithTimeUnit(parts.subspan(index + 1)))
    return Volatility::Volatile;
  if (classifyName(part.text) == Volatility::Stable)
    return Volatility::Stable;
  // The word before a string is seldom its name, as in `cannot process %s`.
  return part.spec.ends_with('s') ? Volatility::Unknown : classifyName(before);
}

Volatility classifyExpression(const Message &message, std::string_view expression) {
  if (namesConfiguredDuration(expression))
    return Volatility::Unknown;
  const std::vector<Part> parts = message.getParts();
  for (size_t index = 0; index < parts.size(); ++index)
    if (parts[index].isPlaceholder && parts[index].text == expression)
      return classifyPlaceholder(parts, index);
  // A structured field has no placeholder.
  return classifyPlaceholder(std::array{Part{.isPlaceholder = true, .text = expression}}, 0);
}

/// Returns `text` with `#` for each volatile token. The result may refer to `storage`.
llvm::StringRef maskVolatileTokens(llvm::StringRef text, std::string &storage) {
  storage.clear();
  size_t copiedSize = 0;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = std::max(end, begin + 1)) {
    bool hasDigit = false;
    for (end = begin; end < text.size() && llvm::isAlnum(text[end]); ++end)
      hasDigit |= llvm::isDigit(text[end]);
    const llvm::StringRef rest = text.substr(begin);
    const bool hasSeparator = end < text.size() && llvm::StringRef("-/:.").contains(text[end]);
    if (const size_t prefixSize = hasSeparator && end > begin ? findVolatilePrefix(rest) : 0) {
      end = begin + prefixSize;
    } else if (!hasDigit) {
      continue;
    } else {
      // The digits after a decimal point belong to the number, as in `0.25 ms`.
      const size_t tokenBegin = begin + (hasSeparator ? getIntegerPartSize(rest) : 0);
      if (tokenBegin > begin)
        end = tokenBegin + text.substr(tokenBegin).take_while(llvm::isAlnum).size();
      if (!isVolatileToken(text.slice(tokenBegin, end),
                           text.take_front(begin).take_back(maxContextBytes),
                           text.substr(end, maxContextBytes)))
        continue;
    }
    storage.append(text.slice(copiedSize, begin)) += '#';
    copiedSize = end;
  }
  return storage.empty() ? text : llvm::StringRef(storage.append(text.substr(copiedSize)));
}

} // namespace

std::optional<uint32_t> StableValueHasher::hashValue(const Message &statement,
                                                     std::string_view expression,
                                                     std::string_view text) {
  const auto [entry, isNew] =
      volatilities_.try_emplace({&statement.getRecord(), expression.data()});
  if (isNew)
    entry->second = classifyExpression(statement, expression);
  if (entry->second == Volatility::Volatile)
    return std::nullopt;
  llvm::StringRef stableText = text;
  if (!text.empty() && (llvm::isSpace(text.front()) || llvm::isSpace(text.back())))
    stableText = stableText.trim();
  const bool isVerbatim =
      entry->second == Volatility::Stable
          ? llvm::all_of(stableText, llvm::isAlnum)
          : stableText.size() < minHexDigits && llvm::all_of(stableText, llvm::isDigit);
  if (!isVerbatim)
    stableText = maskVolatileTokens(stableText, maskedText_);
  return static_cast<uint32_t>(llvm::xxh3_64bits(stableText));
}

} // namespace tracelsp
