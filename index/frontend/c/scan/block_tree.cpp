#include "index/frontend/c/scan/block_tree.h"

#include "index/frontend/c/scan/format_parameters.h"
#include "index/frontend/c/scan/lexical.h"
#include "index/support/byte_block.h"
#include "index/support/string_search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace tracelsp {
namespace {

// These limits keep the cost linear for any text.
constexpr uint32_t maxHeaderBytes = 16384;
constexpr unsigned maxBracesPerStatement = 128;
constexpr size_t maxScopeBytes = 512;

std::string_view getInnermostScope(llvm::StringRef scope) {
  scope.consume_back("::");
  return scope.substr(scope.rfind(':') + 1);
}

/// Returns true for an `if` that may test a setting: by the words in it, or as `if (Option)`.
bool testsFlag(llvm::StringRef header) {
  if ((!header.starts_with("if") && !header.starts_with("else if")) ||
      header.size() >= maxScopeBytes)
    return false;
  static constexpr auto fragments =
      std::to_array<std::string_view>({"lag", "LAG", "getenv", "ebug", "erbos"});
  const llvm::StringRef operand = header.substr(header.find('(')).trim("() \t\r\n");
  return (llvm::isUpper(getByteAt(operand, 0)) && skipWord(operand, 0) == operand.size()) ||
         llvm::any_of(fragments, [&](std::string_view fragment) {
           return findSubstring(operand, fragment) != std::string_view::npos;
         });
}

/// Returns true for a header such as `LOG_WITH([&](Stream &out) {`.
bool opensMacroCall(llvm::StringRef header) {
  const uint32_t end = skipWord(header, 0);
  return getByteAt(header, end) == '(' && isUpperCaseName(header.take_front(end)) &&
         header.size() < maxScopeBytes && header.count('(') > header.count(')');
}

} // namespace

void BlockTree::reset(std::string_view text) {
  text_ = text;
  blocks_.assign(1, {.flagConditionBlock = root, .kind = BlockKind::Namespace});
  scopes_.assign(1, {});
  functions_.clear();
}

uint32_t BlockTree::findStatementStart(StatementBoundary boundary, uint32_t offset) const {
  const size_t start =
      findAfterLast(text_.substr(boundary.plainCodeStart, offset - boundary.plainCodeStart), ';');
  return start == 0 ? boundary.start : boundary.plainCodeStart + start;
}

uint32_t BlockTree::findStatementStartAcrossBraces(StatementBoundary boundary,
                                                   uint32_t offset) const {
  uint32_t start = findStatementStart(boundary, offset);
  for (unsigned braceCount = 0;
       braceCount < maxBracesPerStatement && boundary.lastClosedBlock != root; ++braceCount) {
    const BlockNode &closed = blocks_[boundary.lastClosedBlock];
    if (closed.end > start || (closed.end != start && start != boundary.start) ||
        std::string_view(",)<.{").find(getByteAt(text_, skipSpace(text_, start))) ==
            std::string_view::npos)
      break;
    // Before a `{`, only a constructor's last `member{value}` belongs to the header.
    if (getByteAt(text_, skipSpace(text_, start)) == '{' &&
        text_.substr(closed.brace, closed.end - closed.brace).substr(0, maxHeaderBytes).find(';') !=
            std::string_view::npos)
      break;
    boundary = closed.header;
    start = findStatementStart(boundary, closed.brace);
  }
  return start;
}

BlockHeader BlockTree::parseHeaderBefore(StatementBoundary boundary, uint32_t brace,
                                         std::string_view className) {
  const char before = getByteAt(text_, findSpaceStart(text_, brace) - 1);
  if (before == '=' || before == ',' || before == '{' || before == '(')
    return {};
  const auto tokenizeFrom = [&](uint32_t start) {
    if (brace - start > maxHeaderBytes)
      start = std::min<size_t>(text_.find('\n', brace - maxHeaderBytes), brace);
    tokenize(text_.substr(start, brace - start), LexerMode::Code, tokens_);
  };
  tokenizeFrom(findStatementStartAcrossBraces(boundary, brace));
  if (!tokens_.empty() || !startsLine(text_, brace))
    return parseBlockHeader(tokens_, className);
  tokenizeFrom(std::min(blocks_[boundary.lastClosedBlock].end, brace));
  return parseOldStyleHeader(tokens_);
}

