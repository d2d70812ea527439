#include "index/frontend/c/extract/keyed_messages.h"

#include "index/frontend/c/extract/argument_levels.h"
#include "index/frontend/c/extract/call_syntax.h"
#include "index/frontend/key_syntax.h"

#include <llvm/ADT/STLExtras.h>

#include <optional>

namespace tracelsp {
namespace {

// These limits keep the cost of a statement linear.
constexpr size_t maxEnclosingCallCount = 4;
constexpr size_t maxKeyCount = 32;
constexpr size_t maxEntriesPerKey = 64;
constexpr size_t maxValueCount = 32;

struct EnclosingCall {
  size_t nameIndex = 0;
  size_t end = 0; ///< The index after its `)`.
  std::string_view name;
  mutable std::optional<CalleeWords> cachedWords;

  /// Computed on first use, because most calls have no key.
  CalleeWords getWords() const {
    if (!cachedWords)
      cachedWords = findCalleeWords(name);
    return *cachedWords;
  }
};

/// The tokens that name a key, and what the code around them suggests.
struct KeyUse {
  size_t begin = 0;
  size_t end = 0;
  std::span<const EnclosingCall> calls; ///< Outermost first.
  CalleeWords words;                    ///< Of `calls` and of the key's qualifier.
};

bool isControlKeyword(std::string_view word) {
  return word == "if" || word == "while" || word == "for" || word == "switch" || word == "return";
}

/// Returns the format of `entry`. That of a source table is stored as its literals.
std::string getEntryFormat(const Definition &entry) {
  const std::string_view text = entry.getString(entry.record->text);
  if (entry.record->kind == DefinitionKind::CatalogText)
    return std::string(text);
  std::vector<Token> literals;
  tokenize(text, LexerMode::MacroBody, literals);
  std::string format;
  for (const Token &literal : literals)
    if (literal.kind == token::string)
      decodeLiteral(literal.text, format);
  return format;
}

/// Returns true for a `<<` operand that annotates a TableGen diagnostic and has no `%N`.
bool isSourceAnnotation(Tokens operand) {
  return llvm::any_of(operand, [](const Token &current) {
    return current.kind == token::word &&
           (current.text.ends_with("Range") || current.text.starts_with("FixIt"));
  });
}

class KeyedMessageFinder {
public:
  KeyedMessageFinder(ExtractionState &state, Tokens tokens, const ExtractionContext &context)
      : state_(state), catalogs_(*state.catalogs), tokens_(tokens), context_(context),
        firstKeyedMessage_(state.messages.size()) {}

  void findMessages() {
    // The calls outside a brace do not receive the keys inside it.
    llvm::SmallVector<EnclosingCall, 8> calls;
    for (size_t index = 0; index < tokens_.size() && keyCount_ < maxKeyCount; ++index) {
      const Token &current = tokens_[index];
      while (!calls.empty() && (calls.back().end <= index || current.kind == '{'))
        calls.pop_back();
      const char next = getKindAt(tokens_, index + 1);
      if (current.kind == token::word && next == '(' && !isControlKeyword(current.text))
        calls.push_back({index, skipToken(tokens_, index + 1), current.text});
      else if ((current.kind == token::word || current.kind == token::string) &&
               next != token::scope)
        visitOperand(index, std::span(calls).last(std::min(calls.size(), maxEnclosingCallCount)));
    }
  }

private:
  void visitOperand(size_t index, std::span<const EnclosingCall> calls) {
    const Token &name = tokens_[index];
    KeyUse use = {.begin = index, .end = index + 1, .calls = calls};
    while (getKindAt(tokens_, use.begin - 1) == token::scope &&
           getKindAt(tokens_, use.begin - 2) == token::word)
      use.begin -= 2;
    const bool isQualified = use.begin < index;
    const bool isSubscripted = getKindAt(tokens_, use.end) == '[';
    if (name.kind == token::string) {
      if (!calls.empty() && catalogs_.hasStringKeys())
        visitStringKey(use);
      return;
    }
    if (!isQualified && !isSubscripted && !isConstantName(name.text))
      return;
    if (isSubscripted)
      use.end = skipToken(tokens_, use.end);
    if (!isWholeOperand(use))
      return;
    if (isQualified)
      use.words = findCalleeWords(tokens_[index - 2].text);
    for (const EnclosingCall &call : calls) {
      use.words.isReporting |= call.getWords().isReporting;
      use.words.isMessage |= call.getWords().isMessage;
    }
    if ((!use.words.isReporting && !use.words.isMessage) || isOnlyQueried(use))
      return;
    if (!isSubscripted)
      addMessages(use, findEntries(use, name.text));
    else if (isFormatArgument(use))
      addMessages(use, catalogs_.findArrayRows(name.text));
  }

