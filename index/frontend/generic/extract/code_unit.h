// The scanned code of a file or of a wrapper, with its variables.
#pragma once

#include "index/frontend/generic/scanned_code.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace tracelsp::generic {

class CodeUnit : public ScannedCode {
public:
  explicit CodeUnit(const Blob &blob);

  /// Returns the assignments of the variable `name` in `function`, in source order. Those of
  /// `noFunction` include the assignments to members.
  std::span<const Root *const> getAssignments(std::string_view name, uint32_t function) const;
  /// Returns the last of `getAssignments` before `use`, or null.
  const Root *findPrecedingAssignment(std::string_view name, uint32_t function,
                                      const Root &use) const;

private:
  Blob blob_; ///< Owns the arrays.
  llvm::DenseMap<std::pair<uint64_t, llvm::StringRef>, llvm::SmallVector<const Root *, 1>>
      assignments_;
};

} // namespace tracelsp::generic
