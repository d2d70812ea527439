// A toy compiler back end: it allocates registers for a few functions and caches the result.
#include "cache.h"
#include "debug.h"
#include "log.h"
#include "regalloc.h"

static void compile(const char *Name, size_t Size, const std::vector<Interval> &Intervals) {
  if (cache_lookup(Name))
    return;
  int Spills = LinearScan(2).run(Name, Intervals);
  log_info("compiled '%s' to %zu bytes with %d spills", Name, Size, Spills);
  cache_insert(Name, Size);
}

int main(int Argc, char **Argv) {
  const std::string DebugFlag = "-debug-only=";
  for (const std::string &Arg : std::vector<std::string>(Argv + 1, Argv + Argc)) {
    if (Arg == "-v")
      cache_verbose = true;
    else if (Arg.rfind(DebugFlag, 0) == 0)
      DebugOnly = Arg.substr(DebugFlag.size());
  }

  const std::vector<Interval> Checksum = {
      {"%sum", 0, 40, true}, {"%len", 2, 12}, {"%byte", 8, 10, true}, {"%carry", 14, 38}};
  compile("checksum", 640, Checksum);
  compile("checksum", 640, Checksum);
  compile("parse_header", 512, {{"%buf", 0, 20}, {"%tag", 4, 18}, {"%size", 6, 30}});
  cache_invalidate("parse_header");
  compile("inflate", 4096, {{"%window", 0, 90}});
}
