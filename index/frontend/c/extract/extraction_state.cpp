#include "index/frontend/c/extract/extraction_state.h"

#include "index/support/string_search.h"

namespace tracelsp {

void ExtractionState::beginFile(FileScope &fileScope) {
  scope = &fileScope;
  callees.silentCalls.clear();
  callees.usedWrappers.clear();
  arena.reset();
}

void ExtractionState::beginStatement(uint32_t statementLine, std::string_view function,
                                     size_t tokenCount) {
  line = statementLine;
  const size_t scopeEnd = function.substr(0, findAfterLast(function, ':')).rfind("::");
  functionName = scopeEnd == std::string_view::npos ? function : function.substr(scopeEnd + 2);
  enclosingMacro = nullptr;
  arena.recycleTokenBuffers();
  budget.reset(tokenCount);
  messages.truncate(0);
  literals.truncate(0);
}

} // namespace tracelsp
