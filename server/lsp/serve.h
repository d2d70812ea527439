// The language server's event loop, on standard input and output.
#pragma once

#include <string>
#include <vector>

namespace tracelsp::lsp {

struct ServeOptions {
  /// Absolute directories to index if the client names no workspace folder.
  std::vector<std::string> roots;
  bool useCache = true;
  unsigned threadCount = 0; ///< 0 means one for each core.
};

/// Runs until the client sends `exit`, closes the input or terminates. Returns the exit status.
int runServer(const ServeOptions &options);

} // namespace tracelsp::lsp
