#include "index/workspace/cache/build_id.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/xxhash.h>

#include <link.h>
#include <span>
#include <string>

namespace tracelsp {

uint64_t getBuildId() {
  std::string notes;
  // The first object is the executable, and `--build-id` stores the hash in a note segment.
  ::dl_iterate_phdr(
      [](dl_phdr_info *program, size_t, void *result) {
        for (const auto &header : std::span(program->dlpi_phdr, program->dlpi_phnum))
          if (header.p_type == PT_NOTE)
            static_cast<std::string *>(result)->append(
                // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader reports integer addresses.
                reinterpret_cast<const char *>(program->dlpi_addr + header.p_vaddr),
                header.p_memsz);
        return 1;
      },
      &notes);
  return llvm::xxh3_64bits(notes);
}

} // namespace tracelsp
