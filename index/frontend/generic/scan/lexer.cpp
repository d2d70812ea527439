#include "index/frontend/generic/scan/lexer.h"

#include "index/frontend/generic/scan/bracket_matcher.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace tracelsp::generic {
namespace {

/// Of interpolations and JSX elements, which the lexer enters by recursion.
constexpr unsigned maxLexerDepth = 128;
/// Backtracking may read the text this many times. After that, every guess stands.
constexpr size_t maxBacktrackingPasses = 8;

struct OperatorSpelling {
  std::string_view text;
  char kind;
};

/// A spelling precedes those that it starts with.
constexpr auto operatorSpellings = std::to_array<OperatorSpelling>({
    {":=", '='},
    {"::", token::scope},
    {"===", token::comparison},
    {"==", token::comparison},
    {"!==", token::comparison},
    {"!=", token::comparison},
    {"=>", token::arrow},
    {"->", token::thinArrow},
    {"&&", token::logicalAnd},
    {"||", token::logicalOr},
    {"??", token::logicalOr},
    {"<=", token::comparison},
    {">=", token::comparison},
    {"+=", token::appendAssign},
    {"++", token::increment},
    {"--", token::increment},
    {"-=", token::other},
    {"|=", token::other},
    {"&=", token::other},
    {"*=", token::other},
    {"%=", token::other},
    {"^=", token::other},
    {"...", token::ellipsis},
    {"..=", token::other},
    {"..", token::other},
    {"?.", '.'},
});

/// True for the second byte of each of `operatorSpellings`.
constexpr std::array<bool, 256> operatorTailTable = [] {
  std::array<bool, 256> table = {};
  for (const OperatorSpelling &spelling : operatorSpellings)
    table[static_cast<uint8_t>(spelling.text[1])] = true;
  return table;
}();

/// The keywords after which `/` starts a regex and `<` a JSX element.
constexpr auto operandPrefixKeywords =
    std::to_array<std::string_view>({"return", "typeof", "case", "in", "of", "void", "delete",
                                     "throw", "else", "do", "yield", "await", "default"});

enum class Interpolation : uint8_t { None, Dollar, Braces };

/// Where `Lexer::lexTokens` returns.
enum class LexerStop : uint8_t { AtEnd, AtBrace, AtBraceOrFormatSpec };

class Lexer {
public:
  Lexer(std::string_view text, const LexicalSyntax &syntax, std::vector<Token> &tokens)
      : text_(text), syntax_(syntax), tokens_(tokens),
        backtrackingBudget_(maxBacktrackingPasses * text.size()) {}

  void lexFile() {
    if (text_.starts_with("#!/"))
      skipLine();
    beginLine();
    lexTokens(LexerStop::AtEnd);
  }

private:
  struct Checkpoint {
    uint32_t offset;
    uint32_t line;
    size_t tokenCount;
    uint16_t indent;
    bool startsLine;
  };

  char peekByte(size_t ahead = 0) const { return getByteAt(text_, offset_ + ahead); }
  bool isAtEnd() const { return offset_ >= text_.size(); }
  bool isAt(std::string_view prefix) const { return text_.substr(offset_).starts_with(prefix); }
  uint32_t findByte(char byte, size_t start) const {
    return std::min(text_.find(byte, start), text_.size());
  }
  void skipLine() { offset_ = findByte('\n', offset_); }
  void skipTo(size_t end) {
    end = std::min(end, text_.size());
    line_ += std::count(text_.begin() + offset_, text_.begin() + end, '\n');
    offset_ = end;
  }

  Checkpoint makeCheckpoint() const {
    return {offset_, line_, tokens_.size(), indent_, startsLine_};
  }

  /// Returns false, and stays, if the backtracking budget is exhausted.
  bool backtrack(const Checkpoint &checkpoint) {
    const size_t distance = offset_ - checkpoint.offset;
    if (distance > backtrackingBudget_)
      return false;
    backtrackingBudget_ -= distance;
    offset_ = checkpoint.offset;
    line_ = checkpoint.line;
    tokens_.resize(checkpoint.tokenCount);
    indent_ = checkpoint.indent;
    startsLine_ = checkpoint.startsLine;
    return true;
  }

  [[gnu::always_inline]] void addToken(char kind, uint32_t begin, uint32_t line) {
    // Copying a temporary would stall on its narrow stores.
    Token &added = tokens_.emplace_back();
    added.begin = begin;
    added.end = offset_;
    added.line = line;
    added.kind = kind;
    added.startsLine = startsLine_;
    added.indent = indent_;
    startsLine_ = false;
  }
  [[gnu::always_inline]] void takeToken(char kind, uint32_t size) {
    offset_ += size;
    addToken(kind, offset_ - size, line_);
  }