  void visitStringKey(const KeyUse &use) {
    const std::string_view literal = tokens_[use.begin].text;
    if (literal.contains(' ') || literal.find_first_of("._") == std::string_view::npos ||
        !isWholeOperand(use) || isOnlyQueried(use))
      return;
    std::string key;
    decodeLiteral(literal, key);
    std::vector<Definition> entries = catalogs_.findKey(key);
    std::erase_if(entries, [](const Definition &entry) {
      return entry.record->kind != DefinitionKind::CatalogText;
    });
    addMessages(use, entries);
  }

  /// Returns false if the key is only compared or part of a larger expression.
  bool isWholeOperand(const KeyUse &use) const {
    const char previous = getKindAt(tokens_, use.begin - 1);
    const bool startsOperand = std::string_view("(,=?:[").contains(previous) ||
                               (previous == token::word && tokens_[use.begin - 1].is("return"));
    const char next = getKindAt(tokens_, use.end);
    return startsOperand && (next == '\0' || std::string_view("),:;]").contains(next));
  }

  /// Returns true for `isIgnored(KEY)` and `EXPECT_EQ(KEY, x)`, unlike `expectToken(kind, KEY)`.
  bool isOnlyQueried(const KeyUse &use) const {
    const auto isQuery = [&](const EnclosingCall &call) {
      const std::string_view name = call.name;
      return call.getWords().isAssertion ||
             (state_.getSymbol(name).hint.isNonPrinting &&
              (isUpperCaseName(name) || name.starts_with("is") || name.starts_with("has")));
    };
    return !use.calls.empty() && llvm::all_of(use.calls, isQuery);
  }

  /// Returns true if a message with its own text contains `use`.
  bool isInTextMessage(const KeyUse &use) const {
    const char *address = tokens_[use.begin].text.data();
    const auto earlier =
        state_.messages.getFrom(0).first(std::min(firstKeyedMessage_, maxKeyCount));
    return llvm::any_of(earlier, [&](const PendingMessage &message) {
      return message.span.begin <= address && address < message.span.end &&
             isNaturalLanguage(message.text.pattern);
    });
  }

  bool isAfterString(const KeyUse &use) const {
    return !use.calls.empty() &&
           hasString(sliceTokens(tokens_, use.calls.front().nameIndex, use.begin));
  }

  /// Returns true if the array element `use` can be the format of a call.
  bool isFormatArgument(const KeyUse &use) const {
    const bool hasConstantIndex =
        isConstantName(tokens_[use.end - 2].text) && tokens_[use.end - 3].kind == '[';
    return !use.calls.empty() && !hasConstantIndex && !isAfterString(use) && !isInTextMessage(use);
  }

  /// Returns the entries of `key` that are plausible at `use`.
  std::vector<Definition> findEntries(const KeyUse &use, std::string_view key) {
    const bool hasOwnText = isInTextMessage(use);
    const bool followsString = isAfterString(use);
    if (hasOwnText && followsString)
      return {};
    const bool isValue = hasOwnText || followsString;
    std::vector<Definition> entries = catalogs_.findKey(key);
    // An X-macro list usually pastes a prefix onto its keys: `k` or `PREFIX_`.
    if (entries.empty() && !isValue && isConstantName(key)) {
      entries = catalogs_.findKey(key.substr(key.front() == 'k' ? 1 : key.find('_') + 1));
      std::erase_if(entries, [](const Definition &entry) {
        return entry.record->kind != DefinitionKind::ListText;
      });
    }
    // The keys of a table or a `switch` are often states or opcodes, which have other uses.
    std::erase_if(entries, [&](const Definition &entry) {
      const DefinitionKind kind = entry.record->kind;
      return kind != DefinitionKind::CatalogText &&
             (isValue || use.calls.empty() ||
              (kind == DefinitionKind::TableText && !use.words.isReporting));
    });
    return entries;
  }

  /// Appends the operands of `<< a << b` or `.arg(a).arg(b)` at `index`. Returns the end index.
  size_t appendChainOperands(size_t index, ArgumentList &values) const {
    while (values.size() < maxValueCount) {
      if (getKindAt(tokens_, index) == '.' && getKindAt(tokens_, index + 2) == '(' &&
          tokens_[index + 1].is("arg")) {
        values.push_back(getBracketContents(tokens_, index + 2));
        index = skipToken(tokens_, index + 2);
      } else if (getKindAt(tokens_, index) == token::shift) {
        const size_t start = ++index;
        while (index < tokens_.size() && tokens_[index].kind != token::shift &&
               !std::string_view(",;):}").contains(tokens_[index].kind))
          index = skipToken(tokens_, index);
        if (const Tokens operand = sliceTokens(tokens_, start, index); !isSourceAnnotation(operand))
          values.push_back(operand);
      } else {
        break;
      }
    }
    return index;
  }

