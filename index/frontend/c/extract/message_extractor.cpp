#include "index/frontend/c/extract/message_extractor.h"

#include "index/frontend/c/extract/enable_inference.h"
#include "index/frontend/c/extract/indirect_text.h"
#include "index/frontend/c/extract/keyed_messages.h"
#include "index/frontend/c/extract/message_emitter.h"
#include "index/frontend/c/extract/statement_visitor.h"
#include "index/frontend/c/extract/unclaimed_literals.h"

#include <functional>
#include <utility>

namespace tracelsp {

class MessageExtractor::Implementation {
public:
  Implementation(const RuleSet &rules, const SymbolIndex &symbolIndex)
      : cache_(rules, symbolIndex) {}

  void extractMessages(SymbolFile file, const ScannedCode &code, MessageSink &sink) {
    const std::vector<Definition> localDefinitions = sortDefinitionsByHash(file);
    FileScope scope(cache_, file, localDefinitions);
    CatalogLookup catalogs(cache_.getSymbolIndex(), file.path, scope.getDependencies());
    state_.beginFile(scope);
    state_.catalogs = &catalogs;
    state_.translations.beginFile(catalogs);
    SettingVariables settings(cache_.getRules(), code);
    state_.settings = &settings;
    strings_ = code.getStrings();
    const auto functions = code.getFunctions();
    for (const FunctionRecord &function : functions)
      sink.addFunction(function, function.name.in(strings_));
    uint32_t previousFunction = noFunction;
    indirectText_.beginFunction();
    for (const Statement &statement : code.getStatements()) {
      if (std::exchange(previousFunction, statement.function) != statement.function)
        indirectText_.beginFunction();
      settings.beginFunction(statement.function);
      const std::string_view function =
          statement.function == noFunction ? "" : functions[statement.function].name.in(strings_);
      state_.translations.beginStatement(statement.text.in(strings_));
      extractStatement(statement, function, sink);
      for (const TranslationVariant &variant : state_.translations.takeVariants()) {
        // A repetition must not record the statement's assignments again.
        IndirectTextResolver original = indirectText_;
        state_.translations.selectVariant(variant);
        extractStatement(statement, function, sink);
        indirectText_ = std::move(original);
      }
    }
    sink.addDependencies(scope.getDependencies());
  }

private:
  /// Emits the messages of `statement` in the selected translation.
  void extractStatement(const Statement &statement, std::string_view function, MessageSink &sink) {
    if (statement.isTextMacro)
      extractFromTextMacro(statement);
    else if (statement.isMacro)
      extractFromMacro(statement);
    else
      extractFromCode(statement, function);
    if (statement.isDisabled)
      for (PendingMessage &message : state_.messages.getFrom(0))
        message.role = MessageRole::Data;
    emitter_.emitMessages(statement, statement.text.in(strings_), state_.messages.getFrom(0),
                          state_.translations.getLocale(), sink);
  }

  /// Returns the context that the `#if` and the `if` around `statement` establish.
  ExtractionContext createContext(const Statement &statement) {
    const ExtractionContext context =
        enterMacroCondition(state_, {}, statement.debugMacro.in(strings_));
    if (statement.flagCondition.size == 0)
      return context;
    tokenize(statement.flagCondition.in(strings_), LexerMode::Code, conditionTokens_);
    const size_t open = findTopLevel(conditionTokens_, '(');
    return open < conditionTokens_.size()
               ? enterCondition(state_, context, getBracketContents(conditionTokens_, open), false)
               : context;
  }

  void extractFromCode(const Statement &statement, std::string_view function) {
    tokenize(statement.text.in(strings_), LexerMode::Code, tokens_);
    state_.beginStatement(statement.start.line, function, tokens_.size());
    ExtractionContext context = createContext(statement);
    context.isAtFileScope = statement.function == noFunction && statement.byteColumn == 1;
    indirectText_.visitStatement(state_, tokens_, context, visitCode);
    if (statement.function != noFunction)
      addKeyedMessages(state_, tokens_, context);
    addUnclaimedLiterals(state_, tokens_);
  }

  /// Extracts the text of an object-like macro, so that it is found even if no use is recognized.
  void extractFromTextMacro(const Statement &statement) {
    tokenize(statement.text.in(strings_), LexerMode::MacroBody, tokens_);
    state_.beginStatement(statement.start.line, {}, tokens_.size());
    addUnclaimedLiterals(state_, tokens_);
  }

  /// Extracts the complete messages in the body of a `#define`.
  void extractFromMacro(const Statement &statement) {
    const ParsedMacro macro(statement.text.in(strings_), true);
    tokens_.assign_range(macro.getBody());
    for (Token &current : tokens_)
      current.isAtCallSite = true;
    state_.beginStatement(statement.start.line, {}, tokens_.size());
    state_.enclosingMacro = &macro;
    visitCode(state_, tokens_, createContext(statement));
    state_.messages.removeIf(0, std::not_fn(&PendingMessage::isComplete));
    for (PendingMessage &message : state_.messages.getFrom(0)) {
      // A condition with a line number would need the line of the macro's use.
      if (dependsOnLine(message.enable))
        message.enable = {};
      // The uses of such a macro are the messages, and the definition is only their text.
      if (statement.hasUpperCaseName)
        message.level = {Level::Text};
    }
  }

  SymbolCache cache_;
  ExtractionState state_;
  MessageEmitter emitter_;
  IndirectTextResolver indirectText_;
  std::string_view strings_; ///< The strings of the current `ScannedCode`.
  std::vector<Token> tokens_;
  std::vector<Token> conditionTokens_;
};

MessageExtractor::MessageExtractor(const RuleSet &rules, const SymbolIndex &symbolIndex)
    : implementation_(std::make_unique<Implementation>(rules, symbolIndex)) {}
MessageExtractor::MessageExtractor(MessageExtractor &&) noexcept = default;
MessageExtractor::~MessageExtractor() = default;

void MessageExtractor::extractMessages(SymbolFile file, const ScannedCode &code,
                                       MessageSink &sink) {
  implementation_->extractMessages(file, code, sink);
}

} // namespace tracelsp
