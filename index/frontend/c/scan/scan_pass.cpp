#include "index/frontend/c/scan/scan_pass.h"

#include "index/frontend/c/scan/grammar.h"
#include "index/frontend/c/scan/lexical.h"
#include "index/frontend/c/scan/statement_extent.h"
#include "index/frontend/c/scan/table_entries.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace tracelsp {
namespace {

// These limits keep the pass linear.
constexpr uint32_t maxNameBytes = 128;
constexpr unsigned maxTextNameCount = 8;
constexpr uint32_t maxIndentedLineBytes = 512;

class ScanPass {
public:
  ScanPass(std::string_view text, const StructuralIndex &structure, ScanPassOptions options,
           ScanPassResult &result)
      : text_(text), structure_(structure), options_(options), result_(result),
        blocks_(result.blocks), extents_(text, structure) {}

  void run() {
    for (uint32_t offset = structure_.findTrigger(0); offset < text_.size();)
      offset = structure_.findTrigger(visitTrigger(offset));
    result_.hasBalancedBraces &= block_ == BlockTree::root;
  }

private:
  /// Returns the offset at which to continue.
  uint32_t visitTrigger(uint32_t offset) {
    switch (text_[offset]) {
    case '{':
      openBlock(offset);
      return offset + 1;
    case '}':
      closeBlock(offset);
      return offset + 1;
    case '/':
      return skipTrivia(offset, skipComment(text_, offset));
    case '#':
      return startsLine(text_, offset) || followsLeadingComment(offset)
                 ? skipTrivia(offset, scanDirective(offset))
                 : offset + 1;
    case '\'':
      return skipLiteral(offset, skipCharacter(text_, offset));
    case '"':
      if (const uint32_t end = scanStatement(offset); end > offset)
        return end;
      return skipLiteral(offset, skipString(text_, offset).offset);
    case '.':
      lastVariadic_ = offset;
      return offset + 1;
    case 'v':
      lastVariadic_ = offset;
      [[fallthrough]];
    default:
      return mayPrintAt(offset) ? std::max(scanStatement(offset), offset + 1) : offset + 1;
    }
  }

  bool followsLeadingComment(uint32_t offset) const {
    const uint32_t end = findSpaceStart(text_, offset);
    return end == boundary_.plainCodeStart && text_.substr(0, end).ends_with("*/");
  }

  /// Skips a comment or a directive. It is part of the current statement only if that has started.
  uint32_t skipTrivia(uint32_t offset, uint32_t end) {
    if (end == offset + 1)
      return end;
    const uint32_t codeEnd = findSpaceStart(text_, offset, boundary_.plainCodeStart);
    const bool isBetweenStatements = codeEnd > boundary_.plainCodeStart
                                         ? text_[codeEnd - 1] == ';'
                                         : boundary_.start == boundary_.plainCodeStart;
    boundary_.start = isBetweenStatements ? end : blocks_.findStatementStart(boundary_, codeEnd);
    return boundary_.plainCodeStart = end;
  }

  uint32_t skipLiteral(uint32_t offset, uint32_t end) {
    boundary_.start = blocks_.findStatementStart(boundary_, offset);
    return boundary_.plainCodeStart = end;
  }

  void openBlock(uint32_t brace) {
    if (options_.usesIndentation)
      closeUnterminatedFunction(brace);
    block_ = blocks_.openBlock(block_, brace, boundary_);
    if (options_.allFunctions || lastVariadic_ > boundary_.start || statementEnd_ == brace)
      blocks_.findFunction(block_);
    boundary_ = {brace + 1, brace + 1, BlockTree::root};
  }

  void closeBlock(uint32_t brace) {
    boundary_ = {brace + 1, brace + 1, BlockTree::root};
    if (options_.usesIndentation && !resynchronizeByIndentation(brace))
      return;
    if (block_ == BlockTree::root) {
      result_.hasBalancedBraces = false;
      return;
    }
    boundary_.lastClosedBlock = block_;
    block_ = blocks_.closeBlock(block_, brace);
  }