  void beginLine() {
    constexpr std::string_view spaces = "    ";
    uint32_t end = offset_;
    while (end + spaces.size() <= text_.size() &&
           std::memcmp(text_.data() + end, spaces.data(), spaces.size()) == 0)
      end += spaces.size();
    while (end < text_.size() && (text_[end] == ' ' || text_[end] == '\t'))
      ++end;
    indent_ = std::min<uint32_t>(end - offset_, UINT16_MAX);
    offset_ = end;
    startsLine_ = true;
  }

  void lexTokens(LexerStop stop) {
    unsigned bracketDepth = 0;
    while (!isAtEnd()) {
      const char byte = text_[offset_];
      if (isWordByte(byte)) {
        lexWord();
        continue;
      }
      switch (byte) {
      case ' ':
        ++offset_;
        break;
      case '\n':
        ++offset_;
        ++line_;
        beginLine();
        break;
      case '(':
      case '[':
      case '{':
        ++bracketDepth;
        takeToken(byte, 1);
        break;
      case '}':
        if (stop != LexerStop::AtEnd && bracketDepth == 0)
          return;
        [[fallthrough]];
      case ')':
      case ']':
        bracketDepth -= bracketDepth > 0 ? 1 : 0;
        [[fallthrough]];
      case ',':
      case ';':
        takeToken(byte, 1);
        break;
      case '"':
      case '\'':
      case '`':
        lexString(offset_);
        break;
      case '/':
        lexSlash();
        break;
      case '#':
        lexHash();
        break;
      case '\\':
        skipTo(offset_ + (isAt("\\\r\n") ? 3 : isAt("\\\n") ? 2 : 1));
        break;
      default:
        if (stop == LexerStop::AtBraceOrFormatSpec && bracketDepth == 0 &&
            (byte == ':' || (byte == '!' && peekByte(1) != '=')))
          return;
        if (isSpaceByte(byte))
          ++offset_;
        else if (byte != '<' || !syntax_.hasJsx || !tryLexJsx())
          lexOperator();
      }
    }
  }

  [[gnu::always_inline]] void lexWord() {
    const uint32_t begin = offset_;
    offset_ = skipWord(text_, offset_ + 1);
    if (offset_ - begin <= 2 && isAtPrefixedString(begin))
      lexString(begin);
    else
      addToken(isDigitByte(text_[begin]) ? token::number : token::word, begin, line_);
  }

  bool isAtPrefixedString(uint32_t prefixStart) const {
    const char next = peekByte();
    if (next != '"' && next != '\'' && (next != '#' || !syntax_.hasHashDelimitedStrings))
      return false;
    const std::string_view prefix = text_.substr(prefixStart, offset_ - prefixStart);
    return prefix.find_first_not_of(syntax_.stringPrefixLetters) == std::string_view::npos &&
           (next != '#' || (prefix.ends_with('r') &&
                            getByteAt(text_, text_.find_first_not_of('#', offset_)) == '"'));
  }

  void lexOperator() {
    if (operatorTailTable[static_cast<uint8_t>(peekByte(1))])
      for (const OperatorSpelling &spelling : operatorSpellings)
        if (spelling.text[0] == text_[offset_] && isAt(spelling.text))
          return takeToken(spelling.kind, spelling.text.size());
    takeToken(text_[offset_], 1);
  }

  void lexHash() {
    if (syntax_.hasHashComments)
      skipLine();
    else if (syntax_.hasPrivateNames && isWordByte(peekByte(1)))
      lexWord();
    else
      takeToken('#', 1);
  }

  bool trySkipComment() {
    if (syntax_.hasHashComments || peekByte() != '/' || (peekByte(1) != '/' && peekByte(1) != '*'))
      return false;
    if (peekByte(1) == '/') {
      skipLine();
      return true;
    }
    size_t end = offset_ + 2;
    for (unsigned depth = 1; depth > 0 && end < text_.size();) {
      const uint32_t slash = findByte('/', end);
      const bool closes = slash > end && text_[slash - 1] == '*';
      const bool opens = !closes && syntax_.hasNestedComments && getByteAt(text_, slash + 1) == '*';
      depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
      end = slash + (opens ? 2 : 1);
    }
    const uint32_t firstLine = line_;
    skipTo(end);
    startsLine_ |= line_ != firstLine;
    return true;
  }

