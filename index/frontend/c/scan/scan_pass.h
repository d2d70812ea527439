// One pass over a file's structural index. It finds statements, blocks and definitions as offsets.
#pragma once

#include "index/frontend/c/scan/block_tree.h"
#include "index/frontend/c/scan/candidate_calls.h"
#include "index/frontend/c/scan/conditional_stack.h"

namespace tracelsp {

struct FoundStatement {
  uint32_t start = 0;
  uint32_t end = 0;
  std::string_view flagCondition;
  std::string_view debugMacro;
  bool isMacro = false;
  bool hasUpperCaseName = false;
  bool isTextMacro = false;
  bool isDisabled = false;
};

/// Reusable from file to file.
struct ScanPassResult {
  BlockTree blocks;
  std::vector<FoundStatement> statements;
  DefinitionTableBuilder definitions;
  bool hasBalancedBraces = true;
};

struct ScanPassOptions {
  const CandidateCalls *calls = nullptr;
  bool hasStreams = false;
  bool isHeader = false;
  bool allFunctions = false;
  /// Find the ends of functions by indentation, for a file with unbalanced braces.
  bool usesIndentation = false;
};

/// Overwrites `result`.
void runScanPass(std::string_view text, const StructuralIndex &structure, ScanPassOptions options,
                 ScanPassResult &result);

} // namespace tracelsp