  uint32_t getIndentation(uint32_t offset) const {
    const uint32_t from = offset - std::min(offset, maxIndentedLineBytes);
    const uint32_t lineStart = from + text_.substr(from, offset - from).rfind('\n') + 1;
    return skipSpace(text_.substr(0, offset), lineStart) - lineStart;
  }

  const FoundFunction *findCurrentFunction() {
    const uint32_t function = blocks_.findFunction(block_);
    return function == BlockTree::none ? nullptr : &blocks_.getFunctions()[function];
  }

  void closeBlocksInside(uint32_t outer, uint32_t offset) {
    while (block_ != outer)
      block_ = blocks_.closeBlock(block_, offset);
  }

  /// A `}` that starts a line ends the function if and only if it is not indented more than the
  /// function's header. Returns false if the brace must be ignored.
  bool resynchronizeByIndentation(uint32_t brace) {
    const FoundFunction *function = findCurrentFunction();
    if (function == nullptr || !startsLine(text_, brace))
      return true;
    if (getIndentation(brace) > getIndentation(function->start))
      return block_ != function->block;
    closeBlocksInside(function->block, brace);
    return true;
  }

  /// Ends the current function if `brace` follows a function header that is not indented more.
  void closeUnterminatedFunction(uint32_t brace) {
    const FoundFunction *function = findCurrentFunction();
    const uint32_t start = skipSpace(text_, blocks_.findStatementStart(boundary_, brace));
    if (function == nullptr || start == brace || start == 0 ||
        getIndentation(start) > getIndentation(function->start))
      return;
    const BlockHeader header = blocks_.parseHeaderBefore(boundary_, brace);
    if (header.kind == BlockKind::Function && (header.hasReturnType || header.name.contains(':')))
      closeBlocksInside(blocks_.getParent(function->block), findSpaceStart(text_, start, 1) - 1);
  }

  /// Returns true if the `<<` or the name at `offset` may print without a string literal.
  bool mayPrintAt(uint32_t offset) {
    return offset >= statementEnd_ &&
           (text_[offset] == '<' ? isStreamInsertion(offset)
                                 : options_.calls->isCandidateAt(text_, offset, textNames_)) &&
           blocks_.findFunction(block_) != BlockTree::none;
  }

  bool isStreamInsertion(uint32_t offset) const {
    if (getByteAt(text_, offset + 1) != '<')
      return false;
    const char right =
        getByteAt(text_, skipSpace(text_.substr(0, offset + maxNameBytes), offset + 2));
    return options_.hasStreams && !isDigitByte(right) && right != '=' &&
           !isDigitByte(text_[findWordStart(text_, findSpaceStart(text_, offset))]);
  }

  /// Exports the text at `quote` if a key selects it. `isListMacro` accepts the macro of an X-macro
  /// list. Returns the entry.
  std::optional<TableEntry> addTableEntry(uint32_t quote, bool allowsListMacro,
                                          llvm::function_ref<bool(std::string_view)> isListMacro) {
    std::optional<TableEntry> entry = findTableEntry(text_, quote, allowsListMacro);
    if (!entry || (!entry->listMacro.empty() && !isListMacro(entry->listMacro)))
      return std::nullopt;
    NewDefinition definition = {.kind = entry->listMacro.empty() ? DefinitionKind::TableText
                                                                 : DefinitionKind::ListText,
                                .name = entry->key,
                                .text = entry->literals,
                                .line = structure_.getLineNumber(quote),
                                .isExported = true};
    result_.definitions.addDefinition(definition);
    for (const std::string_view alias : entry->aliases) {
      definition.name = alias;
      result_.definitions.addDefinition(definition);
    }
    definition.kind = DefinitionKind::ArrayRow;
    definition.name = entry->isDesignated ? findArrayName(text_, blocks_.getBrace(block_)) : "";
    if (!definition.name.empty())
      result_.definitions.addDefinition(definition);
    return entry;
  }

