// `tracelsp serve`: the language server.
#include "server/lsp/serve.h"
#include "server/cli/command.h"
#include "server/cli/loaded_index.h"

namespace tracelsp::cli {
namespace {

Result<ExitStatus> runServe(const ParsedArguments &arguments, StandardOutput & /*output*/) {
  lsp::ServeOptions options = {.useCache = !arguments.hasOption("--no-cache"),
                               .threadCount = arguments.threadCount};
  if (arguments.hasOption("--root")) {
    const Result<std::vector<RootDirectory>> roots = findRootDirectories(arguments);
    if (!roots)
      return std::unexpected(roots.error());
    for (const RootDirectory &root : *roots)
      options.roots.push_back(root.path);
  }
  // LSP requires status 1 after an `exit` without `shutdown`.
  return lsp::runServer(options) == 0 ? ExitStatus::Found : ExitStatus::NotFound;
}

} // namespace

Subcommand makeServeCommand() {
  return {.name = "serve",
          .summary = "run the language server on standard input and output",
          .syntax = {.options = {{"--stdio", "", "the same; editors pass it"},
                                 {"--clientProcessId", "PID",
                                  "accepted for editors that pass it; 'initialize' says the same"}},
                     .maxOperands = 0},
          .examples = "  tracelsp serve\n",
          .run = runServe};
}

} // namespace tracelsp::cli
