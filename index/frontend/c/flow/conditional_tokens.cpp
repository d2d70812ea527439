#include "index/frontend/c/flow/conditional_tokens.h"

#include "index/frontend/c/scan/lexical.h"

#include <algorithm>
#include <utility>

namespace tracelsp {
namespace {

/// Each level copies its tokens once. Deeper groups are not interpreted.
constexpr size_t maxConditionalDepth = 32;

bool isStatementBoundary(char kind) {
  return kind == ';' || kind == '{' || kind == '}' || kind == ':';
}

bool isStatementList(Tokens tokens) {
  int depth = 0;
  for (const Token &current : tokens) {
    depth += current.kind == '{' || current.kind == '(';
    depth -= current.kind == '}' || current.kind == ')';
    if (depth < 0)
      return false;
  }
  return tokens.empty() || (depth == 0 && isStatementBoundary(tokens.back().kind) &&
                            !tokens.front().is("else") && !tokens.front().is("catch"));
}

bool isDisabledBranch(std::string_view directive) {
  const std::vector<Token> operands = splitDirective(directive).operands;
  return operands.size() == 1 && operands[0].text == "0";
}

class ConditionalTokenizer {
public:
  explicit ConditionalTokenizer(std::string_view text) : text_(text) {}

  std::vector<Token> tokenizeText() && {
    std::vector<Token> tokens;
    tokenize(text_, LexerMode::Code, tokens);
    if (!text_.contains('#'))
      return tokens;
    uint32_t gapStart = 0;
    for (const Token &current : tokens) {
      const uint32_t offset = current.text.data() - text_.data();
      readDirectives(gapStart, offset, current);
      output_.push_back(current);
      gapStart = offset + current.text.size();
    }
    matchBrackets(output_);
    return std::move(output_);
  }

private:
  struct OpenBranch {
    std::string_view directive;
    size_t firstToken = 0; ///< An index in `output_`.
  };

  /// `offset` to `end` is the text between two tokens, and `next` is the second of them.
  void readDirectives(uint32_t offset, uint32_t end, const Token &next) {
    while (offset < end) {
      if (text_[offset] == '#') {
        const uint32_t lineEnd = std::min(end, findLogicalLineEnd(text_, offset));
        applyDirective(text_.substr(offset, lineEnd - offset), next);
        offset = lineEnd;
      } else {
        offset = text_[offset] == '/' ? skipComment(text_, offset) : offset + 1;
      }
    }
  }

  void applyDirective(std::string_view directive, const Token &next) {
    const std::string_view name = directive.substr(skipSpace(directive, 1));
    if (name.starts_with("if"))
      groups_.emplace_back();
    if (groups_.empty())
      return;
    if (name.starts_with("if") || name.starts_with("el")) {
      groups_.back().push_back({directive, output_.size()});
    } else if (name.starts_with("endif")) {
      if (groups_.size() <= maxConditionalDepth)
        closeGroup(groups_.back(), directive, next);
      groups_.pop_back();
    }
  }

  void closeGroup(std::span<const OpenBranch> branches, std::string_view endDirective,
                  const Token &next) {
    const size_t first = branches.front().firstToken;
    const std::vector<Token> tokens(output_.begin() + static_cast<ptrdiff_t>(first), output_.end());
    output_.resize(first);
    const auto getBranchTokens = [&](size_t index) {
      return sliceTokens(tokens, branches[index].firstToken - first,
                         index + 1 < branches.size() ? branches[index + 1].firstToken - first
                                                     : tokens.size());
    };
    bool isStatement = first > 0 && isStatementBoundary(output_.back().kind) && !next.is("else");
    for (size_t index = 0; index < branches.size(); ++index)
      isStatement = isStatement && isStatementList(getBranchTokens(index));

    for (size_t index = 0; index < branches.size(); ++index) {
      const std::string_view directive = branches[index].directive;
      if (isStatement) {
        const std::string_view following =
            index + 1 < branches.size() ? branches[index + 1].directive : endDirective;
        output_.push_back(
            {.text = directive, .kind = index == 0 ? token::firstBranch : token::laterBranch});
        output_.push_back({.text = directive.substr(directive.size()), .kind = '{'});
        output_.append_range(getBranchTokens(index));
        output_.push_back({.text = following.substr(0, 0), .kind = '}'});
      } else if (!isDisabledBranch(directive)) {
        output_.append_range(getBranchTokens(index));
        return;
      }
    }
  }

  std::string_view text_;
  std::vector<Token> output_;
  std::vector<std::vector<OpenBranch>> groups_; ///< Outermost first.
};

} // namespace

std::vector<Token> tokenizeWithConditionals(std::string_view text) {
  return ConditionalTokenizer(text).tokenizeText();
}

DirectiveParts splitDirective(std::string_view directive) {
  const uint32_t begin = skipSpace(directive, 1);
  const uint32_t end = skipWord(directive, begin);
  DirectiveParts parts = {directive.substr(begin, end - begin), {}};
  tokenize(directive.substr(end), LexerMode::MacroBody, parts.operands);
  return parts;
}

} // namespace tracelsp
