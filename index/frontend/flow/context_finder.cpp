#include "index/frontend/flow/context_finder.h"

#include <algorithm>

namespace tracelsp {
namespace {

class MessageContextFinder {
public:
  explicit MessageContextFinder(uint32_t messageIndex) : messageIndex_(messageIndex) {}

  std::optional<MessageContext> findContext(const FlowStatement &body) && {
    visitStatement(body);
    return std::move(context_);
  }

private:
  /// A statement that encloses the one being visited.
  struct EnclosingScope {
    const FlowStatement *statement = nullptr;
    /// For a `Switch`: the labels from which execution can reach the visited statement.
    std::vector<const FlowStatement *> caseLabels = {};
    /// The last `goto` label that this scope encloses directly or in a plain block.
    std::string_view gotoLabel = {};
  };

  void visitStatement(const FlowStatement &statement) {
    switch (statement.kind) {
      using enum FlowStatementKind;
    case Message:
      if (messageIndex_ - statement.anchor.firstMessage < statement.anchor.messageCount)
        context_ = makeContext(statement);
      return;
    case Case:
    case Default:
      return visitCaseLabel(statement);
    case Label:
      return visitGotoLabel(statement);
    case Goto:
    case Break:
    case Continue:
    case Return:
    case Throw:
    case Terminate:
      isReachable_ = false;
      hasJump_ = true;
      return;
    default:
      return visitChildren(statement);
    }
  }

  void visitChildren(const FlowStatement &parent) {
    using enum FlowStatementKind;
    const bool isEntered = isReachable_;
    const bool hasAlternatives = parent.kind == Choice || parent.kind == Try;
    bool anyChildCompletes = false;
    scopes_.push_back({&parent});
    for (const FlowStatement &child : parent.children) {
      if (hasAlternatives)
        isReachable_ = isEntered;
      visitStatement(child);
      anyChildCompletes |= isReachable_;
    }
    scopes_.pop_back();
    if (hasAlternatives)
      isReachable_ = anyChildCompletes;
    else if (parent.kind != Sequence && parent.kind != MacroCall)
      isReachable_ |= isEntered;
  }

  void visitCaseLabel(const FlowStatement &label) {
    const auto scope = std::find_if(scopes_.rbegin(), scopes_.rend(), [](const auto &enclosing) {
      return enclosing.statement->kind == FlowStatementKind::Switch;
    });
    if (scope != scopes_.rend()) {
      if (!isReachable_) {
        scope->caseLabels.clear();
        scope->gotoLabel = {};
      }
      scope->caseLabels.push_back(&label);
    }
    isReachable_ = true;
  }

  void visitGotoLabel(const FlowStatement &label) {
    const auto scope = std::find_if(scopes_.rbegin(), scopes_.rend(), [](const auto &enclosing) {
      const auto &condition = enclosing.statement->condition;
      return condition && condition->kind != ConditionKind::Preprocessor;
    });
    // A label in a loop is nearly always the target of a jump in the same loop.
    if (scope != scopes_.rend() && scope->statement->condition->kind != ConditionKind::Loop)
      scope->gotoLabel = label.name;
    isReachable_ = true;
  }

  static void appendCaseLabels(const EnclosingScope &scope, EnclosingCondition &condition) {
    bool hasExpression = true;
    for (const FlowStatement *label : scope.caseLabels) {
      if (!label->condition)
        continue;
      condition.text += ' ' + label->condition->text;
      condition.expression += condition.expression.empty() ? "" : " || ";
      condition.expression += label->condition->expression;
      condition.endLine = label->condition->endLine;
      hasExpression &= !label->condition->expression.empty();
    }
    if (!hasExpression)
      condition.expression.clear();
  }

  MessageContext makeContext(const FlowStatement &message) const {
    MessageContext context = {.followsStatement = message.followsStatement};
    for (const EnclosingScope &scope : scopes_) {
      const FlowStatement &statement = *scope.statement;
      context.isInClosure |= statement.kind == FlowStatementKind::Closure;
      if (statement.kind == FlowStatementKind::MacroCall && context.macroLine == 0) {
        context.macroLine = statement.line;
        context.followsStatement |= statement.followsStatement;
      }
      if (!statement.condition)
        continue;
      EnclosingCondition &condition = context.conditions.emplace_back(*statement.condition);
      condition.isInMacroCall = context.macroLine != 0;
      if (statement.kind == FlowStatementKind::Switch)
        appendCaseLabels(scope, condition);
      if (!scope.gotoLabel.empty()) {
        condition.expression.clear();
        EnclosingCondition label = condition;
        label.kind = ConditionKind::Label;
        label.text = "or after goto " + std::string(scope.gotoLabel);
        context.conditions.push_back(std::move(label));
      }
    }
    context.mayFollowJump = context.followsStatement && hasJump_;
    for (EnclosingCondition &condition : context.conditions)
      condition.sharesLine =
          condition.endLine == message.line || condition.endLine == context.macroLine;
    return context;
  }

  uint32_t messageIndex_;
  std::vector<EnclosingScope> scopes_; ///< Outermost first.
  /// False only if execution cannot continue from the previous statement.
  bool isReachable_ = true;
  bool hasJump_ = false; ///< Before the visited statement.
  std::optional<MessageContext> context_;
};

} // namespace

std::optional<MessageContext> findMessageContext(const FlowStatement &body, uint32_t messageIndex) {
  return MessageContextFinder(messageIndex).findContext(body);
}

} // namespace tracelsp
