// A tokenized macro definition and its single-step expansion. The result is not rescanned.
#pragma once

#include "index/frontend/c/extract/extraction_arena.h"
#include "index/frontend/c/scan/lexer.h"

namespace tracelsp {

class ParsedMacro {
public:
  /// `text` is the body, after `(parameters)` if there are any. It must outlive the macro.
  ParsedMacro(std::string_view text, bool hasParameters);

  Tokens getBody() const { return Tokens(tokens_).subspan(bodyStart_); }
  bool isParameter(std::string_view name) const { return findParameter(name) >= 0; }
  /// Returns true if `##` appends the parameter with index `parameter` to an identifier.
  bool pastesParameter(size_t parameter) const {
    return parameter < 32 && (pastedParameters_ >> parameter & 1) != 0;
  }
  bool pastesAnyParameter() const { return pastedParameters_ != 0; }

  /// Returns an upper bound on the size of an expansion with `argumentTokens` argument tokens.
  size_t getMaxExpansionSize(size_t argumentTokens) const {
    return getBody().size() + (maxUseCount_ * argumentTokens);
  }

  /// Appends the body to `out` with `arguments` (the contents of the call's parentheses)
  /// substituted. `arena` stores the text of pasted and stringified tokens. The caller matches
  /// brackets. `isNested` means that the call is in another macro, where a preprocessor would
  /// already have expanded the arguments.
  void expand(Tokens arguments, bool isNested, ExtractionArena &arena,
              std::vector<Token> &out) const;

private:
  int findParameter(std::string_view name) const;

  std::vector<Token> tokens_;
  size_t bodyStart_ = 0;
  std::vector<std::string_view> parameters_;
  std::vector<int> parameterIndexes_; ///< For each body token; -1 for a non-parameter.
  size_t maxUseCount_ = 0;            ///< The use count of the most used parameter.
  uint32_t pastedParameters_ = 0;     ///< A bit for each parameter.
  bool isVariadic_ = false;
};

} // namespace tracelsp
