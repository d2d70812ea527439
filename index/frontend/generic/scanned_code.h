// What the scanner keeps of one file: the syntax trees of the expressions that may hold a message.
#pragma once

#include "index/model/source_range.h"

#include <span>
#include <string_view>

namespace tracelsp::generic {

enum class NodeKind : uint8_t {
  Other,
  Name,
  Member,        ///< The member `text` of its child.
  Call,          ///< Calls `text`, which ends in `!` for a macro. See `Node::hasReceiver`.
  String,        ///< `text` is the decoded value.
  Concatenation, ///< `a + b`, adjacent literals, or an interpolated string.
  Interpolation, ///< Its child in an interpolated string; `text` is the format spec.
  Percent,       ///< `format % values`
  Conditional,   ///< Its children are the two results.
  Keyword,       ///< An argument or a property with the name `text`.
  Spread,        ///< `*child`, `...child` or `child...`
  Object,        ///< `{...}`, with `Keyword` children.
  List,          ///< A tuple or an array.
};

inline constexpr uint32_t noNode = UINT32_MAX;
/// The expression of a value is cut after this many bytes.
inline constexpr size_t maxExpressionBytes = 200;

struct SourcePoint {
  Position position;
  uint32_t byteColumn = 0;
};

struct Node {
  NodeKind kind = NodeKind::Other;
  bool mayHoldMessage : 1 = false; ///< It or a descendant is a string or has `hasTextRule`.
  bool hasTextRule : 1 = false;    ///< For a `Call`: its name has an output rule or a value rule.
  bool hasReceiver : 1 = false; ///< For a `Call`: the first child is the receiver, not an argument.
  bool isTruncated : 1 = false; ///< `source` is only the start of the expression.
  bool isNonString : 1 = false; ///< For an argument: see `ExpressionSyntax::isNonString`.
  uint32_t firstChild = noNode;
  uint32_t nextSibling = noNode;
  Slice text = {};
  Slice source = {};
  // The positions are set only for the kinds that can be a message.
  SourcePoint start = {};
  SourcePoint calleeStart = {};
  Position end = {};
};

/// What the code around a root expression does with it.
enum class RootUsage : uint8_t { Other, Assigned, AssignedToMember, Appended, Thrown, Compared };

/// An expression that is not part of another scanned one.
struct Root {
  uint32_t node = noNode;
  uint32_t function = noFunction;
  Slice target = {}; ///< The variable that it is assigned or appended to.
  Slice type = {};   ///< The enclosing types, as in `Outer.Inner`.
  Slice module = {}; ///< The enclosing modules that the file declares.
  uint32_t firstToken = 0;
  /// For a local variable's assignment: the code from here to this token runs only after it.
  uint32_t blockEnd = 0;
  /// The code from `blockEnd` to this token never runs after it.
  uint32_t joinToken = 0;
  /// The index of the root whose logger the innermost enclosing `if` tests, or `noNode`.
  uint32_t guard = noNode;
  RootUsage usage = RootUsage::Other;
};

struct FileHeader {
  Slice package;
  bool allFunctions = false;
};

/// A view of `ScannedFile::code`, whose arrays are these members in order.
struct ScannedCode {
  explicit ScannedCode(const Blob &blob)
      : header(blob.getArray<FileHeader>(0)), nodes(blob.getArray<Node>(1)),
        roots(blob.getArray<Root>(2)), functions(blob.getArray<FunctionRecord>(3)),
        imports(blob.getArray<Slice>(4)), strings(blob.getCharacters(5)) {}

  std::string_view getString(Slice slice) const { return slice.in(strings); }

  std::span<const FileHeader> header; ///< One element.
  std::span<const Node> nodes;
  std::span<const Root> roots; ///< In source order.
  std::span<const FunctionRecord> functions;
  std::span<const Slice> imports;
  std::string_view strings;
};

} // namespace tracelsp::generic
