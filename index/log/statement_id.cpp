#include "index/log/statement_id.h"

#include "index/model/message.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringRef.h>

namespace tracelsp {

std::vector<StatementId> computeStatementIds(std::string_view root, const IndexedFile &file) {
  // The top bit stays clear because `DenseMap` reserves the largest keys.
  const auto computeId = [](const auto &...fields) -> StatementId {
    return static_cast<size_t>(llvm::hash_combine(fields...)) >> 1;
  };
  const StatementId fileId = computeId(llvm::StringRef(root), file.path);
  llvm::DenseMap<StatementId, uint32_t> duplicateCounts;
  std::vector<StatementId> ids(file.getMessages().size());
  for (size_t index = 0; index < ids.size(); ++index) {
    const Message message(file, index);
    const StatementId textId = computeId(fileId, llvm::StringRef(message.getFunction()),
                                         llvm::StringRef(message.getPattern()));
    ids[index] = computeId(textId, duplicateCounts[textId]++);
  }
  return ids;
}

} // namespace tracelsp