  /// Returns true if the previous token cannot end an operand.
  bool expectsOperand() const {
    if (tokens_.empty())
      return true;
    const Token &last = tokens_.back();
    switch (last.kind) {
    case token::word:
      return llvm::is_contained(operandPrefixKeywords,
                                text_.substr(last.begin, last.end - last.begin)) &&
             getByteAt(text_, last.begin - 1) != '.';
    case '}':
      return startsLine_;
    case '!': // TypeScript's non-null assertion directly follows its operand.
      return !isWordByte(getByteAt(text_, last.begin - 1)) &&
             getByteAt(text_, last.begin - 1) != ')' && getByteAt(text_, last.begin - 1) != ']';
    case token::number:
    case token::string:
    case token::templateClose:
    case token::regex:
    case token::increment:
    case ')':
    case ']':
      return false;
    default:
      return true;
    }
  }

  void lexSlash() {
    if (trySkipComment())
      return;
    if (syntax_.hasRegexLiterals && expectsOperand()) {
      const Checkpoint start = makeCheckpoint();
      bool isInClass = false;
      for (++offset_; !isAtEnd() && peekByte() != '\n'; ++offset_) {
        if (peekByte() == '/' && !isInClass) {
          offset_ = skipWord(text_, offset_ + 1);
          return addToken(token::regex, start.offset, line_);
        }
        isInClass = peekByte() == '[' || (isInClass && peekByte() != ']');
        offset_ += peekByte() == '\\' && peekByte(1) >= ' ' ? 1 : 0;
      }
      if (!backtrack(start))
        return;
    }
    takeToken('/', 1);
  }

  bool isAtLifetime() const {
    return syntax_.hasLifetimes && peekByte() == '\'' && isWordByte(peekByte(1)) &&
           getByteAt(text_, skipWord(text_, offset_ + 1)) != '\'';
  }

  /// Lexes the literal whose prefix starts at `begin` and ends at the current offset.
  void lexString(uint32_t begin) {
    const llvm::StringRef prefix = text_.substr(begin, offset_ - begin);
    const uint32_t hashCount =
        std::min(text_.find_first_not_of('#', offset_), text_.size()) - offset_;
    offset_ += hashCount;
    const auto found = std::ranges::find_if(
        syntax_.quotes, [&](const QuoteSyntax &quote) { return isAt(quote.delimiter); });
    if (found == syntax_.quotes.end() || isAtLifetime()) {
      offset_ = skipWord(text_, offset_ + 1);
      return addToken(token::other, begin, line_);
    }
    QuoteSyntax quote = *found;
    offset_ += quote.delimiter.size();
    quote.isRaw |= syntax_.hasHashDelimitedStrings && prefix.contains('r');
    const Interpolation interpolation = depth_ >= maxLexerDepth ? Interpolation::None
                                        : quote.isInterpolated  ? Interpolation::Dollar
                                        : prefix.find_first_of("fFtT") != llvm::StringRef::npos
                                            ? Interpolation::Braces
                                            : Interpolation::None;
    const Checkpoint start = makeCheckpoint();
    const bool isClosed = lexStringBody(begin, quote, hashCount, interpolation);
    // The quote that seems to close a half-typed string opens the next one, so text follows it.
    const bool isPlausible = isClosed && !isWordByte(peekByte()) && peekByte() != '{';
    if (line_ != start.line && !isPlausible && backtrack(start)) {
      quote.isMultiline = false;
      lexStringBody(begin, quote, hashCount, Interpolation::None);
    }
  }

