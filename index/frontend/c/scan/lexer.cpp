#include "index/frontend/c/scan/lexer.h"

#include "index/frontend/c/scan/lexical.h"

#include <llvm/ADT/SmallVector.h>

namespace tracelsp {
namespace {

constexpr size_t maxTemplateArgumentTokens = 48;

struct Punctuation {
  char kind;
  uint32_t size;
};

Punctuation readPunctuation(std::string_view text, uint32_t offset) {
  const char first = text[offset];
  const char second = getByteAt(text, offset + 1);
  const auto matchPair = [&](char expected, char kind) {
    return second == expected ? Punctuation{kind, 2} : Punctuation{first, 1};
  };
  switch (first) {
  case '<':
    // Neither `<<=` nor CUDA's `<<<` is a stream insertion.
    if (const char third = getByteAt(text, offset + 2); second == '<')
      return third == '=' || third == '<' ? Punctuation{'=', 3} : Punctuation{token::shift, 2};
    [[fallthrough]];
  case '>':
  case '=':
  case '!':
    return matchPair('=', token::comparison);
  case ':':
    return matchPair(':', token::scope);
  case '-':
    return matchPair('>', token::arrow);
  case '#':
    return matchPair('#', token::paste);
  case '&':
  case '|':
    return matchPair(first, token::logical);
  case '.':
    return second == '.' && getByteAt(text, offset + 2) == '.' ? Punctuation{token::ellipsis, 3}
                                                               : Punctuation{first, 1};
  default:
    return {first, 1};
  }
}

bool isLiteralPrefix(std::string_view word) {
  if (word.ends_with('R'))
    word.remove_suffix(1);
  return word.empty() || word == "L" || word == "u" || word == "U" || word == "u8";
}

/// Skips the suffix of `"text"sv`, but not the macro of `"%"PRIu64`.
uint32_t skipLiteralSuffix(std::string_view text, uint32_t offset) {
  const uint32_t end = skipWord(text, offset);
  const std::string_view suffix = text.substr(offset, end - offset);
  return suffix == "s" || suffix == "sv" || (suffix.starts_with('_') && !suffix.starts_with("__"))
             ? end
             : offset;
}

class CLexer {
public:
  CLexer(std::string_view text, LexerMode mode, std::vector<Token> &tokens)
      : text_(text), mode_(mode), tokens_(tokens) {}

  void run() {
    for (uint32_t start = 0; (start = skipSpace(text_, offset_)) < text_.size();) {
      hasLeadingSpace_ |= start > offset_;
      offset_ = start;
      const char byte = text_[offset_];
      if (isWordByte(byte))
        readWordOrNumber();
      else if (byte == '(' || byte == ')' || byte == ',' || byte == '*')
        addToken(byte, offset_ + 1);
      else
        readOtherToken(byte);
    }
  }

private:
  [[gnu::always_inline]] void addToken(char kind, uint32_t end) {
    // Assign each field: copying a token built on the stack causes a store-forwarding stall.
    Token &added = tokens_.emplace_back();
    added.text = {text_.data() + offset_, end - offset_};
    added.kind = kind;
    added.hasLeadingSpace = hasLeadingSpace_;
    added.branch = branch_;
    added.isAtCallSite = isCode();
    hasLeadingSpace_ = false;
    offset_ = end;
  }

  void skipTo(uint32_t end) {
    hasLeadingSpace_ = true;
    offset_ = end;
  }

  bool isCode() const { return mode_ == LexerMode::Code; }

  void readWordOrNumber() {
    uint32_t end = skipWord(text_, offset_);
    if (isDigitByte(text_[offset_])) {
      while ((getByteAt(text_, end) == '.' || getByteAt(text_, end) == '\'') &&
             isWordByte(getByteAt(text_, end + 1)))
        end = skipWord(text_, end + 1);
      addToken(token::number, end);
      return;
    }
    const char next = getByteAt(text_, end);
    if ((next == '"' || next == '\'') && isLiteralPrefix(text_.substr(offset_, end - offset_))) {
      offset_ = end;
      if (next == '"')
        readString(text_[end - 1] == 'R');
      return;
    }
    addToken(token::word, end);
  }

  void readString(bool isRaw) {
    const StringEnd end = skipString(text_, offset_);
    offset_ -= isRaw ? 1 : 0;
    addToken(token::string, end.offset);
    // An unterminated string ends its statement, so the next line is parsed separately.
    if (!end.closed)
      addToken(';', offset_);
    offset_ = skipLiteralSuffix(text_, offset_);
  }

