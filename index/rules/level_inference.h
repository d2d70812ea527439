// Infers the role and level of a callee or a constant from the words of its name.
#pragma once

#include "index/model/level.h"

#include <optional>
#include <string_view>

namespace tracelsp {

struct NameHint {
  std::optional<Level> level; ///< `warn_once`, `DBG`, `reportFatalError`
  bool isLogger = false;      ///< `av_log`, `LogMessage`
  bool isPrinter = false;     ///< `xprintf`, `dumpState`
  bool isReporter = false;    ///< `report`, `say`: prints a natural-language argument.
  bool isFormatter = false;   ///< `SNPrintF`, `str_format`
  bool isNonPrinting = false; ///< `EXPECT_ERROR`, `isDebug`: a check or a declaration.
  bool isDebugFlag = false;   ///< `verbose`, `debug_mask`, `isLoggingEnabled`
  bool isComparison = false;  ///< `strcmp`, `startsWith`, `sscanf`: reads its literals.
  bool isAssertion = false;   ///< `ASSERT`, `serverAssert`, `DCHECK_EQ`, `BUG_ON`

  /// Returns the level that a wrapper with this name assigns to plain output.
  std::optional<Level> getWrapperLevel() const {
    return level ? level : isLogger ? std::optional(Level::Info) : std::nullopt;
  }
};

NameHint inferNameHint(std::string_view name);

/// Returns the level that the lower-case `word` names, such as `warning` or `dbg`.
std::optional<Level> parseLevelWord(std::string_view word);

/// Returns the level in the last word of the constant `name`, such as `LOG_ERR` or `kDebug`.
std::optional<Level> inferConstantLevel(std::string_view name);

/// Returns the trace or debug level in any word of `name`, such as `NET_DEBUG_ROUTES`.
std::optional<Level> inferChannelLevel(std::string_view name);

/// Returns true if `name` refers to logging or severity, as `LOG_INFO` and `LogLevel` do.
bool isLevelFamilyName(std::string_view name);

/// Returns true if `text` has at least two words and few code characters.
bool isNaturalLanguage(std::string_view text);

} // namespace tracelsp
