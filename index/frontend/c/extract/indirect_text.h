// Substitutes the text of a macro, a constant or a local variable into the statement that prints
// it.
#pragma once

#include "index/frontend/c/extract/extraction_state.h"

namespace tracelsp {

/// Holds the text assignments of the current function; reuse one instance.
class IndirectTextResolver {
public:
  void beginFunction() { assignments_.clear(); }

  /// Passes the statement `tokens` to `visit`. If it has no text of its own, substitutes the
  /// constants that it names, and visits it again for each text assigned to a variable that it
  /// names.
  void visitStatement(ExtractionState &state, Tokens tokens, const ExtractionContext &context,
                      CodeVisitor visit);

private:
  /// Source text that evaluates to a string, and its location.
  struct TextSource {
    std::string_view code;
    TextLocation location;
  };

  struct TextAssignment {
    std::string_view variable;
    TextSource source;
    bool isPrinted = false;
  };

  /// The tokens from `begin` to `end` of a statement: a possibly qualified name.
  struct NameOperand {
    size_t begin = 0;
    size_t end = 0;
  };

  static std::optional<NameOperand> getNameOperand(Tokens tokens, size_t index);
  static std::optional<TextSource> findConstantText(const ExtractionState &state,
                                                    std::string_view name);
  void recordAssignment(const ExtractionState &state, Tokens tokens);
  void visitSubstituted(ExtractionState &state, Tokens tokens, NameOperand operand,
                        const TextSource &source, const ExtractionContext &context,
                        CodeVisitor visit);

  std::vector<TextAssignment> assignments_;
  std::vector<Token> textTokens_;
  std::vector<Token> substituted_;
};

} // namespace tracelsp
