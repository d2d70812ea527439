#include "index/frontend/generic/extract/message_extractor.h"

#include "index/frontend/generic/extract/call_analyzer.h"
#include "index/model/indexed_file.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <ranges>

namespace tracelsp::generic {
namespace {

constexpr size_t maxPatternBytes = 4096;

struct MessageSite {
  SourcePoint start;
  Position end;
  uint32_t function = noFunction;
  std::string_view callee;
  MessageRole role = MessageRole::Output;
  std::string_view locale = {};
  std::string_view source = {}; ///< From `start` to `end`; empty if it is not stored.
};

struct FoundMessage : MessageSite {
  AnalyzedMessage analyzed;
};

bool hasTextInArguments(Expression call) {
  Expression argument = call.getFirstChild();
  if (call.node->hasReceiver)
    argument = argument.getNextSibling();
  while (argument && !argument.node->mayHoldMessage)
    argument = argument.getNextSibling();
  return bool(argument);
}

class MessageExtractor {
public:
  MessageExtractor(FileContext &context, WrapperCache &wrappers)
      : context_(context), wrappers_(wrappers), frame_{&context.unit},
        isUsed_(context.unit.nodes.size()), isInTest_(isTestPath(context.file.path)) {}

  void extractMessages(MessageSink &sink) {
    const auto findDefinition = [&](std::string_view name) {
      return context_.findModuleDefinition(name);
    };
    const bool isCopy = context_.syntax.isCompiledCopy != nullptr &&
                        context_.syntax.isCompiledCopy(context_.file.path, findDefinition);
    // A statement that prints a local variable comes after its assignment, and absorbs it.
    for (const Root &root : llvm::reverse(isCopy ? std::span<const Root>() : context_.unit.roots))
      visitExpression(Expression::fromRoot(frame_, root), nullptr);
    emitMessages(sink);
  }

private:
  /// `enclosingCall` has `expression` as an argument, or is null.
  void visitExpression(Expression expression, const CallExpression *enclosingCall) {
    const Node &node = *expression.node;
    const bool isUsed = isUsed_[&node - context_.unit.nodes.data()];
    std::optional<CallExpression> call;
    if (node.kind == NodeKind::Call && (node.hasTextRule || hasTextInArguments(expression) ||
                                        &node == &context_.unit.nodes[expression.root->node])) {
      call.emplace(expression);
      if (!isUsed && (!call->arguments.empty() || call->receiver.is(NodeKind::Call)))
        visitCall(*call);
    } else if (!isUsed && (node.kind == NodeKind::String || node.kind == NodeKind::Concatenation ||
                           node.kind == NodeKind::Percent)) {
      visitText(expression, enclosingCall);
    }
    for (Expression child = expression.getFirstChild(); child; child = child.getNextSibling())
      if (child.node->mayHoldMessage)
        visitExpression(child, call ? &*call : nullptr);
  }

  /// Adds the message that `analyze` returns, and then its translations.
  void addMessage(const MessageSite &site,
                  llvm::function_ref<std::optional<AnalyzedMessage>()> analyze) {
    context_.translations.beginStatement({});
    std::optional<AnalyzedMessage> original = analyze();
    if (!original || original->text.pattern.size() > maxPatternBytes)
      return;
    const std::span<const Node> nodes = context_.unit.nodes;
    for (const Node *node : original->text.usedNodes)
      if (!std::less()(node, nodes.data()) && std::less()(node, std::to_address(nodes.end())))
        isUsed_[node - nodes.data()] = true;
    messages_.emplace_back(site, std::move(*original));
    for (const TranslationVariant variant : context_.translations.takeVariants()) {
      context_.translations.selectVariant(variant);
      if (std::optional<AnalyzedMessage> translated = analyze())
        messages_.emplace_back(
            MessageSite{.start = site.start, .end = site.end, .locale = variant.locale},
            std::move(*translated));
    }
  }

  void visitCall(const CallExpression &call) {
    const Node &node = *call.expression.node;
    const size_t firstOfCall = messages_.size();
    for (size_t branchIndex = 0, branchCount = 1; branchIndex < branchCount; ++branchIndex) {
      const size_t firstMessage = messages_.size();
      addMessage({.start = node.start,
                  .end = node.end,
                  .function = call.expression.root->function,
                  .callee = call.callee,
                  .source = getStoredSource(node)},
                 [&] {
                   CallAnalyzer analyzer(context_, wrappers_, branchIndex);
                   std::optional<AnalyzedMessage> message = analyzer.analyzeCall(call);
                   branchCount = std::max(branchCount, analyzer.getBranchCount());
                   return message;
                 });
      // Two branches may have the same text.
      if (messages_.size() > firstMessage &&
          llvm::any_of(messages_ | std::views::take(firstMessage) | std::views::drop(firstOfCall),
                       [&](const FoundMessage &other) {
                         return other.analyzed.text.pattern ==
                                messages_[firstMessage].analyzed.text.pattern;
                       }))
        messages_.resize(firstMessage);
      // In `read(path).context("...")`, the receiver is not part of the message.
      if (messages_.size() > firstMessage && isOnResult(call, messages_[firstMessage].analyzed))
        for (size_t index = firstMessage; index < messages_.size(); ++index) {
          messages_[index].start = node.calleeStart;
          messages_[index].source = {};
        }
    }
  }

