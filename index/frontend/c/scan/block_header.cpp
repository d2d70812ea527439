#include "index/frontend/c/scan/block_header.h"

#include "index/frontend/c/scan/lexical.h"
#include "index/frontend/c/scan/macro_name.h"
#include "index/support/keyword_map.h"

#include <llvm/ADT/STLExtras.h>

namespace tracelsp {
namespace {

enum class HeaderWordKind : uint8_t {
  Name,
  Namespace,
  Class,
  Template,
  Operator,
  Control,
  Access,
  Attribute, ///< Its parentheses are not a parameter list.
  Qualifier, ///< May follow the parameters.
  Storage,
  Requires,
};

HeaderWordKind classifyHeaderWord(std::string_view word) {
  static constexpr KeywordMap<HeaderWordKind> kinds = {
      {{"namespace"}, HeaderWordKind::Namespace},
      {{"class", "struct", "union", "enum"}, HeaderWordKind::Class},
      {{"template"}, HeaderWordKind::Template},
      {{"operator"}, HeaderWordKind::Operator},
      {{"if", "else", "for", "while", "do", "switch", "catch", "return"}, HeaderWordKind::Control},
      {{"public", "protected", "private", "signals", "slots", "Q_SLOTS"}, HeaderWordKind::Access},
      {{"__attribute__", "__attribute", "__declspec", "alignas", "_Pragma"},
       HeaderWordKind::Attribute},
      {{"decltype", "typeof", "__typeof__", "noexcept", "throw", "explicit"},
       HeaderWordKind::Attribute},
      {{"const", "volatile", "override", "final", "try"}, HeaderWordKind::Qualifier},
      {{"static", "inline", "extern", "constexpr"}, HeaderWordKind::Storage},
      {{"requires"}, HeaderWordKind::Requires},
  };
  return kinds.find(word).value_or(HeaderWordKind::Name);
}

/// Returns the index after the template arguments at `index`, or `index` if there are none.
size_t skipTemplateArguments(Tokens tokens, size_t index) {
  if (getKindAt(tokens, index) != '<')
    return index;
  unsigned depth = 0;
  for (size_t next = index; next < tokens.size();) {
    const char kind = tokens[next].kind;
    next = kind == '<' ? next + 1 : skipToken(tokens, next);
    depth += kind == '<' ? 1 : 0;
    if (kind == '>' && --depth == 0)
      return next;
  }
  return index;
}

bool isAttributeName(std::string_view name) {
  return name.starts_with("__") || isUpperCaseName(name);
}

class BlockHeaderParser {
public:
  BlockHeaderParser(Tokens tokens, std::string_view className)
      : tokens_(tokens), className_(className) {}

  BlockHeader parse() {
    while (index_ < tokens_.size() && !isDone_) {
      if (tokens_[index_].kind == token::word || tokens_[index_].kind == '~')
        parseWord();
      else
        parsePunctuation();
    }
    if (!tokens_.empty() && tokens_.back().kind == token::string &&
        header_.kind == BlockKind::Other)
      header_.kind = BlockKind::Namespace; // extern "C"
    return std::move(header_);
  }

private:
  void rejectHeader() {
    header_ = {};
    isDone_ = true;
  }

  void restartAt(size_t index) {
    header_ = {};
    index_ = start_ = index;
    hasType_ = isStatic_ = false;
  }

  void parseWord() {
    switch (classifyHeaderWord(tokens_[index_].text)) {
    case HeaderWordKind::Namespace:
    case HeaderWordKind::Class:
      header_ = {.kind = tokens_[index_].is("namespace") ? BlockKind::Namespace : BlockKind::Class};
      ++index_;
      return;
    case HeaderWordKind::Template:
      index_ = skipTemplateArguments(tokens_, index_ + 1);
      return;
    case HeaderWordKind::Control:
      rejectHeader();
      return;
    case HeaderWordKind::Access:
      if (getKindAt(tokens_, ++index_) == ':')
        restartAt(index_ + 1);
      return;
    case HeaderWordKind::Attribute:
      index_ = getKindAt(tokens_, index_ + 1) == '(' ? skipToken(tokens_, index_ + 1) : index_ + 1;
      return;
    case HeaderWordKind::Requires:
      isDone_ = header_.kind == BlockKind::Function;
      ++index_;
      return;
    case HeaderWordKind::Storage:
      isStatic_ |= tokens_[index_].is("static");
      [[fallthrough]];
    case HeaderWordKind::Qualifier:
      ++index_;
      return;
    case HeaderWordKind::Name:
    case HeaderWordKind::Operator:
      parseDeclarator();
      return;
    }
  }

  /// Parses `A<T>::~A` or `A::operator<<` into `name_`. Returns the last word.
  std::string_view parseQualifiedName() {
    name_.clear();
    std::string_view last;
    while (index_ < tokens_.size()) {
      if (tokens_[index_].kind == '~')
        name_ += last = tokens_[index_++].text;
      if (getKindAt(tokens_, index_) != token::word)
        break;
      last = tokens_[index_++].text;
      name_ += last;
      if (last == "operator") {
        parseOperatorSymbol();
        break;
      }
      index_ = skipTemplateArguments(tokens_, index_);
      if (getKindAt(tokens_, index_) != token::scope)
        break;
      name_ += tokens_[index_++].text;
    }
    return last;
  }

  void parseOperatorSymbol() {
    for (const size_t first = index_; index_ < tokens_.size(); ++index_) {
      if (tokens_[index_].kind == '(' && index_ > first)
        break;
      if (tokens_[index_].kind == token::word && isWordByte(name_.back()))
        name_ += ' ';
      name_ += tokens_[index_].text;
    }
  }

