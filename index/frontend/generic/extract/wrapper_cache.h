#pragma once

#include "index/frontend/generic/extract/call_expression.h"
#include "index/frontend/generic/scan/file_scanner.h"

#include <memory>

namespace tracelsp::generic {

struct Wrapper {
  llvm::SmallVector<WrapperParameter, 4> parameters;
  CodeUnit unit;

  /// Returns true if a call with `argumentCount` arguments has one for each parameter.
  bool fitsArgumentCount(size_t argumentCount) const;
};

/// Parses each wrapper's definition once. All definitions must be from one `SymbolIndex`.
class WrapperCache {
public:
  explicit WrapperCache(FileScanner &scanner) : scanner_(scanner) {}

  const Wrapper &getWrapper(const Definition &definition);

private:
  FileScanner &scanner_;
  llvm::DenseMap<const DefinitionRecord *, std::unique_ptr<Wrapper>> wrappers_;
};

} // namespace tracelsp::generic
