// Formats a statement's location and its details: source, category, enable command and conditions.
#pragma once

#include "index/frontend/flow/control_flow_reader.h"
#include "server/cli/index_set.h"
#include "server/cli/output/output.h"

#include <llvm/ADT/DenseMap.h>

namespace tracelsp::cli {

struct StatementDetails {
  std::vector<std::string> conditions; ///< Outermost first.
  uint32_t firstSourceLine = 0;
  /// The statement with its context lines. Empty if the file changed after indexing.
  std::vector<std::string> sourceLines;
};

/// Caches by statement, so each thread needs its own.
class StatementFormatter {
public:
  /// Details include `contextLineCount` source lines before and after a statement.
  StatementFormatter(const IndexSet &indexes, const StandardOutput &output,
                     unsigned contextLineCount)
      : indexes_(indexes), output_(output), contextLineCount_(contextLineCount) {}

  /// Appends `path:line`.
  void appendLocation(std::string &out, const Message &message);
  /// Appends ` in name()` if `message` is inside a function.
  void appendFunction(std::string &out, const Message &message);
  /// Appends `path:line` for the text of `message`, which must have a text location.
  void appendTextLocation(std::string &out, const Message &message) const;

  /// Appends indented lines.
  void appendDetails(std::string &out, const Message &message);
  /// Appends an indented `name` in a fixed-width column.
  void appendFieldName(std::string &out, std::string_view name) const;
  /// Writes `when` and `source` into an open object.
  void writeDetailMembers(JsonWriter &json, const Message &message);

private:
  struct Labels {
    std::string location;
    std::string function;
  };

  // A result is valid until the next call.
  const Labels &getLabels(const Message &message);
  const StatementDetails &getDetails(const Message &message);

  const IndexSet &indexes_;
  const StandardOutput &output_;
  unsigned contextLineCount_;
  std::unique_ptr<ControlFlowReader> flowReader_;
  llvm::DenseMap<const MessageRecord *, Labels> labels_;
  llvm::DenseMap<const MessageRecord *, StatementDetails> details_;
};

} // namespace tracelsp::cli
