#include "server/cli/help.h"

#include <llvm/ADT/StringExtras.h>

#include <format>

namespace tracelsp::cli {
namespace {

void printRow(std::string term, std::string_view description, StandardOutput &output) {
  constexpr size_t termColumnWidth = 24;
  term.resize(std::max(termColumnWidth, term.size() + 2), ' ');
  output << "  " << term << description << '\n';
}

void printOptions(std::span<const OptionSpec> options, StandardOutput &output) {
  for (const OptionSpec &option : options)
    printRow(std::format("{}{}{} {}", option.shortName, option.shortName.empty() ? "" : ", ",
                         option.name, option.valueName),
             option.help, output);
}

} // namespace

void printOverview(StandardOutput &output) {
  output << "tracelsp finds the debug and log messages in source code.\n\n"
            "Usage: tracelsp COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Subcommand &command : getCommands())
    printRow(std::format("{} {}", command.name, command.operands), command.summary, output);
  output << "\nOptions:\n";
  printOptions(getCommonOptions(), output);
  printRow("--version", "show the version", output);
  output << "\nExamples:\n";
  for (const Subcommand &command : getCommands())
    output << command.examples.substr(0, command.examples.find('\n') + 1);
  output << "\nExit status: 0 found, 1 nothing found, 2 error.\n"
            "Run 'tracelsp COMMAND --help' for a command's own options.\n";
}

void printHelp(const Subcommand &command, StandardOutput &output) {
  output << "tracelsp " << command.name << ": " << command.summary << "\n\nUsage: tracelsp "
         << command.name << " [OPTIONS]" << (command.operands.empty() ? "" : " ")
         << command.operands << "\n\nOptions:\n";
  printOptions(command.syntax.options, output);
  printOptions(getCommonOptions(), output);
  output << "\nFormats: " << llvm::join(command.syntax.formats, ", ") << "\n\nExamples:\n"
         << command.examples;
}

} // namespace tracelsp::cli
