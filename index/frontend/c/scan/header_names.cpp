// Collects the names in block headers without parsing them. Parsing the header of every function
// would make scanning 70% slower.
#include "index/frontend/c/scan/block_tree.h"
#include "index/frontend/definition_table.h"
#include "index/support/keyword_map.h"
#include "index/support/text_scanning.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// Only this prefix of a header is read, which keeps the cost linear for any text.
constexpr uint32_t maxNameSearchBytes = 1024;

bool isControlKeyword(std::string_view word) {
  static constexpr KeywordMap<bool> keywords = {
      {{"if", "else", "for", "while", "switch", "case", "do", "try", "catch", "return"}, true}};
  return keywords.find(word).has_value();
}

/// Adds the words of `header` that may name a function or a scope. Returns true if the block is
/// certainly inside a function or is the body of one. `base` is the offset of `header` in the file.
bool addHeaderNames(std::string_view header, uint32_t base, const StructuralIndex &structure,
                    DefinitionTableBuilder &definitions) {
  bool isScope = false;
  int parenthesisDepth = 0;
  const uint32_t start = skipSpace(header, 0);
  for (uint32_t offset = start; offset < std::min<size_t>(header.size(), maxNameSearchBytes);) {
    if (parenthesisDepth > 0 || !isWordByte(header[offset])) {
      // `(*name(` starts a function that returns a function pointer.
      const bool opens = header[offset] == '(' && getByteAt(header, offset + 1) != '*';
      parenthesisDepth = std::max(parenthesisDepth + opens - (header[offset] == ')'), 0);
      ++offset;
      if (parenthesisDepth > 0)
        offset = structure.findNesting(base + offset, base + header.size()) - base;
      continue;
    }
    const uint32_t end = skipWord(header, offset);
    const std::string_view word = header.substr(offset, end - offset);
    if (offset == start && isControlKeyword(word))
      return true;
    const char next = getByteAt(header, skipSpace(header, end));
    if (word == "class" || word == "namespace")
      isScope = true;
    else if (next == '(' || next == ':' || next == '<' || next == '\0' || word == "operator" ||
             header.substr(end).starts_with(" final"))
      definitions.addDeclaredName(word);
    offset = end;
  }
  return !isScope && header.ends_with(')');
}

} // namespace

void BlockTree::addDeclaredNames(const StructuralIndex &structure,
                                 DefinitionTableBuilder &definitions) {
  std::vector<bool> isOpaque(blocks_.size());
  for (uint32_t index = root + 1; index < blocks_.size(); ++index) {
    const BlockNode &block = blocks_[index];
    if ((isOpaque[index] = isOpaque[block.parent]))
      continue;
    const uint32_t end = findSpaceStart(text_, block.brace);
    const char last = getByteAt(text_, end - 1);
    if (last == '=' || last == ',' || last == '(') {
      isOpaque[index] = true;
    } else if (last == ';') {
      findFunction(index); // The parameters of an old-style definition precede its brace.
    } else {
      const uint32_t start = std::min(findStatementStart(block.header, block.brace), end);
      isOpaque[index] =
          addHeaderNames(text_.substr(start, end - start), start, structure, definitions);
    }
  }
  for (const FoundFunction &function : functions_)
    definitions.addDeclaredName(function.nameText);
}

} // namespace tracelsp