  void readOtherToken(char byte) {
    if (byte == '"') {
      readString(false);
    } else if (byte == '\'') {
      const uint32_t end = skipCharacter(text_, offset_);
      addToken(end > offset_ + 1 ? token::character : byte, end);
    } else if (byte == '\\' || (byte == '@' && getByteAt(text_, offset_ + 1) == '"')) {
      skipTo(offset_ + 1);
    } else if (const uint32_t end = byte == '/' ? skipComment(text_, offset_) : 0;
               end > offset_ + 1) {
      skipTo(end);
    } else if (byte == '#' && isCode() && startsLine(text_, offset_)) {
      skipDirective();
    } else {
      const Punctuation punctuation = readPunctuation(text_, offset_);
      addToken(punctuation.kind, offset_ + punctuation.size);
    }
  }

  void skipDirective() {
    const std::string_view name = text_.substr(skipSpace(text_, offset_ + 1));
    if (name.starts_with("if")) {
      outerBranches_.push_back(branch_);
      branch_ = std::max(branch_, ConditionalBranch::First);
    } else if (name.starts_with("el")) {
      branch_ = ConditionalBranch::Later;
    } else if (name.starts_with("endif")) {
      branch_ = outerBranches_.empty() ? ConditionalBranch::Outside : outerBranches_.pop_back_val();
    }
    skipTo(findLogicalLineEnd(text_, offset_));
  }

  std::string_view text_;
  LexerMode mode_;
  std::vector<Token> &tokens_;
  uint32_t offset_ = 0;
  bool hasLeadingSpace_ = false;
  ConditionalBranch branch_ = ConditionalBranch::Outside;
  llvm::SmallVector<ConditionalBranch, 8> outerBranches_;
};

/// Returns the `bracketSpan` of the `<` at `open` if it starts the template arguments of a call or
/// a qualifier, or else 0.
uint32_t findTemplateArgumentSpan(Tokens tokens, size_t open) {
  unsigned depth = 0;
  for (size_t index = open; index < std::min(tokens.size(), open + maxTemplateArgumentTokens);
       ++index) {
    const char kind = tokens[index].kind;
    if (kind == '<') {
      ++depth;
    } else if (kind == '>') {
      const char next = getKindAt(tokens, index + 1);
      if (--depth == 0)
        return next == '(' || next == '{' || next == token::scope ? index - open : 0;
    } else if (kind != token::word && kind != token::number && kind != token::scope &&
               kind != ',' && kind != '*' && kind != '&') {
      break;
    }
  }
  return 0;
}

char getClosingBracket(char opener) {
  return opener == '(' ? ')' : static_cast<char>(opener + 2);
}

} // namespace

[[gnu::flatten]] void tokenize(std::string_view text, LexerMode mode, std::vector<Token> &tokens) {
  tokens.clear();
  CLexer(text, mode, tokens).run();
  matchBrackets(tokens);
}

void matchBrackets(std::span<Token> tokens) {
  llvm::SmallVector<uint32_t, 32> open;
  const auto closeInnermost = [&](size_t last) {
    const uint32_t opener = open.pop_back_val();
    tokens[opener].bracketSpan = last - opener;
  };
  for (uint32_t index = 0; index < tokens.size(); ++index) {
    Token &current = tokens[index];
    current.bracketSpan = 0;
    switch (current.kind) {
    case '(':
    case '[':
    case '{':
      open.push_back(index);
      break;
    case '}':
      while (!open.empty() && tokens[open.back()].kind != '{')
        closeInnermost(index - 1);
      [[fallthrough]];
    case ')':
    case ']':
      if (!open.empty() && getClosingBracket(tokens[open.back()].kind) == current.kind)
        closeInnermost(index);
      break;
    case '<':
      if (index > 0 && tokens[index - 1].kind == token::word)
        current.bracketSpan = findTemplateArgumentSpan(tokens, index);
      break;
    default:
      break;
    }
  }
  while (!open.empty())
    closeInnermost(tokens.size() - 1);
}

Tokens getBracketContents(Tokens tokens, size_t open) {
  const size_t end = skipToken(tokens, open);
  const bool closed =
      end > open + 1 && tokens[end - 1].kind == getClosingBracket(tokens[open].kind);
  return sliceTokens(tokens, open + 1, closed ? end - 1 : end);
}

Tokens stripParentheses(Tokens tokens) {
  while (getKindAt(tokens, 0) == '(' && skipToken(tokens, 0) == tokens.size())
    tokens = getBracketContents(tokens, 0);
  return tokens;
}

void appendSpelling(Tokens tokens, std::string &text) {
  for (const Token &current : tokens) {
    if (current.hasLeadingSpace && &current != tokens.data() && (&current)[-1].kind != '(')
      text += ' ';
    if (current.kind != token::string && current.kind != token::character) {
      text += current.text;
      continue;
    }
    for (const char byte : current.text)
      if (byte != '\r')
        text += isSpaceByte(byte) ? ' ' : byte;
  }
}

} // namespace tracelsp
