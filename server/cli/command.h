// The subcommands. Each has a file in commands/ and an entry in `getCommands`.
#pragma once

#include "server/cli/argument_parser.h"
#include "server/cli/output/output.h"

namespace tracelsp::cli {

/// The values are those of the process. `Failed` follows errors that the command has printed.
enum class ExitStatus : uint8_t { Found, NotFound, Failed };

struct Subcommand {
  std::string_view name;
  std::string_view operands; ///< As in `QUERY [PATH...]`.
  std::string_view summary;
  CommandSyntax syntax;
  std::string_view examples; ///< Indented lines.
  /// The caller prints an error as one line and exits with status 2.
  Result<ExitStatus> (*run)(const ParsedArguments &arguments, StandardOutput &output);
};

Subcommand makeServeCommand();
Subcommand makeIndexCommand();
Subcommand makeListCommand();
Subcommand makeSearchCommand();
Subcommand makeResolveCommand();
Subcommand makeDiffCommand();
Subcommand makeShowCommand();
Subcommand makeLintCommand();
Subcommand makeRulesCommand();

/// Returns the subcommands in the order of `--help`.
std::span<const Subcommand> getCommands();

} // namespace tracelsp::cli
