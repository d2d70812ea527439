// The statements of one function that affect the order of its messages. A front end parses this on
// demand; frontend/flow derives the control-flow graph and the enclosing conditions from it.
#pragma once

#include "index/model/message_context.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tracelsp {

/// The messages that start at one source position.
struct MessageAnchor {
  uint32_t offset = 0;       ///< In `FunctionSource::text`.
  uint32_t firstMessage = 0; ///< An index in the file's messages.
  uint32_t messageCount = 0;
  bool isFatal = false; ///< All of them are `fatal`, and none is an assertion.
};

struct FunctionSource {
  std::string_view text; ///< From the start of the function's header to the end of its body.
  uint32_t firstLine = 1;
  std::span<const MessageAnchor> anchors; ///< Sorted by offset.
};

enum class FlowStatementKind : uint8_t {
  Sequence,  ///< Executes its children in order.
  MacroCall, ///< A sequence in the arguments of a macro call that starts at `line`.
  Closure,   ///< A sequence that executes when `name` is called, or here if `name` is empty.
  Choice,    ///< Executes exactly one child.
  Loop,      ///< Its children are the test and the body.
  Switch,    ///< A sequence that is entered at one of the `Case` labels in it.
  Try,       ///< Its children are the protected block, then the handlers.
  Case,      ///< A label of the innermost `Switch`.
  Default,   ///< The label of the innermost `Switch` for all other values.
  Label,     ///< The target of a `Goto` with the same `name`.
  Message,   ///< Prints the messages of `anchor`.
  Call,      ///< Calls `name`.
  Goto,
  Break,
  Continue,
  Return,
  Throw,
  Terminate, ///< Does not return, like `abort()`.
};

struct LoopTraits {
  bool testsFirst = true;
  bool testCanPass = true;
  bool testCanFail = true;
};

struct FlowStatement {
  FlowStatementKind kind = FlowStatementKind::Sequence;
  LoopTraits loop = {};
  /// For `Message`: it prints only if an argument says so, like `LOG_IF`.
  bool isConditional = false;
  /// For `Message` and `MacroCall`: see `MessageContext::followsStatement`.
  bool followsStatement = false;
  uint32_t line = 0;
  MessageAnchor anchor = {};
  std::string_view name = {}; ///< Points into `FunctionSource::text`.
  /// What must hold for the children to execute, or for a jump to a `Case` or `Default`. A front
  /// end may omit it where no message depends on it.
  std::optional<EnclosingCondition> condition = {};
  std::vector<FlowStatement> children = {};
};

/// A front end rejects a function that nests deeper, so recursion over a tree is bounded.
inline constexpr unsigned maxStatementDepth = 256;

} // namespace tracelsp
