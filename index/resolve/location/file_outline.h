// All functions of one source file. The index stores only those that contain a message, so the
// file is scanned again when a stack frame refers to it.
#pragma once

#include "index/model/indexed_file.h"
#include "index/resolve/location/function_name.h"

namespace tracelsp::resolve {

struct OutlineFunction {
  std::string spelling; ///< As `Message::getFunction` returns it.
  FunctionName name;
  uint32_t firstLine = 0;
  uint32_t nameLine = 0;
  uint32_t lastLine = 0;

  bool containsLine(uint32_t line) const { return firstLine <= line && line <= lastLine; }
};

struct FileOutline {
  std::vector<OutlineFunction> functions; ///< In source order.
  uint32_t lineCount = UINT32_MAX;

  /// Returns the innermost function that contains `line`, or null.
  const OutlineFunction *findFunctionAtLine(uint32_t line) const;
};

/// If the indexed text is no longer available, the outline has only the functions in the index, and
/// no parameters or line count.
FileOutline readFileOutline(const IndexedFile &file);

} // namespace tracelsp::resolve
