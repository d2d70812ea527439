// The tree of a file's brace blocks. Opening or closing a block costs a few stores; its header is
// parsed lazily, when the enclosing function of something inside it is needed.
#pragma once

#include "index/frontend/c/scan/block_header.h"
#include "index/frontend/c/scan/structural_index.h"

#include <optional>

namespace tracelsp {

class DefinitionTableBuilder;

/// Locates the start of the current statement lazily: it follows the last `;` after
/// `plainCodeStart`, or else it is `start`.
struct StatementBoundary {
  uint32_t start = 0;
  uint32_t plainCodeStart = 0; ///< No comment, literal, directive or brace follows this offset.
  uint32_t lastClosedBlock = 0;
};

struct FoundFunction {
  std::string name;
  uint32_t block = 0;
  uint32_t start = 0;
  std::string_view nameText;
  /// The offset of the parameter list, if it has a format parameter.
  std::optional<uint32_t> formatParameters;
  /// The offset of the parameter list, if it has a message parameter and no variadic one.
  std::optional<uint32_t> messageParameters;
  bool isMethod = false;
  bool isStatic = false;
};

/// The constructs that enclose a block inside its function.
struct BlockContext {
  std::string_view flagCondition; ///< The header of the nearest `if` that tests a flag.
  /// The offset of the outermost macro call that has the block in its arguments.
  std::optional<uint32_t> macroCallStart;
};

class BlockTree {
public:
  /// The block that represents the whole file.
  static constexpr uint32_t root = 0;
  static constexpr uint32_t none = UINT32_MAX;

  void reset(std::string_view text);

  /// Returns the new block.
  uint32_t openBlock(uint32_t parent, uint32_t brace, StatementBoundary header) {
    blocks_.push_back({header, brace, static_cast<uint32_t>(text_.size()), parent});
    return blocks_.size() - 1;
  }
  /// Returns the parent of `block`.
  uint32_t closeBlock(uint32_t block, uint32_t brace) {
    blocks_[block].end = brace + 1;
    return blocks_[block].parent;
  }
  uint32_t getParent(uint32_t block) const { return blocks_[block].parent; }
  uint32_t getBrace(uint32_t block) const { return blocks_[block].brace; }
  uint32_t getEnd(uint32_t block) const { return blocks_[block].end; }

  /// Returns the index in `getFunctions()` of the function that contains `block`, or `none`.
  uint32_t findFunction(uint32_t block) {
    if (blocks_[block].kind == BlockKind::Unknown)
      classifyWithAncestors(block);
    return blocks_[block].function;
  }
  /// Returns the functions that `findFunction` has found.
  std::span<const FoundFunction> getFunctions() const { return functions_; }

  /// Adds the names of all functions and scopes, and some other words. May append to
  /// `getFunctions()`.
  void addDeclaredNames(const StructuralIndex &structure, DefinitionTableBuilder &definitions);

  /// Returns the start of the statement that contains `offset`.
  uint32_t findStatementStart(StatementBoundary boundary, uint32_t offset) const;
  /// Also includes preceding braces that belong to the statement, as in `f({1, 2}, "text")`.
  uint32_t findStatementStartAcrossBraces(StatementBoundary boundary, uint32_t offset) const;

  /// `block` must be in a function.
  BlockContext findContext(uint32_t block);

  /// Parses the text before `brace` as the header of a block outside any function.
  BlockHeader parseHeaderBefore(StatementBoundary boundary, uint32_t brace,
                                std::string_view className = {});

private:
  struct BlockNode {
    StatementBoundary header;
    uint32_t brace = 0;
    uint32_t end = 0;
    uint32_t parent = root;
    uint32_t function = none;
    uint32_t scope = 0; ///< An index in `scopes_`.
    // The blocks whose headers form its `BlockContext`: `root` if absent, `none` until computed.
    uint32_t flagConditionBlock = none;
    uint32_t macroCallBlock = root;
    BlockKind kind = BlockKind::Unknown;
  };

  void classifyWithAncestors(uint32_t block);
  /// The parent of block `index` must be classified.
  void classifyBlock(uint32_t index);
  void addFunction(uint32_t block, const BlockHeader &header);
  std::string_view getHeaderText(uint32_t block) const;

  std::string_view text_;
  std::vector<BlockNode> blocks_;
  std::vector<std::string> scopes_; ///< For example `llvm::Cache::`.
  std::vector<FoundFunction> functions_;
  std::vector<Token> tokens_;
  std::vector<uint32_t> ancestors_;
};

} // namespace tracelsp
