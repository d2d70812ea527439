// Parses the input as a git configuration file. Quoting each parsed value and parsing it again must
// give the same value.
#include "index/workspace/git/config_parser.h"
#include "tests/fuzz/fuzz_support.h"

using namespace tracelsp;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (const GitVariable &variable : parseGitConfig(toStringView(data, size))) {
    checkInvariant(!variable.name.empty());
    std::string line = variable.name + " = \"";
    for (const char byte : variable.value.value_or("")) {
      if (byte == '"' || byte == '\\' || byte == '\n')
        line += '\\';
      line += byte == '\n' ? 'n' : byte;
    }
    const std::vector<GitVariable> reparsed = parseGitConfig(line + "\"\n");
    checkInvariant(reparsed.size() == 1 && reparsed[0].value == variable.value.value_or(""));
  }
  return 0;
}
