// Reads the control flow of indexed functions from their source text. Nothing of it is stored in
// the index, so indexing does not pay for it.
#pragma once

#include "index/frontend/frontend_registry.h"
#include "index/frontend/statement_tree.h"
#include "index/model/control_flow_graph.h"
#include "index/model/message.h"

#include <list>

namespace tracelsp {

/// Larger functions are not parsed.
inline constexpr size_t maxFlowFunctionBytes = size_t{1} << 20;

/// Caches the text of recently used files, so it must not outlive their snapshot. Not thread-safe.
///
/// The methods return nothing if the file changed after indexing, if its front end has no parser,
/// or if the function is too large or too deeply nested.
class ControlFlowReader {
public:
  ControlFlowReader();

  /// `function` is an index in `file.getFunctions()`.
  std::optional<ControlFlowGraph> readGraph(const IndexedFile &file, uint32_t function);
  /// Also returns nothing for a message outside any function.
  std::optional<MessageContext> readContext(const Message &message);
  /// Returns the lines of `message` and up to `lineCount` lines of its function before them, or "".
  /// The result is valid until the next call.
  std::string_view readLeadingSource(const Message &message, uint32_t lineCount);

private:
  struct LoadedFile {
    const IndexedFile *file = nullptr;
    std::string text;
    std::vector<uint32_t> lineStarts; ///< Empty if the text is not available.

    size_t findOffset(Position position) const;
  };

  const LoadedFile &loadFile(const IndexedFile &file);
  /// The result is valid until the next call.
  std::optional<FlowStatement> parseFunction(const IndexedFile &file, uint32_t function);

  FrontendSet frontends_;
  std::list<LoadedFile> loadedFiles_; ///< Most recently used first.
};

} // namespace tracelsp
