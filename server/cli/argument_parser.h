// Parses the command line against the syntax of a subcommand.
//
// LLVM's `cl::` options are not used: they are global, and reserve names such as `--color`.
#pragma once

#include "index/support/error.h"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace tracelsp::cli {

struct OptionSpec {
  std::string_view name;      ///< With its dashes: `--limit`.
  std::string_view valueName; ///< Shown in the help; empty for a flag.
  std::string_view help;
  std::string_view shortName;
};

struct CommandSyntax {
  std::vector<OptionSpec> options; ///< In addition to `getCommonOptions()`.
  std::vector<std::string_view> formats = {"text", "json"};
  size_t minOperands = 0;
  size_t maxOperands = SIZE_MAX;
};

/// Returns the options that every subcommand accepts.
std::span<const OptionSpec> getCommonOptions();

struct ParsedArguments {
  std::vector<std::string> operands;
  std::string format = "text"; ///< One of `CommandSyntax::formats`.
  unsigned threadCount = 0;    ///< 0 means one for each core.
  /// Keyed by long name, in command-line order. The value of a flag is empty.
  std::multimap<std::string_view, std::string> options;

  bool hasOption(std::string_view name) const { return options.contains(name); }
  /// Returns the last value of the option `name`, or an empty string if it is absent.
  std::string getValue(std::string_view name) const;
  std::vector<std::string> getValues(std::string_view name) const;
  Result<unsigned> getNumber(std::string_view name, unsigned defaultValue) const;
};

/// Options and operands may be interleaved. Every argument after `--` is an operand.
Result<ParsedArguments> parseArguments(std::span<const std::string_view> args,
                                       const CommandSyntax &syntax);

} // namespace tracelsp::cli
