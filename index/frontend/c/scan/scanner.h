// Finds the definitions, functions and candidate statements in the bytes of one C file.
#pragma once

#include "index/frontend/language_frontend.h"

#include <memory>

namespace tracelsp {

class RuleSet;

/// Holds scratch memory: reuse one instance for each thread.
class Scanner {
public:
  /// The event and guard rules name calls that print without a string. `rules` must outlive this.
  explicit Scanner(const RuleSet &rules);
  ~Scanner();

  /// The result's `code` is read through `ScannedCode`.
  ScannedFile scanFile(const ScanInput &input);

private:
  struct ScannerState;
  std::unique_ptr<ScannerState> state_;
};

} // namespace tracelsp
