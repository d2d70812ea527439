#include "index/log/breakpoint_plan.h"

#include "index/frontend/flow/control_flow_reader.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <utility>

namespace tracelsp {
namespace {

/// The values of at most this many hits are read.
constexpr size_t maxSampledHits = 32;
/// How many messages before a statement are examined for one that prints in every pass.
constexpr size_t maxAnchorDistance = 16;

bool isCIdentifierByte(char byte) {
  return llvm::isAlnum(byte) || byte == '_';
}

/// Returns the conditions that are evaluated after the breakpoint's address.
std::vector<EnclosingCondition> getInnerConditions(const MessageContext &context) {
  std::vector<EnclosingCondition> conditions = context.conditions;
  std::erase_if(conditions, [](const EnclosingCondition &condition) {
    return condition.kind == ConditionKind::Preprocessor ||
           !(condition.isInMacroCall || condition.sharesLine);
  });
  return conditions;
}

/// Returns `expression` in a form that needs no macro definitions, which `-g` omits. Returns
/// `nullopt` if it has a string literal or an upper-case name, which may be a macro.
std::optional<std::string> toDebuggerExpression(llvm::StringRef expression) {
  if (expression.empty() || expression.find_first_of("\"'`\\") != llvm::StringRef::npos ||
      !llvm::all_of(expression, llvm::isPrint))
    return std::nullopt;
  std::string result;
  while (!expression.empty()) {
    const llvm::StringRef token =
        expression.take_front(std::max<size_t>(expression.take_while(isCIdentifierByte).size(), 1));
    expression = expression.drop_front(token.size());
    if (token == "NULL" || token == "nullptr" || token == "false" || token == "true")
      result += token == "true" ? '1' : '0';
    else if (token == "errno" || (token.size() > 1 && isCIdentifierByte(token[0]) &&
                                  !llvm::isDigit(token[0]) && llvm::none_of(token, llvm::isLower)))
      return std::nullopt;
    else
      result += token;
  }
  return result;
}

/// Returns true if `expression` may use an overloaded operator, as that of an iterator or a smart
/// pointer. A debugger often cannot call one, and then stops at once.
bool mayCallOperator(const Message &statement, std::string_view expression) {
  return !statement.getPath().ends_with(".c") &&
         (expression.contains("->") || expression.contains('[') || expression.contains('*'));
}

/// Returns `nullopt` unless a debugger can evaluate each of `conditions`.
std::optional<std::string> joinConditions(std::span<const EnclosingCondition> conditions) {
  std::vector<std::string> terms;
  for (const EnclosingCondition &condition : conditions) {
    const std::optional<std::string> term = toDebuggerExpression(condition.expression);
    if (!term)
      return std::nullopt;
    terms.push_back(conditions.size() > 1 ? '(' + *term + ')' : *term);
  }
  return llvm::join(terms, " && ");
}

/// Returns true if `part` prints a variable or a member in decimal, and its name does not suggest
/// a value that differs in every run.
bool isReproducibleVariable(const Part &part) {
  const llvm::StringRef expression = part.text;
  const std::string path = llvm::join(llvm::split(expression, "->"), ".");
  return part.isPlaceholder && toDebuggerExpression(expression) && !llvm::isDigit(path.front()) &&
         llvm::all_of(path, [](char byte) { return isCIdentifierByte(byte) || byte == '.'; }) &&
         (part.spec.empty() || part.spec == "{}" ||
          std::string_view("diu").contains(part.spec.back())) &&
         llvm::none_of(std::array{"pid", "tid", "time", "sec", "elapsed", "now"},
                       [&](llvm::StringRef word) { return expression.contains_insensitive(word); });
}

enum class SequenceKind : bool { Counter, Monotonic };

/// Returns `variable == value` for a printed variable that identifies the requested hit, because it
/// is strictly monotonic over the hits so far. A `Counter` must also change by 1 in each hit.
std::optional<std::string> findValueCondition(const Message &statement,
                                              const BreakpointEvidence &evidence,
                                              SequenceKind kind) {
  const std::vector<LoggedHit> &hits = evidence.history.hits;
  std::vector<Part> variables = statement.getParts();
  std::erase_if(variables, [&](const Part &part) {
    // Only a printf conversion proves that the type is an integer. Without that proof, a hit count
    // is more reliable than a counter.
    return !isReproducibleVariable(part) || mayCallOperator(statement, part.text) ||
           (kind == SequenceKind::Counter && !part.spec.starts_with('%'));
  });
  if (variables.empty() || !hits.back().isCertain ||
      (kind == SequenceKind::Counter && hits.size() < 2))
    return std::nullopt;

  std::vector<std::pair<int64_t, std::vector<Value>>> samples;
  const size_t sampleCount = std::min(hits.size(), maxSampledHits);
  for (size_t sample = 0; sample < sampleCount; ++sample) {
    const size_t hitIndex = sample * (hits.size() - 1) / std::max<size_t>(sampleCount - 1, 1);
    samples.emplace_back(hitIndex, evidence.readValues(hits[hitIndex].lineIndex));
  }
  for (const Part &variable : variables) {
    std::optional<std::pair<int64_t, int64_t>> previous; // The hit's index and its number.
    int64_t direction = 0;
    const bool isSequence = std::ranges::all_of(samples, [&](const auto &sample) {
      const auto &[hitIndex, values] = sample;
      const auto value = std::ranges::find(values, variable.text, &Value::expr);
      int32_t number = 0;
      if (value == values.end() || !value->certain ||
          llvm::StringRef(value->value).trim().getAsInteger(10, number))
        return false;
      const auto last = std::exchange(previous, std::pair(hitIndex, number));
      if (!last)
        return true;
      const int64_t step = number - last->second;
      direction = direction != 0 ? direction : step > 0 ? 1 : -1;
      return kind == SequenceKind::Counter ? step * direction == hitIndex - last->first
                                           : step * direction > 0;
    });
    if (isSequence)
      return std::format("{} == {}", variable.text, previous->second);
  }
  return std::nullopt;
}

/// Returns the history of an earlier message in the same macro call that prints in every pass.
std::optional<HitHistory> readAnchorHistory(const Message &statement, uint32_t macroLine,
                                            ControlFlowReader &reader,
                                            const BreakpointEvidence &evidence) {
  const size_t end = statement.getIndex();
  for (size_t index = end - std::min(end, maxAnchorDistance); macroLine != 0 && index < end;
       ++index) {
    const Message anchor(statement.getFile(), index);
    if (anchor.getLine() < macroLine || anchor.getLevel() == Level::Text)
      continue;
    const std::optional<MessageContext> context = reader.readContext(anchor);
    if (!context || context->macroLine != macroLine || !getInnerConditions(*context).empty())
      continue;
    if (HitHistory history = evidence.readHistory(anchor); !history.hits.empty())
      return history;
  }
  return std::nullopt;
}

/// Returns true if a pass over the statement's line may not print it, for a reason other than the
/// conditions around it.
bool hasHiddenCondition(const Message &statement, const MessageContext &context,
                        const BreakpointEvidence &evidence) {
  // A macro that holds the text may also hold a condition.
  if (context.mayFollowJump ||
      (statement.getTextLocation() && isUpperCaseName(statement.getCallee())) ||
      std::ranges::contains(statement.getEnableTerms(), EnableKind::Condition, &EnableTerm::kind))
    return true;
  // The call has printed another of its texts, as `puts(isFull ? "full" : "free")` does.
  const std::span<const MessageRecord> records = statement.getFile().getMessages();
  const auto getStart = [](const MessageRecord &record) { return record.range.start; };
  return std::ranges::any_of(
      std::ranges::equal_range(records, statement.getRange().start, {}, getStart),
      [&](const MessageRecord &record) {
        const Message variant(statement.getFile(), &record - records.data());
        return variant != statement.getOriginal() && !evidence.readHistory(variant).hits.empty();
      });
}

/// Counts the groups of adjacent hits, which is at most the number of executions of their loop.
size_t countHitGroups(const Message &statement, std::span<const LoggedHit> hits) {
  const size_t linesPerHit = std::max<size_t>(std::ranges::count(statement.getPattern(), '\n'), 1);
  size_t count = 1;
  for (size_t index = 1; index < hits.size(); ++index)
    count += hits[index].lineIndex - hits[index - 1].lineIndex > linesPerHit ? 1 : 0;
  return count;
}

} // namespace

bool HitHistory::isCountCertain() const {
  return !hasAlternativeHit && std::ranges::all_of(hits, &LoggedHit::isCertain);
}

BreakpointPlan planBreakpoint(const Message &statement, const BreakpointEvidence &evidence) {
  using enum BreakpointCaveat;
  const auto getCountCaveat = [](const HitHistory &history) {
    return history.isCountCertain() ? None : UnsureCount;
  };
  BreakpointPlan plan = {.path = statement.getPath(),
                         .line = statement.getGuardLine() != 0 ? statement.getGuardLine()
                                                               : statement.getLine(),
                         .passNumber = evidence.history.hits.size(),
                         .caveat = getCountCaveat(evidence.history)};
  ControlFlowReader reader;
  const std::optional<MessageContext> context = reader.readContext(statement);
  if (context && context->macroLine != 0)
    plan.line = context->macroLine;
  if (!context || context->isInClosure) {
    plan.caveat = UnknownFlow;
    return plan;
  }

  const auto stopAtValue = [&](SequenceKind kind) {
    const auto condition =
        context->followsStatement ? std::nullopt : findValueCondition(statement, evidence, kind);
    if (condition) {
      plan.condition = *condition;
      plan.passNumber = 1;
    }
    return condition.has_value();
  };
  const std::vector<EnclosingCondition> conditions = getInnerConditions(*context);
  if (conditions.empty()) {
    // A counter identifies the hit even if the log lacks its beginning.
    if (stopAtValue(SequenceKind::Counter))
      plan.caveat = None;
    else if (plan.caveat == None && hasHiddenCondition(statement, *context, evidence))
      plan.caveat = UntestedBranch;
    return plan;
  }

  const bool isInLoop = std::ranges::any_of(conditions, [](const EnclosingCondition &condition) {
    return condition.kind == ConditionKind::Loop || condition.kind == ConditionKind::BlockMacro;
  });
  if (const auto anchor = readAnchorHistory(statement, context->macroLine, reader, evidence)) {
    plan.passNumber = anchor->hits.size();
    plan.caveat = isInLoop ? Loop : getCountCaveat(*anchor);
  } else if (isInLoop) {
    plan.passNumber = countHitGroups(statement, evidence.history.hits);
    plan.caveat = Loop;
  } else if (const auto condition =
                 context->followsStatement ? std::nullopt : joinConditions(conditions)) {
    plan.condition = *condition;
    if (mayCallOperator(statement, *condition) || hasHiddenCondition(statement, *context, evidence))
      plan.caveat = UntestedBranch;
  } else {
    stopAtValue(SequenceKind::Monotonic);
    plan.caveat = UntestedBranch;
  }
  return plan;
}

} // namespace tracelsp
