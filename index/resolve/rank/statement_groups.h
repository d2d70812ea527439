// The statements that share a pattern, with the attributes that ranking reads.
#pragma once

#include "index/resolve/decode/source_references.h"
#include "index/resolve/rank/weights.h"
#include "index/resolve/retrieve/duplicate_chain.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <deque>
#include <vector>

namespace tracelsp::resolve {

struct Statement {
  Message message;
  uint32_t index = 0;     ///< A copy of `message.getIndex()`.
  NameHash directory = 0; ///< The whole path of the file's directory.
  NameHash area = 0;      ///< Its first two components, which separate the programs of a tree.
  NameHash directoryName = 0;
  NameHash stem = 0;     ///< The file name without its extension.
  NameHash function = 0; ///< Unqualified.
  NameHash category = 0;
  NameHash callee = 0;
  Bits prior = 0; ///< The sum of `addPriorFeatures`.
  LineFlow flow = LineFlow::Open;
  Level level = Level::Text;
  bool isTest = false;
  bool isGenerated = false;
  bool isInModule = false; ///< See `isModulePath`.
  bool hasFields = false;
  bool isData = false;
  bool isAssertion = false;
  bool isInLogger = false;
  bool isInFormatter = false; ///< Its function prints a value for other statements.

  /// Returns a non-zero hash of the file's path without its extension.
  NameHash getFileHash() const { return ((directory * 31) + stem) | 1; }
  /// Returns true if something else must print the text for it to appear in a log.
  bool isStored() const { return flow == LineFlow::Stored || level == Level::Text; }
};

/// Returns true for an error that is a report of its own, and no piece of another statement's line.
inline bool isErrorReport(LineFlow flow, Level level) {
  return flow == LineFlow::Open && isLogLevel(level) && level >= Level::Error;
}

/// Adds the features that depend on the statement alone.
void addPriorFeatures(const Statement &statement, const Weights &weights, Score &score);

/// Returns true if the two are the same statement, or variants of its text.
inline bool isSameStatement(const Message &left, const Message &right) {
  return &left.getFile() == &right.getFile() && left.getRange() == right.getRange();
}

inline bool isSameFunction(const Message &left, const Message &right) {
  return &left.getFile() == &right.getFile() &&
         left.getRecord().function == right.getRecord().function;
}

struct StatementGroup {
  /// The number of statements that are always candidates. The others are candidates only if the
  /// line or a neighbour points to their file or function, so the cost of a line is bounded.
  static constexpr size_t maxDefaultCount = 128;

  llvm::SmallVector<Statement, 1> statements; ///< By descending prior, then in source order.
  /// For the statements after `maxDefaultCount`: (stem or function, index), sorted.
  std::vector<std::pair<NameHash, uint32_t>> overflowByName;
  bool hasFields = false; ///< One of the statements has.

  /// Calls `visit(statement)` for a bounded number of overflow statements with this name.
  template <typename Visit>
  void forEachOverflowStatement(NameHash name, Visit visit) const {
    auto entry = std::ranges::lower_bound(overflowByName, std::pair(name, 0U));
    for (size_t count = 0;
         entry != overflowByName.end() && entry->first == name && count < maxDefaultCount;
         ++entry, ++count)
      visit(statements[entry->second]);
  }
};

/// A cache of groups. A group has the visible statements of all layers.
class StatementGroups {
public:
  StatementGroups(const Snapshot &snapshot, const Weights &weights)
      : layers_(snapshot.getLayers()), weights_(weights) {}

  /// The result may be empty, and is valid until `trim`.
  const StatementGroup &getGroup(DuplicateChain chain);
  /// Empties the cache if it has grown large, and then returns true.
  bool trim();

private:
  Statement describeMessage(const Message &message, bool isTest);
  void addChain(DuplicateChain chain, StatementGroup &group);

  std::span<const Layer> layers_;
  const Weights &weights_;
  std::deque<StatementGroup> groups_;
  llvm::DenseMap<std::pair<const Layer *, uint32_t>, const StatementGroup *> groupsByChain_;
  size_t statementCount_ = 0;
  /// The file attributes of recent files, direct-mapped.
  std::vector<std::pair<const IndexedFile *, Statement>> recentFiles_{512};
};

} // namespace tracelsp::resolve
