#include "index/frontend/generic/scan/root_finder.h"

#include "index/frontend/generic/exported_names.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp::generic {
namespace {

/// A root extends over at most this many groups around the token that selected it.
constexpr unsigned maxEnclosingGroupCount = 3;
constexpr size_t maxRecentRootCount = 16;
/// A longer literal is data, such as a template or a test's input.
constexpr size_t maxBareLiteralBytes = 4096;

} // namespace

void RootFinder::parseMessageExpressions() {
  for (uint32_t index = 0; index < tokens_.size(); ++index) {
    const char kind = tokens_.items[index].kind;
    if (kind == '(' && tokens_.getKind(index - 1) == token::word)
      visitCall(index - 1, index);
    else if (kind == '!' && operands_.findCallee(index + 1) == index - 1 && index > 0)
      visitCall(index - 1, index + 1);
    else if (token::startsString(kind) && !storage_.isParsed[index])
      visitString(index);
    else if (kind == token::appendAssign && index + 1 < tokens_.size() && isTextVariable(index - 1))
      tryParseRoot(index + 1, index + 1);
  }
}

/// Returns true for the call in `text = "..."; raise Error(text)`.
bool RootFinder::takesAssignedText(uint32_t open) const {
  constexpr uint32_t maxTokenDistance = 12;
  return !roots_.empty() && roots_.back().usage == RootUsage::Assigned &&
         open - roots_.back().range.end < maxTokenDistance &&
         operands_.findCallee(open) != noToken &&
         tokens_.isWord(open + 1, tokens_.getText(roots_.back().target));
}

bool RootFinder::isTextVariable(uint32_t name) const {
  return llvm::any_of(
      llvm::ArrayRef(roots_).take_back(maxRecentRootCount), [&](const FoundRoot &root) {
        return root.target != noToken && tokens_.isWord(name, tokens_.getText(root.target));
      });
}

/// Returns true if `logger`, which has the token `callee`, guards a block and now has a root.
bool RootFinder::tryParseGuard(TokenRange logger, uint32_t callee) {
  const uint32_t block = findGuardedBlock(tokens_, logger);
  if (block == noToken || !tryParseRoot(logger.begin, callee))
    return false;
  roots_.back().guardedBlock = block;
  return true;
}

bool RootFinder::hasTextArgument(uint32_t open) const {
  // A closure among the arguments may be long, and the text comes early.
  const uint32_t end = std::min(tokens_.getNext(open), open + 64);
  for (uint32_t index = open + 1; index < end; ++index)
    if (token::startsString(tokens_.getKind(index)))
      return true;
  return false;
}

void RootFinder::visitCall(uint32_t callee, uint32_t open) {
  if (!storage_.isParsed[callee] &&
      ((isAppendCall(tokens_, syntax_, callee) && isTextVariable(callee - 2)) ||
       takesAssignedText(open)))
    return parseRoot(callee);
  const std::string_view name = parser_.resolveCalleeName(callee);
  const RuleKinds kinds = callees_.findRuleKinds(name);
  const bool isLoggerVariable = !loggerVariables_.empty() && loggerVariables_.contains(name);
  const bool callsModule = name == "require" && tokens_.getKind(tokens_.getNext(open)) == '(';
  if ((!kinds.isOutput && !kinds.isValue && !kinds.isLogger && !isLoggerVariable && !callsModule) ||
      storage_.isParsed[callee] || operands_.findCallee(open) != callee)
    return;
  if (kinds.isLogger && !kinds.isOutput && !tokens_.getContents(open).empty())
    if (const uint32_t begin = operands_.findOperandStart(callee);
        tryParseGuard({begin, operands_.skipSum(begin)}, callee))
      return;
  if ((kinds.isLogger || callsModule) &&
      tokens_.getKind(operands_.findOperandStart(callee) - 1) == '=') {
    const size_t rootCount = roots_.size();
    parseRoot(callee);
    // Only a free function returns a logger that is itself called.
    if (roots_.size() > rootCount && syntax_.language == Language::JavaScript)
      loggerVariables_.insert(tokens_.getText(roots_.back().target));
    return;
  }
  if (tokens_.getContents(open).empty() && !kinds.isOutput)
    return;
  const bool hasReceiver = operands_.isMemberAccess(callee - 1);
  const uint32_t receiver = tokens_.getPrevious(callee - 1);
  const bool isOnLogger =
      hasReceiver &&
      isLoggerName(tokens_.getText(tokens_.getKind(receiver) == '(' ? receiver - 1 : receiver));
  // The earlier calls of a chain may hold the text, as in `setMessage("...").log()`.
  const bool endsChain = name == "log" && hasReceiver && tokens_.getKind(receiver) == '(';
  if ((kinds.isOutput &&
       (tokens_.getContents(open).empty() ? endsChain : kinds.isFreeOutput || isOnLogger)) ||
      isLoggerVariable || ((kinds.isOutput || kinds.isValue) && hasTextArgument(open)))
    parseRoot(callee);
}

