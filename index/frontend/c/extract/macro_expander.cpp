#include "index/frontend/c/extract/macro_expander.h"

#include "index/frontend/c/extract/argument_expansion.h"
#include "index/frontend/c/extract/argument_levels.h"
#include "index/frontend/c/extract/enable_inference.h"
#include "index/frontend/c/extract/prefix_merging.h"

#include <llvm/ADT/STLExtras.h>

#include <tuple>

namespace tracelsp {
namespace {

/// Returns a hash that is equal for calls of one macro that are expected to expand alike.
uint32_t hashCallShape(const CallSyntax &call, Tokens trailing) {
  const unsigned index = findFirstTextArgument(call.arguments);
  const Tokens text = call.getArgument(index);
  const uint32_t start =
      getKindAt(text, 0) == token::word ? hashName(text[0].text) : getKindAt(text, 0);
  return (start << 12 ^ index << 8 ^ getKindAt(trailing, 0)) >> 1;
}

/// Returns true if a lack of messages is due to the macro, and not to the arguments of `call`.
bool isSilenceCacheable(const ExtractionState &state, const CallSyntax &call) {
  const Tokens text = call.getArgument(findFirstTextArgument(call.arguments));
  return !call.symbol->hint.getWrapperLevel() && state.enclosingMacro == nullptr &&
         (getKindAt(text, 0) != token::string || findTopLevel(text, '?') == text.size());
}

/// Returns true if `#if condition` around one of `definitions` enables the message. A message above
/// level `debug` that every branch prints is always enabled.
bool isEnabledByCondition(const ExtractionState &state, std::span<const Definition> definitions,
                          const SymbolEntry &condition, const EnclosingLevels &levels) {
  const auto isStub = [&](const Definition &branch) {
    return state.getSymbolCache().isStub(branch);
  };
  return condition.hint.isDebugFlag && definitions.size() > 1 &&
         (!levels.isWrapperExplicit || levels.wrapper <= Level::Debug ||
          llvm::any_of(definitions, isStub));
}

/// Records the level that the name or the arguments of the macro `call` state.
void collectWrapperLevel(const ExtractionState &state, const CallSyntax &call,
                         std::optional<Level> outerMacroGuard, EnclosingLevels &levels) {
  const NameHint &hint = call.symbol->hint;
  std::optional<Level> level = findFormatPrefixLevel(state.getRules(), call);
  if (!level && (!hint.level || (hint.isLogger && hint.level == Level::Error)))
    level = findArgumentLevel(call);
  level = level ? level : hint.level;
  levels.isWrapperExplicit = level.has_value();
  if (level || hint.isLogger)
    levels.wrapper = level.value_or(outerMacroGuard.value_or(Level::Info));
}

ExtractionContext enterMacro(ExtractionState &state, std::span<const Definition> definitions,
                             const Definition &definition, const CallSyntax &call, Tokens trailing,
                             const ExtractionContext &context) {
  ExtractionContext inner = context;
  EnclosingLevels &levels = inner.levels;
  const NameHint &hint = call.symbol->hint;
  if (call.nameToken->isAtCallSite) {
    inner.expansion = {getSourceSpan(call.tokens, *call.nameToken, context),
                       call.symbol->text,
                       {OriginKind::Definition, definition.file.path},
                       call.arguments};
    if (!trailing.empty() && trailing.back().isAtCallSite)
      inner.expansion.span.end = std::to_address(trailing.back().text.end());
    levels.wrapper.reset();
    levels.isWrapperExplicit = false;
    if (hint.level && hint.level <= Level::Debug && context.guard.start == nullptr) {
      inner.macroGuard = inner.expansion.span.begin;
      levels.macroGuard = hint.level;
    }
  }
  if (!levels.isWrapperExplicit)
    collectWrapperLevel(state, call, context.levels.macroGuard, levels);
  inner.macroFile = &definition.file;

  const std::string_view conditionName = definition.getString(definition.record->condition);
  if (conditionName.empty() || conditionName == call.symbol->text)
    return inner;
  const SymbolEntry &condition = state.getSymbol(conditionName);
  if (!isEnabledByCondition(state, definitions, condition, levels))
    return inner;
  if (condition.hint.level && condition.hint.level <= Level::Debug && !levels.guard &&
      !levels.isWrapperExplicit)
    levels.guard = condition.hint.level;
  return enterMacroCondition(state, inner, conditionName);
}

/// A macro body may print the caller's text in several calls. Of the messages from index `first` on
/// that start at `expansion`, keeps only those of the best-ranked call that uses call-site text.
void keepBestCall(PendingMessages &pending, size_t first, const char *expansion) {
  const auto getRank = [](const PendingMessage &message) {
    return std::tuple(message.flow == LineFlow::Stored, message.isInRejectedBranch,
                      !isLogLevel(message.level.level), !message.isInSelectedBranch,
                      message.isGuessed);
  };
  const auto isCandidate = [&](const PendingMessage &message) {
    return message.span.begin == expansion && message.usesCallSite;
  };
  PendingMessage *best = nullptr;
  for (PendingMessage &message : pending.getFrom(first))
    if (isCandidate(message) && (best == nullptr || getRank(message) < getRank(*best)))
      best = &message;
  for (const PendingMessage &message : pending.getFrom(first))
    if (isCandidate(message) && message.callId != best->callId &&
        getRank(message) == getRank(*best))
      if (std::optional<PatternText> text = mergePrefixes(best->text, message.text))
        best->text = std::move(*text);
  const unsigned bestCallId = best != nullptr ? best->callId : 0;
  pending.removeIf(first, [&](const PendingMessage &message) {
    return message.span.begin == expansion && message.callId != bestCallId;
  });
}

/// Returns true if the macro `call` is named like a logger, but its expansion yielded only stored
/// `messages`, one of them a whole argument. The macro prints that text.
bool onlyFormatsArgument(std::span<const PendingMessage> messages, const CallSyntax &call) {
  const auto isStored = [](const PendingMessage &message) {
    return message.flow == LineFlow::Stored;
  };
  const auto isWholeArgument = [&](const PendingMessage &message) {
    return llvm::any_of(call.arguments, [&](Tokens argument) {
      return !argument.empty() && argument[0].text.data() == message.span.begin;
    });
  };
  return call.symbol->hint.getWrapperLevel() && llvm::all_of(messages, isStored) &&
         llvm::any_of(messages, isWholeArgument);
}

} // namespace

namespace {

/// Expands the first of `candidates`, a suffix of `definitions`, that yields a message with
/// call-site text. Returns that definition, or null.
const Definition *expandFirstPrinting(ExtractionState &state,
                                      std::span<const Definition> definitions,
                                      std::span<const Definition> candidates,
                                      const CallSyntax &call, Tokens trailing,
                                      const ExtractionContext &context, CodeVisitor visit) {
  const size_t first = state.messages.size();
  const bool isOutermost = call.nameToken->isAtCallSite;
  for (const Definition &definition : candidates) {
    const bool isAlias = definition.record->kind == DefinitionKind::ObjectMacro;
    if (!definition.isMacro() || (!isAlias && !call.hasParentheses) ||
        llvm::is_contained(state.stack.macros, definition.record))
      continue;
    const std::pair shape(definition.record, hashCallShape(call, trailing));
    if (isOutermost && state.callees.silentCalls.contains(shape))
      continue;

    // The parentheses after an alias belong to the name that it expands to.
    Tokens following = trailing;
    if (isAlias)
      following = {call.nameToken + 1,
                   std::to_address(trailing.empty() ? call.tokens.end() : trailing.end())};
    const ExtractionContext inner =
        enterMacro(state, definitions, definition, call, trailing, context);
    const ParsedMacro &macro = state.getSymbolCache().getMacro(definition);
    Tokens arguments = isOutermost
                           ? call.argumentTokens
                           : expandListArguments(state, call.argumentTokens, CalleeKind::Macro);
    if (!isOutermost && macro.pastesAnyParameter())
      arguments = expandPastedArguments(state, macro, arguments);
    const size_t claimCount = state.literals.getCount();
    state.stack.macros.push_back(definition.record);
    visit(state, expandMacro(state, definition, arguments, following, !isOutermost), inner);
    state.stack.macros.pop_back();

    if (isOutermost && onlyFormatsArgument(state.messages.getFrom(first), call)) {
      state.messages.truncate(first);
      state.literals.truncate(claimCount);
      return nullptr;
    }
    if (isOutermost)
      keepBestCall(state.messages, first, inner.expansion.span.begin);
    if (isOutermost ? state.messages.size() > first
                    : llvm::any_of(state.messages.getFrom(first),
                                   std::mem_fn(&PendingMessage::usesCallSite)))
      return &definition;
    state.messages.truncate(first);
    if (isOutermost && isSilenceCacheable(state, call))
      state.callees.silentCalls.insert(shape);
  }
  return nullptr;
}

} // namespace

bool expandMacroCall(ExtractionState &state, std::span<const Definition> definitions,
                     const CallSyntax &call, Tokens trailing, const ExtractionContext &context,
                     CodeVisitor visit) {
  const size_t first = state.messages.size();
  const Definition *printing =
      expandFirstPrinting(state, definitions, definitions, call, trailing, context, visit);
  if (printing == nullptr || printing == &definitions.back())
    return printing != nullptr;
  const auto isRejected = std::mem_fn(&PendingMessage::isInRejectedBranch);
  const bool isStub = llvm::all_of(state.messages.getFrom(first), isRejected);
  const std::string_view condition = printing->getString(printing->record->condition);
  if (!isStub && (condition.empty() || !state.getSymbol(condition).hint.isDebugFlag))
    return true;

  // A later definition replaces one that prints under `if (0)`. It replaces that of a debug build
  // if it can be enabled by its line at run time.
  const size_t alternative = state.messages.size();
  const auto isPreferred = [&](const PendingMessage &message) {
    return !isRejected(message) && (isStub || (message.enable.size() == context.enable.size() + 1 &&
                                               dependsOnLine(message.enable.last(1))));
  };
  if (expandFirstPrinting(state, definitions,
                          definitions.subspan(printing + 1 - definitions.data()), call, trailing,
                          context, visit) != nullptr &&
      llvm::all_of(state.messages.getFrom(alternative), isPreferred)) {
    size_t index = first;
    state.messages.removeIf(first, [&](const PendingMessage &) { return index++ < alternative; });
  } else {
    state.messages.truncate(alternative);
  }
  return true;
}

bool expandMessageMacro(ExtractionState &state, const CallSyntax &call,
                        const ExtractionContext &context, CodeVisitor visit) {
  constexpr uint32_t textlessCallShape = UINT32_MAX - 2;
  const std::string_view name = call.symbol->text;
  const std::span<const Definition> definitions =
      state.scope->findTextDefinitions(name, state.line, true);
  const size_t first = state.messages.size();
  for (const Definition &definition : definitions) {
    if (definition.record->kind != DefinitionKind::FunctionMacro ||
        !definition.getString(definition.record->text).contains('"') ||
        state.callees.silentCalls.contains({definition.record, textlessCallShape}))
      continue;
    std::vector<Token> *body = state.allocateExpansion();
    if (body == nullptr)
      return false;
    // The literals of the body take the role of call-site text.
    body->assign_range(expandMacro(state, definition, call.argumentTokens));
    for (Token &current : *body)
      current.isAtCallSite |= current.kind == token::string;
    ExtractionContext inner = enterMacro(state, definitions, definition, call, {}, context);
    inner.expansion.arguments = {};
    state.stack.macros.push_back(definition.record);
    visit(state, *body, inner);
    state.stack.macros.pop_back();

    state.messages.removeIf(first, [](const PendingMessage &message) {
      return message.flow == LineFlow::Stored || message.role != MessageRole::Output ||
             !message.isComplete();
    });
    for (PendingMessage &message : state.messages.getFrom(first)) {
      message.span = inner.expansion.span;
      message.guard = context.guard.start;
      message.textLocation = {definition.file.path, definition.record->line};
      if (name.contains("UNREACHABLE"))
        message.role = MessageRole::Assertion;
    }
    if (state.messages.size() > first)
      return true;
    state.callees.silentCalls.insert({definition.record, textlessCallShape});
  }
  return false;
}

} // namespace tracelsp