  std::string_view getStoredSource(const Node &node) const {
    return node.isTruncated ? std::string_view() : context_.unit.getString(node.source);
  }

  bool isOnResult(const CallExpression &call, const AnalyzedMessage &message) const {
    return call.receiver && !llvm::is_contained(message.text.usedNodes, call.receiver.node) &&
           (message.flow == LineFlow::Stored || context_.syntax.expressions.hasMacros) &&
           (call.receiver.is(NodeKind::Call) || call.receiver.is(NodeKind::Other));
  }

  /// Adds a text that no recognized call prints, if it is a sentence.
  void visitText(Expression expression, const CallExpression *call) {
    const Node &node = *expression.node;
    if (node.kind == NodeKind::String && !expression.getText().contains(' '))
      return;
    const bool isCompared = call != nullptr ? context_.callees.getHint(call->callee).isComparison
                                            : expression.root->usage == RootUsage::Compared;
    std::span<const Expression> values;
    if (call != nullptr)
      values = call->getArgumentsAfter(
          std::ranges::find(call->arguments, &node, &Expression::node) - call->arguments.begin());
    addMessage({.start = node.start,
                .end = node.end,
                .function = expression.root->function,
                .callee = call != nullptr ? call->callee : std::string_view(),
                .role = isCompared || isInTest_ ? MessageRole::Data : MessageRole::Output,
                .source = getStoredSource(node)},
               [&]() -> std::optional<AnalyzedMessage> {
                 TextBuilder texts(context_);
                 MessageText format;
                 AnalyzedMessage message;
                 if (!texts.appendText(expression, VariableScope::None, format))
                   return std::nullopt;
                 texts.appendFormatted(
                     format, node.kind == NodeKind::Percent ? Dialect::Plain : Dialect::Guess,
                     values, expression, message.text);
                 if (!isNaturalLanguage(message.text.pattern))
                   return std::nullopt;
                 return message;
               });
  }

  /// Adds the functions that the index keeps, and returns the new index of each scanned one.
  std::vector<uint32_t> emitFunctions(MessageSink &sink) const {
    const CodeUnit &unit = context_.unit;
    std::vector<uint32_t> indexes(unit.functions.size(),
                                  unit.header.front().allFunctions ? 0 : noFunction);
    for (const FoundMessage &message : messages_)
      if (message.function != noFunction)
        indexes[message.function] = 0;
    uint32_t count = 0;
    for (const auto &[function, index] : llvm::zip(unit.functions, indexes))
      if (index != noFunction) {
        sink.addFunction(function, unit.getString(function.name));
        index = count++;
      }
    return indexes;
  }

  void emitMessages(MessageSink &sink) {
    const std::vector<uint32_t> functionIndexes = emitFunctions(sink);
    std::vector<FoundMessage *> ordered;
    ordered.reserve(messages_.size());
    for (FoundMessage &message : messages_)
      ordered.push_back(&message);
    std::ranges::stable_sort(ordered, {}, [](const FoundMessage *message) {
      return std::pair(message->start.position, !message->locale.empty());
    });
    for (FoundMessage *message : ordered) {
      AnalyzedMessage &analyzed = message->analyzed;
      llvm::SmallVector<EnableTerm, 2> enable;
      for (const EnableText &term : analyzed.enable)
        enable.push_back(context_.rules.createEnableTerm(term.kind, term.text, context_.file.path));
      const TextLocation location = analyzed.text.location;
      const bool isTextAtCall = location.path == context_.file.path &&
                                location.line >= message->start.position.line &&
                                location.line <= message->end.line;
      sink.addMessage({.range = {message->start.position, message->end},
                       .byteColumn = message->start.byteColumn,
                       .function = message->function == noFunction
                                       ? noFunction
                                       : functionIndexes[message->function],
                       .pattern = analyzed.text.pattern,
                       .placeholders = analyzed.text.placeholders.append(analyzed.fields),
                       .style = {.callee = message->callee,
                                 .category = analyzed.category,
                                 .enable = enable,
                                 .origin = analyzed.origin,
                                 .level = analyzed.level,
                                 .flow = analyzed.flow,
                                 .role = message->role,
                                 .textLocation = isTextAtCall ? TextLocation() : location},
                       .locale = message->locale,
                       .source = message->source,
                       .argumentCounts = analyzed.text.argumentCounts});
    }
    sink.addDependencies(context_.dependencies);
  }

  FileContext &context_;
  WrapperCache &wrappers_;
  Frame frame_;
  std::vector<bool> isUsed_; ///< For each node: it is part of a message's text.
  bool isInTest_;
  std::deque<FoundMessage> messages_;
};

} // namespace

void extractFileMessages(FileContext &context, WrapperCache &wrappers, MessageSink &sink) {
  MessageExtractor(context, wrappers).extractMessages(sink);
}

} // namespace tracelsp::generic
