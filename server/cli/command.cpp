#include "server/cli/command.h"

namespace tracelsp::cli {

std::span<const Subcommand> getCommands() {
  static const std::vector<Subcommand> all = {
      makeSearchCommand(), makeListCommand(),  makeResolveCommand(),
      makeDiffCommand(),   makeShowCommand(),  makeLintCommand(),
      makeIndexCommand(),  makeRulesCommand(), makeServeCommand()};
  return all;
}

} // namespace tracelsp::cli
