#include "server/cli/run.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <vector>

// jemalloc's configuration. Huge pages reduce page faults during indexing, and the background
// thread returns memory to the system while a server is idle.
extern "C" {
const char *malloc_conf = "thp:always,narenas:4,background_thread:true,max_background_threads:1";
}

int main(int argc, char **argv) {
  // A closed pipe or a file size limit then makes the write fail instead of ending the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::set_new_handler([] {
    std::fputs("tracelsp: out of memory\n", stderr);
    std::_Exit(2);
  });
  return tracelsp::cli::runCommandLine(std::vector<std::string_view>(argv + 1, argv + argc));
}
