#include "server/cli/run.h"

#include "server/cli/help.h"

#include <algorithm>
#include <format>
#include <utility>

namespace tracelsp::cli {
namespace {

Result<ExitStatus> runCommand(const Subcommand &command, std::span<const std::string_view> args,
                              StandardOutput &output) {
  Result<ParsedArguments> arguments = parseArguments(args, command.syntax);
  if (!arguments)
    return std::unexpected(arguments.error());
  if (arguments->hasOption("--help")) {
    printHelp(command, output);
    return ExitStatus::Found;
  }
  const std::vector<std::string> &operands = arguments->operands;
  const std::string usage = std::format("; usage: tracelsp {} [OPTIONS]{}{}", command.name,
                                        command.operands.empty() ? "" : " ", command.operands);
  if (operands.size() < command.syntax.minOperands)
    return makeError("an operand is missing" + usage);
  if (operands.size() > command.syntax.maxOperands)
    return makeError("unexpected operand '" + operands[command.syntax.maxOperands] + "'" + usage);
  return command.run(*arguments, output);
}

const Subcommand *findCommand(std::string_view name) {
  const auto found = std::ranges::find(getCommands(), name, &Subcommand::name);
  return found != getCommands().end() ? &*found : nullptr;
}

/// Returns the index of the subcommand's name in `args`, which common options may precede.
size_t findCommandPosition(std::span<const std::string_view> args) {
  size_t position = 0;
  while (position < args.size() && args[position].starts_with('-')) {
    const bool takesValue = std::ranges::any_of(getCommonOptions(), [&](const OptionSpec &option) {
      return !option.valueName.empty() &&
             (option.name == args[position] || option.shortName == args[position]);
    });
    position += takesValue ? 2 : 1;
  }
  return position;
}

Result<ExitStatus> dispatchCommand(std::vector<std::string_view> args, StandardOutput &output) {
  const auto hasArg = [&](std::string_view arg) { return std::ranges::contains(args, arg); };
  std::string_view name = hasArg("--stdio") ? "serve" : "";
  if (const size_t position = findCommandPosition(args); position < args.size()) {
    name = args[position];
    args.erase(args.begin() + static_cast<ptrdiff_t>(position));
  }
  if (const Subcommand *command = findCommand(name))
    return runCommand(*command, args, output);

  if (name == "help" || (name.empty() && (hasArg("--help") || hasArg("-h")))) {
    if (const Subcommand *topic = args.empty() ? nullptr : findCommand(args.front()))
      printHelp(*topic, output);
    else
      printOverview(output);
    return ExitStatus::Found;
  }
  if (name.empty() && hasArg("--version")) {
    output << "tracelsp " TRACELSP_VERSION "\n";
    return ExitStatus::Found;
  }
  if (!name.empty())
    return makeError("unknown command '" + std::string(name) + "'; 'tracelsp --help' lists them");
  if (Result<ParsedArguments> arguments = parseArguments(args, {}); !arguments)
    return std::unexpected(arguments.error());
  return makeError("a command is missing; 'tracelsp --help' lists them");
}

} // namespace

int runCommandLine(std::span<const std::string_view> args) try {
  StandardOutput output;
  const Result<ExitStatus> status = dispatchCommand({args.begin(), args.end()}, output);
  const Result<> writeResult = output.finish();
  if (status && writeResult)
    return std::to_underlying(*status);
  printWarning((status ? writeResult.error() : status.error()).toString());
  return 2;
} catch (const std::exception &exception) {
  printWarning(std::format("internal error: {}", exception.what()));
  return 2;
}

} // namespace tracelsp::cli