/// Returns false for a docstring, a struct tag, an import and the text of an attribute.
bool RootFinder::isExpressionString(uint32_t index) const {
  const uint32_t parent = tokens_.getParent(index);
  if (syntax_.flow.hasIndentedBlocks && parent == noToken &&
      (tokens_[index].startsLine || tokens_.getKind(index - 1) == ':') &&
      tokens_[operands_.skipPrimary(index)].startsLine)
    return false;
  if (tokens_.getKind(index) == token::string && !tokens_[index].startsLine &&
      operands_.isName(index - 1))
    return false;
  if (!syntax_.expressions.hasMacros)
    return true;
  uint32_t group = parent;
  for (unsigned count = 0; count < maxEnclosingGroupCount && group != noToken;
       ++count, group = tokens_.getParent(group))
    if (tokens_.getKind(group) == '[' &&
        tokens_.getKind(group - (tokens_.getKind(group - 1) == '!' ? 2 : 1)) == '#')
      return false;
  return true;
}

/// Whether `callee` is a wrapper is known only once all files are scanned. One-word texts are kept
/// if they are the first argument of a call that is a whole statement.
bool RootFinder::mayBeWrapperArgument(uint32_t string, uint32_t callee) const {
  const std::string_view source = tokens_.getText({string, tokens_.getNext(string)});
  if (tokens_.getParent(string) != string - 1 || source.size() < 4)
    return false;
  const uint32_t begin = operands_.findOperandStart(callee);
  const char enclosing = tokens_.getKind(tokens_.getParent(begin));
  const bool isStatement =
      (enclosing == '{' || enclosing == token::none) &&
      (tokens_[begin].startsLine || std::string_view("{;:").contains(tokens_.getKind(begin - 1)));
  const bool isLabel = std::string_view(":.!").contains(source.end()[-2]) ||
                       (llvm::isUpper(source[1]) && llvm::isLower(source[2]));
  return isStatement &&
         (begin == callee || (begin + 2 == callee && (isLabel || tokens_.isWord(begin, "self") ||
                                                      tokens_.isWord(begin, "this"))));
}

void RootFinder::visitString(uint32_t index) {
  const std::string_view source = tokens_.getText({index, tokens_.getNext(index)});
  if (source.size() > maxBareLiteralBytes)
    return;
  bool isCandidate = source.contains(' ');
  if (const uint32_t callee =
          isCandidate ? noToken : operands_.findCallee(tokens_.getParent(index));
      callee != noToken)
    isCandidate = (syntax_.formats.hasCatalogKeys && isCatalogKey(source)) ||
                  callees_.hasOutputName(tokens_.getText(callee)) ||
                  mayBeWrapperArgument(index, callee);
  if (isCandidate && isExpressionString(index))
    parseRoot(index);
}

void RootFinder::parseUses(TokenRange range, std::string_view name) {
  for (uint32_t index = range.begin; index < range.end; ++index) {
    if (!tokens_.isWord(index, name) || operands_.isMemberAccess(index - 1))
      continue;
    const uint32_t callee = operands_.findCallee(findEnclosingCall(index));
    if (callee == noToken || callee < range.begin || storage_.isParsed[callee])
      continue;
    const std::string_view calleeName = operands_.getCalleeName(callee);
    const RuleKinds kinds = callees_.findRuleKinds(calleeName);
    if (kinds.isOutput || kinds.isValue || callees_.hasOutputName(calleeName))
      parseRoot(callee);
  }
}

uint32_t RootFinder::findEnclosingCall(uint32_t index) const {
  uint32_t open = tokens_.getParent(index);
  // The `$(...)` of a macro's repetition is not a call.
  if (tokens_.isWord(open - 1, "$") && syntax_.expressions.hasMacros)
    open = tokens_.getParent(open);
  return open;
}

void RootFinder::parseRoot(uint32_t index) {
  llvm::SmallVector<uint32_t, maxEnclosingGroupCount + 1> starts = {operands_.findSumStart(index)};
  for (unsigned count = 0; count < maxEnclosingGroupCount; ++count) {
    const uint32_t open = tokens_.getParent(starts.back());
    const uint32_t callee = operands_.findCallee(open);
    if (tokens_.getKind(open) != '(' || storage_.isParsed[open] ||
        (callee == noToken && tokens_.getKind(open - 1) == token::word &&
         !tokens_.isWord(open - 1, "return")))
      break;
    starts.push_back(operands_.findSumStart(open));
  }
  starts.insert(starts.begin(), index);
  for (const uint32_t begin : llvm::reverse(starts))
    if (tryParseRoot(begin, index))
      return;
}

/// Returns true if the expression at `begin` gives the token `index` a node.
bool RootFinder::tryParseRoot(uint32_t begin, uint32_t index) {
  // An expression is tried once. Marking its first token keeps the cost linear.
  if (begin != index && storage_.isRootStart[begin])
    return false;
  storage_.isRootStart[begin] = true;
  FoundRoot root = {.range = {begin, operands_.skipSum(begin)}};
  if (root.range.end <= index)
    return false;
  root.node = parser_.parseExpression(root.range);
  classifyUsage(tokens_, syntax_, root);
  roots_.push_back(root);
  return storage_.isParsed[index];
}

std::vector<FoundRoot> RootFinder::takeRoots() {
  std::ranges::stable_sort(roots_, {}, [](const FoundRoot &root) { return root.range.begin; });
  return std::move(roots_);
}

} // namespace tracelsp::generic