void BlockTree::classifyWithAncestors(uint32_t block) {
  ancestors_.clear();
  for (; blocks_[block].kind == BlockKind::Unknown; block = blocks_[block].parent)
    ancestors_.push_back(block);
  for (const uint32_t index : llvm::reverse(ancestors_))
    classifyBlock(index);
}

void BlockTree::classifyBlock(uint32_t index) {
  BlockNode &block = blocks_[index];
  const BlockNode &parent = blocks_[block.parent];
  block.kind = BlockKind::Other;
  block.function = parent.function;
  block.scope = parent.scope;
  if (parent.function != none)
    return;

  const bool isInClass = parent.kind == BlockKind::Class;
  const BlockHeader header =
      parseHeaderBefore(block.header, block.brace,
                        isInClass ? getInnermostScope(scopes_[parent.scope]) : std::string_view());
  // In statement context, `name(...) {` is a loop macro.
  if (header.kind == BlockKind::Function && parent.kind == BlockKind::Other &&
      !header.hasReturnType)
    return;
  block.kind = header.kind;
  if (header.kind == BlockKind::Function) {
    addFunction(index, header);
  } else if (!header.name.empty() && scopes_[parent.scope].size() < maxScopeBytes) {
    block.scope = scopes_.size();
    scopes_.push_back(scopes_[parent.scope] + header.name + "::");
  }
}

void BlockTree::addFunction(uint32_t block, const BlockHeader &header) {
  const BlockNode &parent = blocks_[blocks_[block].parent];
  blocks_[block].function = functions_.size();
  FoundFunction &function = functions_.emplace_back(
      FoundFunction{.name = scopes_[parent.scope] + header.name,
                    .block = block,
                    .start = static_cast<uint32_t>(header.start - text_.data()),
                    .nameText = header.nameText,
                    .isMethod = parent.kind == BlockKind::Class || header.name.contains(':'),
                    .isStatic = header.isStatic && parent.kind != BlockKind::Class});
  const auto isVariadic = [](const Token &current) {
    return current.kind == token::ellipsis || current.text.ends_with("va_list");
  };
  if (llvm::any_of(header.parameters, isVariadic) &&
      findFormatParameters(getBracketContents(header.parameters, 0)))
    function.formatParameters = header.parameters.front().text.data() - text_.data();
  else if (!header.parameters.empty() &&
           !findMessageParameters(getBracketContents(header.parameters, 0)).empty())
    function.messageParameters = header.parameters.front().text.data() - text_.data();
}

std::string_view BlockTree::getHeaderText(uint32_t block) const {
  const uint32_t start =
      skipSpace(text_, findStatementStart(blocks_[block].header, blocks_[block].brace));
  return text_.substr(start, blocks_[block].brace - start);
}

BlockContext BlockTree::findContext(uint32_t block) {
  ancestors_.clear();
  for (uint32_t index = block; blocks_[index].flagConditionBlock == none;
       index = blocks_[index].parent)
    ancestors_.push_back(index);
  for (const uint32_t index : llvm::reverse(ancestors_)) {
    BlockNode &inner = blocks_[index];
    const BlockNode &outer = blocks_[inner.parent];
    const std::string_view header = outer.function != none ? getHeaderText(index) : "";
    inner.flagConditionBlock = testsFlag(header) ? index : outer.flagConditionBlock;
    inner.macroCallBlock =
        outer.macroCallBlock == root && opensMacroCall(header) ? index : outer.macroCallBlock;
  }
  const BlockNode &found = blocks_[block];
  BlockContext context;
  if (found.flagConditionBlock != root)
    context.flagCondition = getHeaderText(found.flagConditionBlock);
  if (found.macroCallBlock != root)
    context.macroCallStart = getHeaderText(found.macroCallBlock).data() - text_.data();
  return context;
}

} // namespace tracelsp
