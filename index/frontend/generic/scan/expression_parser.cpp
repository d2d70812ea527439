#include "index/frontend/generic/scan/expression_parser.h"

#include "index/frontend/generic/scan/string_literal.h"

#include <llvm/ADT/StringRef.h>

namespace tracelsp::generic {
namespace {

constexpr unsigned maxExpressionDepth = 24;

constexpr size_t maxWindowBytes = 2048;

bool canBeMessage(NodeKind kind) {
  return kind == NodeKind::Call || kind == NodeKind::String || kind == NodeKind::Concatenation ||
         kind == NodeKind::Percent;
}

std::string_view trimQuotes(llvm::StringRef text) {
  return text.trim("\"'`");
}

} // namespace

ExpressionParser::ExpressionParser(const TokenList &tokens, const LanguageSyntax &syntax,
                                   std::span<const Import> imports, const CalleeFilter &callees,
                                   NodeStorage &storage)
    : tokens_(tokens), syntax_(syntax), callees_(callees), operands_(tokens, syntax),
      points_(tokens), storage_(storage) {
  storage.nodes.clear();
  storage.strings.clear();
  storage.isParsed.assign(tokens.size(), false);
  storage.isRootStart.assign(tokens.size(), false);
  for (const Import &import : imports)
    if (!import.alias.empty())
      modulesByAlias_[import.alias] = import.module;
}

std::string_view ExpressionParser::resolveCalleeName(uint32_t callee) const {
  const std::string_view name = operands_.getCalleeName(callee);
  if (modulesByAlias_.empty() || operands_.isMemberAccess(callee - 1))
    return name;
  const auto module = modulesByAlias_.find(name);
  return module == modulesByAlias_.end() ? name : module->second;
}

void ExpressionParser::addChild(ChildList &children, uint32_t node) {
  (children.last == noNode ? children.first : storage_.nodes[children.last].nextSibling) = node;
  children.last = node;
}

Slice ExpressionParser::storeText(std::string_view text) {
  if (text.empty())
    return {};
  if (text.data() < window_.data() ||
      std::to_address(text.end()) > std::to_address(window_.end())) {
    window_ = text;
    windowOffset_ = append(storage_.strings, text).offset;
  }
  return {static_cast<uint32_t>(windowOffset_ + (text.data() - window_.data())),
          static_cast<uint32_t>(text.size())};
}

uint32_t ExpressionParser::addNode(NodeKind kind, TokenRange range, std::string_view text,
                                   uint32_t firstChild) {
  const std::string_view source = tokens_.getText(range);
  Node &node = storage_.nodes.emplace_back();
  node.kind = kind;
  node.firstChild = firstChild;
  node.source =
      storeText(source.size() > maxWindowBytes ? source.substr(0, maxExpressionBytes + 1) : source);
  node.isTruncated = node.source.size < source.size();
  node.text = kind == NodeKind::Name ? node.source : storeText(text);
  node.mayHoldMessage = kind == NodeKind::String;
  if (kind == NodeKind::Call) {
    const RuleKinds kinds = callees_.findRuleKinds(text);
    node.mayHoldMessage = node.hasTextRule = kinds.isOutput || kinds.isValue;
  }
  for (uint32_t child = firstChild; child != noNode; child = storage_.nodes[child].nextSibling)
    node.mayHoldMessage |= storage_.nodes[child].mayHoldMessage;
  if (canBeMessage(kind)) {
    node.start = points_.findStart(range.begin);
    node.end = points_.findEnd(range.end - 1);
  }
  return storage_.nodes.size() - 1;
}

uint32_t ExpressionParser::addString(TokenRange range, TokenRange literals) {
  const uint32_t node = addNode(NodeKind::String, range);
  const auto start = static_cast<uint32_t>(storage_.strings.size());
  for (uint32_t index = literals.begin; index < literals.end; ++index) {
    storage_.isParsed[index] = true;
    if (tokens_.getKind(index) == token::string || tokens_.getKind(index) == token::templateText)
      decodeStringToken(tokens_, index, syntax_.lexical, storage_.strings);
  }
  Node &string = storage_.nodes[node];
  string.text = {start, static_cast<uint32_t>(storage_.strings.size() - start)};
  // Most values are part of their source, which is stored already.
  const std::string_view source = string.source.in(storage_.strings);
  if (const size_t offset = source.starts_with("r#") ? 3 : 1;
      offset < source.size() &&
      source.substr(offset).starts_with(string.text.in(storage_.strings))) {
    string.text.offset = string.source.offset + offset;
    storage_.strings.resize(start);
  }
  return node;
}

uint32_t ExpressionParser::parseExpression(TokenRange range) {
  if (range.empty() || depth_ >= maxExpressionDepth)
    return addNode(NodeKind::Other, range);
  if (range.end == range.begin + 1 && operands_.isName(range.begin))
    return addNode(NodeKind::Name, range);
  if (range.end == range.begin + 1 && tokens_.getKind(range.begin) == token::string &&
      !isParsed(range.begin))
    return addString(range, range);
  if (const std::string_view source = tokens_.getText(range); source.size() <= maxWindowBytes)
    storeText(source);
  ++depth_;
  const uint32_t node = operands_.skipOperand(range.begin) == range.end ? parseChain(range)
                        : operands_.skipSum(range.begin) == range.end   ? parseSum(range)
                                                                        : parseCompound(range);
  --depth_;
  return node;
}

/// Parses a closure that only returns a value, a conditional or a composite literal.
uint32_t ExpressionParser::parseCompound(TokenRange range) {
  const auto [begin, end] = range;
  const char first = tokens_.getKind(begin);
  const char second = tokens_.getKind(begin + 2);
  if (first == token::logicalOr ||
      (tokens_.isWord(begin, "lambda") && begin + 2 < end && tokens_.getKind(begin + 1) == ':'))
    return parseExpression({begin + (first == token::logicalOr ? 1 : 2), end});
  if (first == '(' && tokens_.getNext(begin) == begin + 2 && second == token::thinArrow &&
      tokens_.getKind(begin + 3) != '{')
    return parseExpression({begin + 3, end});

  if (const TokenRange block = tokens_.getContents(begin);
      first == '{' && syntax_.expressions.hasMacros && tokens_.getNext(begin) == end &&
      operands_.skipSum(block.begin) == block.end)
    return parseExpression(block);

  if (syntax_.expressions.hasConditionalOperator) {
    const uint32_t question = tokens_.find(range, '?');
    if (const uint32_t colon = tokens_.find({question, end}, ':');
        colon != end && tokens_.find({question + 1, colon}, '?') == colon)
      return parseConditional(range, {question + 1, colon}, {colon + 1, end});
  } else if (const uint32_t test = tokens_.findWord(range, "if"); test != end) {
    const uint32_t otherwise = tokens_.findWord({test, end}, "else");
    const uint32_t block = tokens_.getPrevious(otherwise);
    if (otherwise != end && test != begin)
      return parseConditional(range, {begin, test}, {otherwise + 1, end});
    if (otherwise != end && tokens_.getKind(block) == '{' &&
        tokens_.getKind(otherwise + 1) == '{' && tokens_.getNext(otherwise + 1) == end)
      return parseConditional(range, tokens_.getContents(block),
                              tokens_.getContents(otherwise + 1));
  }

  // `{...}`, `Fields{...}` or `new Object[] {...}`, but no function and no Rust block.
  const uint32_t open = tokens_.find(range, '{');
  const bool isLiteral =
      open != end && tokens_.getNext(open) == end && !syntax_.expressions.hasMacros &&
      tokens_.find({begin, open}, '(') == open &&
      (open == begin || tokens_.getKind(open - 1) == ']' || operands_.isName(open - 1));
  if (!isLiteral)
    return addNode(NodeKind::Other, range);
  return parseItems(syntax_.expressions.hasTypeBeforeName ? NodeKind::List : NodeKind::Object,
                    range, open);
}

uint32_t ExpressionParser::parseConditional(TokenRange range, TokenRange first, TokenRange second) {
  ChildList children;
  addChild(children, parseExpression(first));
  addChild(children, parseExpression(second));
  return addNode(NodeKind::Conditional, range, {}, children.first);
}

uint32_t ExpressionParser::parseSum(TokenRange range) {
  ChildList terms;
  for (uint32_t begin = range.begin; begin < range.end;) {
    uint32_t end = operands_.skipProduct(begin);
    ChildList factors;
    addChild(factors, parseOperand({begin, end}));
    while (end < range.end && tokens_.getKind(end) == '%') {
      const uint32_t valuesStart = end + 1;
      end = operands_.skipProduct(valuesStart);
      addChild(factors, parseOperand({valuesStart, end}));
    }
    addChild(terms, factors.first == factors.last
                        ? factors.first
                        : addNode(NodeKind::Percent, {begin, end}, {}, factors.first));
    begin = end + 1;
  }
  return terms.first == terms.last ? terms.first
                                   : addNode(NodeKind::Concatenation, range, {}, terms.first);
}

uint32_t ExpressionParser::parseOperand(TokenRange range) {
  return operands_.skipOperand(range.begin) == range.end ? parseChain(range)
                                                         : addNode(NodeKind::Other, range);
}

/// `range` is exactly one operand.
uint32_t ExpressionParser::parseChain(TokenRange range) {
  const uint32_t primary = operands_.skipPrefixes(range.begin);
  const uint32_t begin = tokens_.isWord(primary - 1, "new") ? primary - 1 : primary;
  uint32_t end = operands_.skipPrimary(primary);
  // A name gets its node only when the next postfix shows that it is not a callee.
  uint32_t name = tokens_.getKind(primary) == token::word ? primary : noToken;
  uint32_t node = name == noToken ? parsePrimary({primary, end}) : noNode;
  const auto addPendingName = [&] {
    if (name != noToken)
      node = node == noNode
                 ? addNode(NodeKind::Name, {name, name + 1})
                 : addNode(NodeKind::Member, {begin, name + 1}, tokens_.getText(name), node);
    name = noToken;
  };
  while (end < range.end) {
    const uint32_t next = operands_.skipPostfix(end);
    const char kind = tokens_.getKind(end);
    const bool isMacroCall = kind == '!' && next > end + 1;

    if (kind == '(' || isMacroCall) {
      node = parseCall({begin, next}, name, node, isMacroCall ? end + 1 : end);
      name = noToken;
    } else if (kind == '[') {
      addPendingName();
      node = addNode(NodeKind::Other, {begin, next}, {}, node);
    } else if (operands_.isMemberAccess(end) && next == end + 2) {
      addPendingName();
      name = end + 1;
    }
    end = next;
  }
  addPendingName();
  return node;
}

uint32_t ExpressionParser::parsePrimary(TokenRange range) {
  const char kind = tokens_.getKind(range.begin);
  if (token::startsString(kind) && !isParsed(range.begin))
    return parseStrings(range);
  if (kind != '(' && kind != '[')
    return addNode(NodeKind::Other, range);
  storage_.isParsed[range.begin] = true;
  const TokenRange contents = tokens_.getContents(range.begin);
  if (kind == '(' && tokens_.find(contents, ',') == contents.end)
    return parseExpression(contents);
  return parseItems(NodeKind::List, range, range.begin);
}

uint32_t ExpressionParser::parseStrings(TokenRange range) {
  ChildList parts;
  uint32_t textStart = range.begin;
  for (uint32_t index = range.begin; index < range.end; ++index) {
    if (tokens_.getKind(index) != '{')
      continue;
    addChild(parts, addString({textStart, index + 1}, {textStart, index}));
    parseInterpolation(index, parts);
    textStart = tokens_.getNext(index);
    index = textStart - 1;
  }
  if (parts.first == noNode)
    return addString(range, range);
  if (textStart < range.end)
    addChild(parts, addString({textStart, range.end}, {textStart, range.end}));
  return addNode(NodeKind::Concatenation, range, {}, parts.first);
}

void ExpressionParser::parseInterpolation(uint32_t open, ChildList &children) {
  TokenRange value = tokens_.getContents(open);
  std::string_view spec;
  if (tokens_.getKind(value.end - 1) == token::formatSpec)
    spec = tokens_.getText(--value.end);
  // `{count=}` prints its own source.
  if (tokens_.getKind(value.end - 1) == '=') {
    const std::string_view label(tokens_.text.data() + tokens_[open].end,
                                 tokens_.text.data() + tokens_[value.end].begin);
    if (value.end < tokens_.size() &&
        std::ranges::none_of(label, [](char byte) { return byte == '\0' || isMarker(byte); }))
      addChild(children, addNode(NodeKind::String, value, label));
    --value.end;
  }
  const uint32_t child = parseExpression(value);
  addChild(children, addNode(NodeKind::Interpolation, value, spec, child));
}

uint32_t ExpressionParser::parseCall(TokenRange range, uint32_t callee, uint32_t receiver,
                                     uint32_t open) {
  if (callee != noToken && isParsed(callee))
    return addNode(NodeKind::Other, range, {}, receiver);
  std::string_view name;
  if (callee != noToken) {
    storage_.isParsed[callee] = true;
    name = resolveCalleeName(callee);
  } else if (tokens_.isWord(open - 4, "require")) {
    name = trimQuotes(tokens_.getText(open - 2));
    receiver = noNode;
  }
  ChildList children;
  if (receiver != noNode)
    addChild(children, receiver);
  parseItemList(open, children);
  const uint32_t index = addNode(NodeKind::Call, range, name, children.first);
  Node &node = storage_.nodes[index];
  node.hasReceiver = receiver != noNode;
  node.calleeStart =
      callee == noToken || callee == range.begin ? node.start : points_.findStart(callee);
  return index;
}

uint32_t ExpressionParser::parseItems(NodeKind kind, TokenRange range, uint32_t open) {
  ChildList children;
  parseItemList(open, children);
  return addNode(kind, range, {}, children.first);
}

void ExpressionParser::parseItemList(uint32_t open, ChildList &children) {
  storage_.isParsed[open] = true;
  const bool needsTypes = syntax_.expressions.isNonString != nullptr &&
                          callees_.findRuleKinds(tokens_.getText(open - 1)).joinsArguments;
  for (TokenRange rest = tokens_.getContents(open); !rest.empty();) {
    const uint32_t end = findItemEnd(rest);
    if (end > rest.begin) {
      addChild(children, parseItem({rest.begin, end}));
      storage_.nodes[children.last].isNonString =
          needsTypes && syntax_.expressions.isNonString(tokens_, {rest.begin, end});
    }
    rest.begin = tokens_.getKind(end) == ',' || tokens_.getKind(end) == ';' ? end + 1 : end;
  }
}

uint32_t ExpressionParser::findItemEnd(TokenRange range) const {
  for (uint32_t index = range.begin; index < range.end; index = tokens_.getNext(index)) {
    const char kind = tokens_.getKind(index);
    if (kind == ',' || kind == ';' ||
        (index > range.begin && syntax_.expressions.hasMacros && tokens_.isWord(index, "$")))
      return index;
    // The comma in `new Map<K, V>()` and in `parse::<A, B>()` separates no items.
    if (kind == '<' && (tokens_.isWord(index - 2, "new") || operands_.isMemberAccess(index - 1)))
      index = std::max(index, tokens_.skipTypeArguments(index) - 1);
  }
  return range.end;
}

uint32_t ExpressionParser::parseItem(TokenRange range) {
  const auto [begin, end] = range;
  const char first = tokens_.getKind(begin);
  const bool hasMacros = syntax_.expressions.hasMacros;
  const auto addSpread = [&](TokenRange operand) {
    const uint32_t child = parseExpression(operand);
    return addNode(NodeKind::Spread, range, {}, child);
  };
  if (first == token::ellipsis || (first == '*' && syntax_.expressions.hasPercentOperator))
    return addSpread({begin + (tokens_.getKind(begin + 1) == '*' && begin + 1 < end ? 2 : 1), end});
  if (tokens_.getKind(end - 1) == token::ellipsis)
    return addSpread({begin, end - 1});
  if (hasMacros && tokens_.isWord(begin, "$") && tokens_.getKind(begin + 1) == '(') {
    const TokenRange repeated = tokens_.getContents(begin + 1);
    const uint32_t variable = tokens_.find(repeated, token::word);
    return addSpread({variable, std::min(variable + 1, repeated.end)});
  }
  // The sigils of a `tracing` field select how its value is formatted.
  if (hasMacros && (first == '%' || first == '?'))
    return parseExpression({begin + 1, end});

  if (first != token::word && first != token::string)
    return parseExpression(range);
  uint32_t separator = begin + 1;
  while (hasMacros && tokens_.getKind(separator) == '.' &&
         tokens_.getKind(separator + 1) == token::word)
    separator += 2;
  const bool isKeyword =
      separator < end && !tokens_.isWord(begin, "lambda") &&
      (tokens_.getKind(separator) == ':' ||
       (tokens_.getKind(separator) == '=' && syntax_.expressions.hasKeywordArguments));
  return isKeyword ? parseKeyword(range, separator) : parseExpression(range);
}

uint32_t ExpressionParser::parseKeyword(TokenRange range, uint32_t separator) {
  uint32_t value = separator + 1;
  // `key:? = value` and `key = %value`
  while (syntax_.expressions.hasMacros && value < range.end &&
         std::string_view("%?=").contains(tokens_.getKind(value)))
    ++value;
  storage_.isParsed[range.begin] = true;
  const uint32_t child = parseExpression(value < range.end ? TokenRange{value, range.end}
                                                           : TokenRange{range.begin, separator});
  return addNode(NodeKind::Keyword, range, trimQuotes(tokens_.getText({range.begin, separator})),
                 child);
}

} // namespace tracelsp::generic