  /// Exports the items of a macro such as `#define ERRORS(X) X(Key, "text") X(Other, "text")`.
  void addListItems(const Directive &define) {
    const std::string_view afterName = define.operands.substr(skipWord(define.operands, 0));
    const std::string_view parameters =
        afterName.starts_with('(')
            ? afterName.substr(0, afterName.find(')') + 1).substr(0, maxNameBytes)
            : "";
    const auto isListMacro = [&](std::string_view name) {
      if (parameters.empty())
        return isUpperCaseName(name);
      return llvm::any_of(
          llvm::split(llvm::StringRef(parameters).trim("()"), ','),
          [&](llvm::StringRef parameter) { return parameter.trim() == llvm::StringRef(name); });
    };
    llvm::SmallVector<FoundStatement, 4> items;
    for (uint32_t offset = afterName.data() - text_.data();
         (offset = structure_.findNesting(offset, define.end)) < define.end;) {
      if (text_[offset] == '"')
        if (const std::optional<TableEntry> entry = addTableEntry(offset, true, isListMacro))
          items.push_back({offset, static_cast<uint32_t>(offset + entry->literals.size())});
      offset = text_[offset] == '"'    ? skipString(text_, offset).offset
               : text_[offset] == '\'' ? skipCharacter(text_, offset)
               : text_[offset] == '/'  ? skipComment(text_, offset)
                                       : offset + 1;
    }
    // A macro with several items is a list, whose texts are statements instead of its body.
    if (items.size() > 1 && items.front().start >= statementEnd_) {
      for (const FoundStatement &item : items)
        addStatement(item);
      statementEnd_ = define.end;
    }
  }

  /// Records the statement that contains `offset`. Returns its end if the pass can skip it, or else
  /// `offset`.
  uint32_t scanStatement(uint32_t offset) {
    if (offset < statementEnd_)
      return offset;
    const bool isInFunction = blocks_.findFunction(block_) != BlockTree::none;
    uint32_t start = isInFunction ? blocks_.findStatementStartAcrossBraces(boundary_, offset) : 0;
    if (!isInFunction || start < statementEnd_)
      start = std::max(blocks_.findStatementStart(boundary_, offset), statementEnd_);
    const BlockContext context = isInFunction ? blocks_.findContext(block_) : BlockContext();
    const bool isInMacroCall = options_.hasStreams && context.macroCallStart >= statementEnd_;
    start = isInMacroCall ? *context.macroCallStart : skipSpace(text_, start);

    const StatementExtent extent = extents_.findExtent(start, offset);
    statementEnd_ = extent.end;
    for (const uint32_t quote : extents_.getQuotes())
      if (quote < extent.end)
        addTableEntry(quote, options_.isHeader && !isInFunction, isUpperCaseName);
    if (extent.hasTextLiteral || (isInFunction && (extent.hasParenthesis || options_.hasStreams)))
      addStatement({start, extent.end, context.flagCondition});
    if (extent.hasTextLiteral && isInFunction && text_[offset] == '"')
      if (const size_t equals = text_.substr(start, offset - start).find(" = ");
          equals != std::string_view::npos) {
        const uint32_t name = findWordStart(text_, start + equals);
        textNames_.front() = text_.substr(name, start + equals - name);
      }
    if (extent.hasTextLiteral && !isInFunction && text_[offset] == '"')
      addStringConstant(start, offset, extent.end);
    // A block header is not skipped, because it may declare a variadic function.
    if (!extent.isSkippable || isInMacroCall ||
        (!isInFunction && getByteAt(text_, extent.end) == '{'))
      return offset;
    boundary_.start = getByteAt(text_, extent.end) == '\n'
                          ? extent.end
                          : blocks_.findStatementStart(boundary_, offset);
    return boundary_.plainCodeStart = extent.end;
  }

  /// Returns the end of the directive at `offset`.
  uint32_t scanDirective(uint32_t offset) {
    using enum DirectiveKind;
    if (const uint32_t next = skipNumberMacros(text_, structure_, offset); next > offset)
      return next - 1;
    const Directive directive = readDirective(text_, structure_, offset);
    switch (directive.kind) {
    case Define:
      if (directive.hasString)
        addListItems(directive);
      addMacro(directive, offset);
      break;
    case Include:
      if (const std::string_view name = getIncludeSpelling(directive); !name.empty())
        result_.definitions.addInclude(name);
      break;
    case Undefine:
      result_.definitions.addDefinition(
          {.kind = DefinitionKind::Undefine,
           .name = directive.operands.substr(0, skipWord(directive.operands, 0)),
           .line = structure_.getLineNumber(offset)});
      break;
    case Other:
      if (text_.substr(offset).starts_with(grammarSectionEnd)) {
        closeBlocksInside(BlockTree::root, offset);
        boundary_ = {offset, offset, BlockTree::root};
      }
      break;
    default:
      block_ = conditionals_.applyDirective(directive, block_);
    }
    return directive.end;
  }

