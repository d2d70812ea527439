// The statements and functions of one C file: the scanner's output and the extractor's input.
#pragma once

#include "index/model/source_range.h"
#include "index/support/blob.h"

namespace tracelsp {

/// A statement that may print: one with a string literal, a `<<`, or a call of a debug guard or a
/// trace event. It includes the lambdas and blocks inside its parentheses.
struct Statement {
  Slice text;
  Position start;
  uint32_t byteColumn = 0;
  uint32_t function = noFunction;
  Slice flagCondition;           ///< The header of the nearest enclosing `if` that tests a flag.
  Slice debugMacro;              ///< The debug macro that an enclosing `#if` requires.
  bool isMacro = false;          ///< The text is a macro's `(parameters) body`.
  bool hasUpperCaseName = false; ///< Of that macro.
  bool isTextMacro = false;      ///< The text is the body of an object-like macro.
  bool isDisabled = false;       ///< Under `#if 0`.
};

/// A view of `ScannedFile::code`.
class ScannedCode {
public:
  explicit ScannedCode(const Blob &code) : code_(code) {}

  /// In source order.
  std::span<const Statement> getStatements() const { return code_.getArray<Statement>(0); }
  /// In source order. Those without a statement may be missing unless `allFunctions` was set.
  std::span<const FunctionRecord> getFunctions() const { return code_.getArray<FunctionRecord>(1); }
  std::string_view getStrings() const { return code_.getCharacters(2); }

private:
  const Blob &code_;
};

} // namespace tracelsp