  /// Returns true if the literal has a closing delimiter.
  bool lexStringBody(uint32_t begin, const QuoteSyntax &quote, uint32_t hashCount,
                     Interpolation interpolation) {
    const bool isInterpolated = interpolation != Interpolation::None;
    if (isInterpolated) {
      addToken(token::templateOpen, begin, line_);
      begin = offset_;
    }
    uint32_t firstLine = line_;
    const auto endText = [&] {
      if (offset_ > begin)
        addToken(token::templateText, begin, firstLine);
    };
    const char closer = quote.delimiter.front();
    const char opener = !isInterpolated                          ? closer
                        : interpolation == Interpolation::Dollar ? '$'
                                                                 : '{';
    uint32_t closerSize = 0;
    while (!isAtEnd() && closerSize == 0) {
      const char byte = text_[offset_];
      if (byte != closer && byte != opener && byte != '\\' && byte != '\n') {
        ++offset_;
      } else if (byte == '\n' && !quote.isMultiline) {
        offset_ -= text_[offset_ - 1] == '\r' ? 1 : 0;
        break;
      } else if (byte == closer && isAt(quote.delimiter) &&
                 text_.substr(offset_ + 1, hashCount).find_first_not_of('#') == text_.npos) {
        closerSize = std::min<size_t>(quote.delimiter.size() + hashCount, text_.size() - offset_);
      } else if (byte == '\\' && !quote.isRaw && (opener != '{' || peekByte(1) != '{')) {
        skipTo(offset_ + (isAt("\\\r\n") || (opener == '{' && isAt("\\N{")) ? 3 : 2));
      } else if (isInterpolated && byte == opener && (peekByte(1) == '{') == (opener == '$')) {
        endText();
        lexInterpolation(interpolation);
        begin = offset_;
        firstLine = line_;
      } else {
        skipTo(offset_ + (byte == '{' ? 2 : 1));
      }
    }
    if (isInterpolated) {
      endText();
      takeToken(token::templateClose, closerSize);
    } else {
      offset_ += closerSize;
      addToken(token::string, begin, firstLine);
    }
    return closerSize > 0;
  }

  /// Lexes `${...}` or `{...}` as a `{}` group.
  void lexInterpolation(Interpolation interpolation) {
    takeToken('{', interpolation == Interpolation::Dollar ? 2 : 1);
    ++depth_;
    lexTokens(interpolation == Interpolation::Braces ? LexerStop::AtBraceOrFormatSpec
                                                     : LexerStop::AtBrace);
    --depth_;
    const uint32_t specStart = offset_;
    for (unsigned depth = 0; !isAtEnd() && peekByte() != '\n' && (depth > 0 || peekByte() != '}');
         ++offset_)
      depth = depth + (peekByte() == '{' ? 1 : 0) - (peekByte() == '}' ? 1 : 0);
    if (offset_ > specStart)
      addToken(token::formatSpec, specStart, line_);
    takeToken('}', peekByte() == '}' ? 1 : 0);
  }

  bool tryLexJsx() {
    if ((!llvm::isAlpha(peekByte(1)) && peekByte(1) != '>') || !expectsOperand() ||
        getByteAt(text_, offset_ - 1) == '<')
      return false;
    const Checkpoint start = makeCheckpoint();
    addToken('(', offset_, line_);
    if (!lexJsxElement() && backtrack(start))
      return false;
    addToken(')', offset_, line_);
    return true;
  }

  /// Returns false if the text is not JSX, but for instance the type parameters of a function.
  bool lexJsxElement() {
    if (depth_ >= maxLexerDepth)
      return false;
    ++depth_;
    const bool isElement = lexJsxTag() && (text_[offset_ - 2] == '/' || lexJsxChildren());
    --depth_;
    return isElement;
  }

  bool lexJsxTag() {
    unsigned typeArgumentDepth = 0;
    for (++offset_; !isAtEnd();) {
      const char byte = peekByte();
      if (byte == '{') {
        lexInterpolation(Interpolation::None);
      } else if (byte == '"' || byte == '\'') {
        skipTo(findByte(byte, offset_ + 1) + 1);
      } else if (!trySkipComment()) {
        skipTo(offset_ + 1);
        if (typeArgumentDepth == 0 && std::string_view(">,;()").contains(byte))
          return byte == '>';
        typeArgumentDepth = typeArgumentDepth + (byte == '<' ? 1 : 0) - (byte == '>' ? 1 : 0);
      }
    }
    return false;
  }

  bool lexJsxChildren() {
    while (true) {
      skipTo(text_.find_first_of("<>{}", offset_));
      if (isAt("</")) {
        skipTo(findByte('>', offset_) + 1);
        return true;
      }
      if (peekByte() == '{')
        lexInterpolation(Interpolation::None);
      else if (peekByte() != '<' || !lexJsxElement())
        return false;
    }
  }

  std::string_view text_;
  const LexicalSyntax &syntax_;
  std::vector<Token> &tokens_;
  size_t backtrackingBudget_;
  uint32_t offset_ = 0;
  uint32_t line_ = 1;
  unsigned depth_ = 0;
  uint16_t indent_ = 0;
  bool startsLine_ = true;
};

} // namespace

void tokenize(std::string_view text, const LexicalSyntax &syntax, TokenList &tokens) {
  tokens.text = text;
  tokens.items.clear();
  Lexer(text, syntax, tokens.items).lexFile();
  matchBrackets(tokens.items, syntax.hasBlockBraces);
}

} // namespace tracelsp::generic