  void addMacro(const Directive &directive, uint32_t offset) {
    std::optional<NewDefinition> definition = parseMacroDefinition(directive);
    if (!definition)
      return;
    definition->condition = conditionals_.requiresUndefined(definition->name)
                                ? definition->name
                                : conditionals_.getRequiredMacro();
    definition->line = structure_.getLineNumber(offset);
    definition->isExported = options_.isHeader;
    result_.definitions.addDefinition(*definition);
    if (!directive.hasString || offset < statementEnd_)
      return;
    const bool isFunctionMacro = definition->kind == DefinitionKind::FunctionMacro;
    if (!isFunctionMacro && !definition->name.contains('_') && textNames_.size() < maxTextNameCount)
      textNames_.push_back(definition->name);
    if (isFunctionMacro ||
        (startsWithLiteral(definition->text) && definition->text.contains(' '))) {
      addStatement({.start = static_cast<uint32_t>(definition->text.data() - text_.data()),
                    .end = directive.end,
                    .isMacro = isFunctionMacro,
                    .hasUpperCaseName = isUpperCaseName(definition->name),
                    .isTextMacro = !isFunctionMacro});
      statementEnd_ = directive.end;
    }
  }

  void addStatement(FoundStatement statement) {
    statement.debugMacro = conditionals_.getDebugMacro();
    statement.isDisabled = conditionals_.isDisabled();
    result_.statements.push_back(statement);
  }

  /// Adds a definition if the statement from `start` to `end` is `const ... name = "text"`, with
  /// its first literal at `quote`.
  void addStringConstant(uint32_t start, uint32_t quote, uint32_t end) {
    constexpr uint32_t maxConstantBytes = 1024;
    llvm::StringRef declarator = llvm::StringRef(text_).slice(start, quote).rtrim();
    if (end - start > maxConstantBytes || getByteAt(text_, end) != ';' ||
        !declarator.consume_back("=") || !declarator.contains("const") || declarator.contains('('))
      return;
    const bool isMutablePointer = declarator.contains('*') && !declarator.contains("constexpr") &&
                                  !declarator.rsplit('*').second.contains("const ");
    declarator = declarator.take_front(declarator.rfind('[')).rtrim();
    const std::string_view name = declarator.substr(findWordStart(declarator, declarator.size()));
    if (!name.empty() && (!isMutablePointer || isUpperCaseName(name) || name.starts_with('k')))
      result_.definitions.addDefinition(
          {.kind = DefinitionKind::Constant,
           .name = name,
           .text = text_.substr(quote, end - quote),
           .line = structure_.getLineNumber(quote),
           .isExported = options_.isHeader || !declarator.starts_with("static")});
  }

  std::string_view text_;
  const StructuralIndex &structure_;
  ScanPassOptions options_;
  ScanPassResult &result_;
  BlockTree &blocks_;
  StatementExtentFinder extents_;
  ConditionalStack conditionals_;
  StatementBoundary boundary_;
  uint32_t block_ = BlockTree::root;
  uint32_t statementEnd_ = 0;
  /// The variable that was last assigned a text, then the first string macros without a `_`.
  llvm::SmallVector<std::string_view, maxTextNameCount> textNames_ = {std::string_view()};
  uint32_t lastVariadic_ = 0; ///< The offset of the last `...` or `va_list`.
};

} // namespace

void runScanPass(std::string_view text, const StructuralIndex &structure, ScanPassOptions options,
                 ScanPassResult &result) {
  result.blocks.reset(text);
  result.statements.clear();
  result.definitions.clear();
  result.hasBalancedBraces = true;
  ScanPass(text, structure, options, result).run();
}

} // namespace tracelsp