  void parseDeclarator() {
    const size_t first = index_;
    const std::string_view last = parseQualifiedName();
    if (getKindAt(tokens_, index_) != '(') {
      if (header_.kind == BlockKind::Class || header_.kind == BlockKind::Namespace) {
        // The class name is last in `class EXPORT Name`, but first in `class Name FINAL`.
        if (header_.name.empty() || !isAttributeName(name_) || isAttributeName(header_.name))
          header_.name = name_;
      }
      hasType_ |= header_.kind != BlockKind::Function || !isAttributeName(name_);
      return;
    }

    const size_t open = index_;
    index_ = skipToken(tokens_, open);
    if (tokens_[index_ - 1].kind != ')') {
      rejectHeader();
      return;
    }
    if (isAttribute(open))
      return;
    if (header_.kind == BlockKind::Function && !header_.hasReturnType)
      start_ = declarationStart_; // The previous declarator was a macro with no semicolon.
    header_ = {.kind = BlockKind::Function,
               .name = name_,
               .nameText = last,
               .start = tokens_[std::min(start_, first)].text.data(),
               .parameters = sliceTokens(tokens_, open, index_),
               .hasReturnType = hasType_,
               .isStatic = isStatic_};
    inferNameFromMacro(open);
    hasType_ = false;
    declarationStart_ = index_;
  }

  bool isAttribute(size_t open) const {
    if (header_.kind == BlockKind::Namespace)
      return true;
    if (!isAttributeName(name_))
      return false;
    if (header_.kind == BlockKind::Class)
      return header_.name.empty() || getKindAt(tokens_, open + 1) == token::number;
    if (getKindAt(tokens_, open + 1) == token::number)
      return true;
    return header_.kind == BlockKind::Function && !hasType_ &&
           (header_.hasReturnType || !isUpperCaseName(header_.name));
  }

  void inferNameFromMacro(size_t open) {
    const Tokens arguments = getBracketContents(tokens_, open);
    if (getKindAt(tokens_, index_) == '(') {
      header_.parameters = sliceTokens(tokens_, index_, skipToken(tokens_, index_));
      header_.hasReturnType = true;
      index_ = skipToken(tokens_, index_);
      inferNameBeforeParameters(arguments, header_);
    } else if (!hasType_ && isUpperCaseName(name_) && name_ != className_ &&
               name_.find_first_of(":~") == std::string::npos) {
      inferNameFromArguments(arguments, header_);
    }
  }

  void parsePunctuation() {
    const char kind = tokens_[index_].kind;
    const bool isFunction = header_.kind == BlockKind::Function;
    if (kind == '=' || (kind == '(' && tokens_[skipToken(tokens_, index_) - 1].kind != ')')) {
      rejectHeader();
    } else if (kind == ':' && header_.kind != BlockKind::Other) {
      // After a constructor's colon, `member{` starts an initializer and not the body.
      if (isFunction && (tokens_.back().kind == token::word || tokens_.back().kind == '>') &&
          !isAttributeName(tokens_.back().text))
        rejectHeader();
      isDone_ = true;
    } else if (kind == token::arrow && isFunction) {
      isDone_ = true;
    } else if ((kind == '-' || kind == '+') && getKindAt(tokens_, index_ + 1) == '(') {
      parseObjectiveCMethod();
    } else if (kind == '@') {
      index_ += 2;
    } else {
      hasType_ |= kind == '*';
      index_ = skipToken(tokens_, index_);
    }
  }

  void parseObjectiveCMethod() {
    const size_t first = skipToken(tokens_, index_ + 1);
    if (getKindAt(tokens_, first) != token::word) {
      rejectHeader();
      return;
    }
    header_ = {.kind = BlockKind::Function,
               .nameText = tokens_[first].text,
               .start = tokens_[index_].text.data(),
               .hasReturnType = true};
    for (size_t index = first; index < tokens_.size(); index = skipToken(tokens_, index))
      if (getKindAt(tokens_, index + 1) == ':')
        header_.name.append(tokens_[index].text).push_back(':');
    if (header_.name.empty())
      header_.name = header_.nameText;
    isDone_ = true;
  }

  Tokens tokens_;
  std::string_view className_;
  BlockHeader header_;
  std::string name_;
  size_t index_ = 0;
  size_t start_ = 0;
  size_t declarationStart_ = 0;
  bool hasType_ = false;
  bool isStatic_ = false;
  bool isDone_ = false;
};

} // namespace

BlockHeader parseBlockHeader(Tokens tokens, std::string_view className) {
  return BlockHeaderParser(tokens, className).parse();
}

BlockHeader parseOldStyleHeader(Tokens tokens) {
  const auto isNameOrComma = [](const Token &current) {
    return current.kind == token::word || current.kind == ',';
  };
  Tokens found;
  size_t start = 0;
  for (size_t index = 0; index < tokens.size(); index = skipToken(tokens, index)) {
    if (tokens[index].kind == ';' || tokens[index].kind == '{')
      start = skipToken(tokens, index);
    else if (tokens[index].kind == '(' &&
             getKindAt(tokens, skipToken(tokens, index)) == token::word &&
             llvm::all_of(getBracketContents(tokens, index), isNameOrComma))
      found = sliceTokens(tokens, start, skipToken(tokens, index));
  }
  return parseBlockHeader(found, {});
}

} // namespace tracelsp
