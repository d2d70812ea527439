// The branches and loops that enclose a message in its function.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tracelsp {

enum class ConditionKind : uint8_t {
  Branch,       ///< `a < b`, or `!(a < b)` for an `else`. Also from `?:`, `&&` and `||`.
  Case,         ///< `switch (kind) case A: case B:`, with the labels that fall through.
  Loop,         ///< `for (Item &item : items)`, `while (more)`, `list_for_each(item, list)`
  Catch,        ///< `catch (const Error &error)`
  BlockMacro,   ///< `IF_VERBOSE(2)`: a macro before a block, which may or may not execute it.
  Preprocessor, ///< `#ifdef FAST`, or `#if !defined(FAST)` for its `#else`.
  Label,        ///< `or after goto retry`: a jump can bypass the preceding conditions.
};

struct EnclosingCondition {
  ConditionKind kind = ConditionKind::Branch;
  /// One line of source text, without comments.
  std::string text;
  /// A boolean expression for a debugger. Empty if there is none, or if it has a call, an
  /// assignment or a declaration.
  std::string expression;
  uint32_t line = 0;
  uint32_t endLine = 0;
  /// It is in the arguments of the macro call at `MessageContext::macroLine`.
  bool isInMacroCall = false;
  /// It ends on the line where the message, or the macro call around the message, starts.
  bool sharesLine = false;
};

struct MessageContext {
  std::vector<EnclosingCondition> conditions; ///< Outermost first.
  /// The first line of the outermost macro call that has the message in its arguments, or 0.
  uint32_t macroLine = 0;
  /// Another statement precedes the message on its line or in that macro call, so a condition may
  /// have a different value at the start of the line.
  bool followsStatement = false;
  /// That statement may be a jump, as in `if (done) return;`.
  bool mayFollowJump = false;
  /// It is in a lambda, which may execute later than the conditions around the lambda.
  bool isInClosure = false;
};

} // namespace tracelsp
