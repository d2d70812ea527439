// Finds the statements whose text is defined elsewhere: in a catalog, a table or a macro.
#pragma once

#include "index/store/snapshot.h"

#include <vector>

namespace tracelsp {

/// Returns the messages whose text location is in `file`, from `firstLine` to `lastLine`, in source
/// order and one for each statement. `file` must belong to `snapshot`. Reads every file's styles.
std::vector<Message> findTextUses(const Snapshot &snapshot, const IndexedFile &file,
                                  uint32_t firstLine, uint32_t lastLine);

} // namespace tracelsp
