#include "index/rules/level_inference.h"

#include "index/support/keyword_map.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>
#include <array>
#include <string>

namespace tracelsp {
namespace {

using NameWord = llvm::SmallString<16>;
using NameWords = llvm::SmallVector<NameWord, 6>;

/// Splits `name` into lower-case words: `HTTPLogError2` and `http_log_error` yield the same words.
NameWords splitNameWords(std::string_view name) {
  NameWords words;
  for (size_t at = 0; at < name.size(); ++at) {
    if (!llvm::isAlpha(name[at]))
      continue;
    const char before = getByteAt(name, at - 1);
    const bool startsWord = llvm::isUpper(name[at]) &&
                            (llvm::isLower(before) || llvm::isLower(getByteAt(name, at + 1)));
    if (!llvm::isAlpha(before) || startsWord)
      words.emplace_back();
    words.back().push_back(llvm::toLower(name[at]));
  }
  return words;
}

/// Also accepts words that imply a level only in the name of a constant.
std::optional<Level> getConstantWordLevel(llvm::StringRef word) {
  return llvm::StringSwitch<std::optional<Level>>(word)
      .Case("important", Level::Info)
      .Case("warnings", Level::Warning)
      .Cases({"errors", "nonfatal", "severe", "syserr", "usage"}, Level::Error)
      .Default(parseLevelWord(word));
}

/// Returns the level of the stem in `ldbg`, `xerror`, `warnx`, `debugf`, `logerr` and `errmsg`.
std::optional<Level> getCompoundWordLevel(llvm::StringRef word) {
  if (const auto level = parseLevelWord(word))
    return level;
  static constexpr auto affixes =
      std::to_array<llvm::StringLiteral>({"log", "msg", "printf", "printk", "print"});
  static constexpr auto stems = std::to_array<llvm::StringLiteral>(
      {"debug", "dbg", "error", "warning", "warn", "fatal", "errx"});
  for (const llvm::StringRef affix : affixes) {
    llvm::StringRef rest = word;
    if (rest.consume_front(affix) || rest.consume_back(affix))
      return parseLevelWord(rest);
  }
  for (const llvm::StringRef stem : stems)
    if ((word.ends_with(stem) && (word.size() <= stem.size() + 2 || stem.size() > 4)) ||
        (word.drop_back() == stem && llvm::StringRef("fxv").contains(word.back())))
      return parseLevelWord(stem.rtrim('x'));
  return std::nullopt;
}

bool isLogWord(llvm::StringRef word) {
  return (word.ends_with("log") && word.size() <= 5) || word.ends_with("printk") ||
         llvm::StringSwitch<bool>(word)
             .Cases({"logf", "logv", "logger", "logging", "logmsg", "syslog", "logit"}, true)
             .Cases({"logd", "logi", "logw", "loge"}, true)
             .Default(false);
}

bool isPrintWord(llvm::StringRef word) {
  return word.ends_with("printf") || word.starts_with("print") || word.ends_with("puts") ||
         word.starts_with("dump");
}

/// Returns true for `report_loss` and `msg_sink`, and false for `make_report` and `MsgTable`.
bool isReporterName(const NameWords &words, bool isCamelCase) {
  if (words.empty())
    return false;
  const llvm::StringRef first = words.front();
  return first == "say" || first == "diag" || words.back() == "putstr" ||
         words.back() == "stderr" ||
         (!isCamelCase && (first == "report" || first == "msg" || words.back() == "message"));
}

/// Returns true if `word` marks a callee that tests, looks up or declares a message.
bool isNonPrintingWord(llvm::StringRef word) {
  static constexpr KeywordMap<bool> words = {
      {{"expect", "expected", "is", "has", "match", "matches", "contains", "find"}, true},
      {{"define", "declare", "register", "option", "param", "verify", "counter"}, true},
      {{"assert", "eq", "equal", "debugfs", "get", "time", "scoped", "compiletime"}, true},
  };
  return words.find(word).has_value();
}

bool isDebugFlagWord(llvm::StringRef word) {
  return word.contains("debug") || word.contains("dbg") || word.starts_with("verbos") ||
         word.starts_with("trac") || word.starts_with("logl") || word == "quiet";
}

/// Returns true for `log_level` and `WITH_LOGGING`, and false for `log` and `log_callback`.
bool isLogFlagName(std::string_view name, const NameWords &words) {
  const auto isSetting = [](llvm::StringRef word) {
    return word.starts_with("enable") || word.starts_with("flag") || word == "level" ||
           word == "mask" || word == "logging";
  };
  const auto isLog = [](llvm::StringRef word) { return isLogWord(word) && word.back() != 'k'; };
  return llvm::any_of(words, isLog) && (isUpperCaseName(name) || llvm::any_of(words, isSetting));
}

bool isComparisonName(const NameWords &words) {
  for (const auto &[index, word] : llvm::enumerate(words)) {
    const llvm::StringRef next = index + 1 < words.size() ? words[index + 1].str() : "";
    if (word.ends_with("cmp") || word.ends_with("scanf") ||
        llvm::StringSwitch<bool>(word)
            .Cases({"strstr", "strnstr", "strcasestr", "memmem", "fnmatch", "strptime"}, true)
            .Cases({"streq", "strneq", "strcaseeq", "startswith", "endswith"}, true)
            .Cases({"starts", "ends", "begins"}, next == "with")
            .Case("has", next == "prefix" || next == "suffix" || next == "substr")
            .Default(false))
      return true;
  }
  return false;
}

bool isAssertionName(std::string_view name, const NameWords &words) {
  const auto isCompileTime = [](llvm::StringRef word) {
    return word == "static" || word == "build" || word.starts_with("compile");
  };
  if (words.empty() || llvm::any_of(words, isCompileTime))
    return false;
  const auto isAssert = [](llvm::StringRef word) {
    return word.ends_with("assert") && word != "deassert";
  };
  if (isAssert(words.front()) || isAssert(words.back()))
    return true;
  const bool isComparison =
      words.size() > 1 &&
      llvm::is_contained({"eq", "ne", "lt", "le", "gt", "ge"}, words.back().str());
  const llvm::StringRef verb = words.end()[isComparison ? -2 : -1];
  return isUpperCaseName(name) && (name.ends_with("BUG_ON") || verb == "verify" ||
                                   (verb.ends_with("check") && verb.size() <= 6));
}

bool isLevelFamilyWord(llvm::StringRef word) {
  return isLogWord(word) || word.starts_with("log") || word == "level" || word == "severity";
}

} // namespace

std::optional<Level> parseLevelWord(std::string_view word) {
  static constexpr KeywordMap<Level> levels = {
      {{"trace"}, Level::Trace},
      {{"debug", "dbg", "dbgs", "verbose", "dprintf", "dprintk", "dprint"}, Level::Debug},
      {{"dlog", "vlog", "deb", "dfprintk"}, Level::Debug},
      {{"logd"}, Level::Debug},
      {{"info", "infof", "inf", "notice", "note", "logi"}, Level::Info},
      {{"warn", "warning", "wrn", "logw"}, Level::Warning},
      {{"err", "error", "crit", "critical", "alert", "fail", "complain"}, Level::Error},
      {{"failure", "failf", "throw", "loge"}, Level::Error},
      {{"fatal", "panic", "die", "abort", "emerg", "emergency", "unreachable"}, Level::Fatal},
  };
  return levels.find(word);
}

NameHint inferNameHint(std::string_view name) {
  const NameWords words = splitNameWords(name);
  NameHint hint = {.isLogger = llvm::any_of(words, isLogWord),
                   .isPrinter = llvm::any_of(words, isPrintWord),
                   .isDebugFlag =
                       llvm::any_of(words, isDebugFlagWord) || isLogFlagName(name, words)};
  hint.isComparison = isComparisonName(words);
  hint.isAssertion = isAssertionName(name, words);
  if (llvm::any_of(words, isNonPrintingWord) || (!words.empty() && words.front() == "module"))
    return {.isNonPrinting = true,
            .isDebugFlag = hint.isDebugFlag,
            .isComparison = hint.isComparison,
            .isAssertion = hint.isAssertion};

  // `set_error` creates a message, but `set_log_prefix` does not.
  const bool sets = llvm::is_contained(words, "set");
  hint.isLogger &= !sets && !llvm::is_contained(words, "run");
  const bool isCamelCase = words.size() > 1 && name.find('_') == std::string_view::npos;
  hint.isReporter = !sets && isReporterName(words, isCamelCase);
  for (const NameWord &word : words) {
    const auto level = getCompoundWordLevel(word);
    // `TypeInfo` and `debug_info` are nouns, and so is `stack_trace_entry`.
    const bool isLast = &word == &words.back();
    const bool isNoun = level == Level::Info    ? isCamelCase || !isLast || sets
                        : level == Level::Debug ? isCamelCase && !isLast && (&word)[1] == "info"
                                                : level == Level::Trace && words.size() > 3;
    // `app_vlog` is the `va_list` variant of `app_log`; only a leading `vlog` means verbose.
    const bool takesList = word == "vlog" && &word != words.begin() && !isUpperCaseName(name);
    if (!level || takesList || (word == "abort" && !isLast && isCamelCase) ||
        (isNoun && !hint.isLogger && !hint.isPrinter))
      continue;
    // The more severe word wins in `DBG_ERR` and `fatal_error`; the first wins in `debug_info`.
    if (!hint.level || (*level > *hint.level && *level != Level::Info))
      hint.level = level;
  }
  const std::string lowerCaseName = llvm::StringRef(name).lower();
  const auto containsWord = [&](std::string_view word) { return lowerCaseName.contains(word); };
  hint.isFormatter = !hint.getWrapperLevel() &&
                     (name == "fmt" || containsWord("format") ||
                      (containsWord("printf") &&
                       llvm::any_of(std::array{"sprintf", "snprintf", "catprintf", "stringprintf"},
                                    containsWord)));
  hint.isComparison &= !hint.getWrapperLevel() && !hint.isPrinter;
  return hint;
}

std::optional<Level> inferConstantLevel(std::string_view name) {
  const NameWords words = splitNameWords(name);
  return words.empty() ? std::nullopt : getConstantWordLevel(words.back());
}

std::optional<Level> inferChannelLevel(std::string_view name) {
  for (const NameWord &word : splitNameWords(name))
    if (const auto level = parseLevelWord(word.str()); level && level <= Level::Debug)
      return level;
  return std::nullopt;
}

bool isLevelFamilyName(std::string_view name) {
  return llvm::any_of(splitNameWords(name), isLevelFamilyWord);
}

bool isNaturalLanguage(std::string_view text) {
  // Counting without branches lets the compiler vectorize the loop.
  uint32_t letters = 0;
  uint32_t codeByteCount = 0;
  const auto isLetter = [](uint8_t byte) {
    return (static_cast<uint8_t>((byte | 0x20) - 'a') < 26) | (byte >= 0x80);
  };
  for (const uint8_t byte : text) {
    letters += isLetter(byte);
    codeByteCount += (byte == ';') | (byte == '{') | (byte == '}') | (byte == '#') | (byte == '$');
  }
  if (size_t{letters} * 2 <= text.size() || size_t{codeByteCount} * 12 >= letters)
    return false;
  const auto findWord = [&](const char *start) {
    return std::adjacent_find(start, text.end(), [&](char first, char second) {
      return isLetter(first) && isLetter(second);
    });
  };
  return findWord(std::find(findWord(text.begin()), text.end(), ' ')) != text.end();
}

} // namespace tracelsp