  /// Collects the values that follow the key in the innermost call that has any. Returns the index
  /// after the last token of the enclosing calls and their chains.
  size_t collectValues(const KeyUse &use, ArgumentList &values) const {
    size_t end = use.end;
    for (const EnclosingCall &call : llvm::reverse(use.calls)) {
      ArgumentList following;
      splitAtCommas(getBracketContents(tokens_, call.nameIndex + 1), following);
      llvm::erase_if(following,
                     [&](Tokens argument) { return argument.data() <= &tokens_[use.begin]; });
      ArgumentList chain;
      end = appendChainOperands(call.end, chain);
      if (values.empty())
        values = chain.empty() ? following : chain;
    }
    return end;
  }

  Level inferLevel(const KeyUse &use) const {
    for (const EnclosingCall &call : use.calls) {
      const CallSyntax syntax(state_.getSymbolCache(), tokens_, call.nameIndex);
      if (syntax.symbol->hint.level)
        return *syntax.symbol->hint.level;
      for (const Tokens argument : syntax.arguments)
        if (const auto level = findUnambiguousLevel(argument);
            level && argument.data() < &tokens_[use.begin])
          return *level;
      if (syntax.symbol->hint.isLogger)
        return Level::Info;
    }
    return use.words.isReporting ? Level::Error : Level::Print;
  }

  void addMessages(KeyUse use, std::span<const Definition> allEntries) {
    const std::span<const Definition> entries = state_.translations.selectEntries(allEntries);
    if (entries.empty())
      return;
    ++keyCount_;
    // The message starts at the outermost call that is named like a reporter.
    while (use.calls.size() > 1 && !use.calls.front().getWords().isReporting &&
           !use.calls.front().getWords().isMessage)
      use.calls = use.calls.subspan(1);
    ArgumentList values;
    const Token &last = tokens_[collectValues(use, values) - 1];
    const Token &first = tokens_[use.calls.empty() ? use.begin : use.calls.front().nameIndex];
    const bool isTableKey = entries.front().record->kind == DefinitionKind::TableText;
    if (isTableKey)
      removeEarlierTableKeys(use);
    MessageAttributes attributes = {.span = {first.text.data(), std::to_address(last.text.end())},
                                    .callee = use.calls.empty() ? "" : first.text,
                                    .category = context_.category,
                                    .enable = context_.enable,
                                    .callId = state_.messages.createCallId(),
                                    .usesCallSite = true};
    const Level callLevel = inferLevel(use);
    for (const Definition &entry : entries.first(std::min(entries.size(), maxEntriesPerKey))) {
      attributes.origin = {OriginKind::Definition, entry.file.path};
      attributes.textLocation = {entry.file.path, entry.record->line};
      attributes.level = {entry.record->level == Level::Text ? callLevel : entry.record->level};
      addEntryMessages(entry, attributes, values);
    }
    if (isTableKey)
      lastTableKeyEnd_ = use.end;
  }

  /// Of adjacent arguments, as in `raise(LIBRARY, REASON)`, the last key selects the message.
  void removeEarlierTableKeys(const KeyUse &use) {
    if (lastTableKeyEnd_ + 1 == use.begin && tokens_[lastTableKeyEnd_].kind == ',')
      state_.messages.truncate(lastTableKeyMessage_);
    lastTableKeyMessage_ = state_.messages.size();
  }

  void addEntryMessages(const Definition &entry, const MessageAttributes &attributes,
                        std::span<const Tokens> values) {
    std::string format = getEntryFormat(entry);
    state_.translations.translateSuffix(format, 0);
    for (CatalogPattern &variant : expandCatalogFormat(format, entry.record->dialect)) {
      // Surplus values are flags before the real ones, unless the placeholders are numbered.
      const bool isSequential =
          llvm::all_of(llvm::enumerate(variant.placeholders), [](const auto &item) {
            return item.value().argument == item.index() && !isDigitByte(item.value().spec.back());
          });
      PatternText &text = state_.messages.add(attributes).text;
      const size_t skippedCount =
          isSequential ? values.size() - std::min(values.size(), variant.placeholders.size()) : 0;
      for (const auto &[argument, spec] : variant.placeholders) {
        if (argument < values.size() - skippedCount)
          text.addPlaceholder(marker::any, stripParentheses(values[skippedCount + argument]), spec);
        else
          text.addPlaceholder(marker::any, spec, spec);
      }
      text.pattern = std::move(variant.pattern);
    }
  }

  ExtractionState &state_;
  CatalogLookup &catalogs_;
  Tokens tokens_;
  const ExtractionContext &context_;
  size_t firstKeyedMessage_;
  size_t keyCount_ = 0;
  size_t lastTableKeyEnd_ = SIZE_MAX - 1;
  size_t lastTableKeyMessage_ = 0;
};

} // namespace

void addKeyedMessages(ExtractionState &state, Tokens tokens, const ExtractionContext &context) {
  KeyedMessageFinder(state, tokens, context).findMessages();
}

} // namespace tracelsp
