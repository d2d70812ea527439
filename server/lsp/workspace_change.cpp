#include "server/lsp/workspace_change.h"

#include "index/store/tokenizer.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <unordered_set>
#include <utility>

namespace tracelsp::lsp {
namespace {

/// With more word sets, searching a block for them costs as much as resolving it.
constexpr size_t maxWordSetCount = 32;

/// The lines that an edit replaced, from 1, as numbered before the edit.
struct EditedLines {
  uint32_t first = 1;
  uint32_t last = UINT32_MAX;
  bool movesLaterLines = true;
};

/// Returns nothing if the texts are equal, and all lines if either text is unavailable.
std::optional<EditedLines> findEditedLines(const IndexedFile *before, const IndexedFile *after) {
  const std::optional<std::string> oldText = before ? before->loadText() : std::nullopt;
  const std::optional<std::string> newText = after ? after->loadText() : std::nullopt;
  if (!oldText || !newText)
    return EditedLines();
  if (*oldText == *newText)
    return std::nullopt;
  const llvm::StringRef text = *oldText;
  const size_t prefixSize = std::ranges::mismatch(*oldText, *newText).in1 - oldText->begin();
  const size_t suffixSize =
      std::mismatch(oldText->rbegin(), oldText->rend(), newText->rbegin(), newText->rend()).first -
      oldText->rbegin();
  // The prefix and the suffix overlap if the edit repeats adjacent text.
  const size_t editEnd = std::max(prefixSize, text.size() - suffixSize);
  return EditedLines{static_cast<uint32_t>(text.take_front(prefixSize).count('\n') + 1),
                     static_cast<uint32_t>(text.take_front(editEnd).count('\n') + 1),
                     text.count('\n') != llvm::StringRef(*newText).count('\n')};
}

/// Returns a hash, for each message and translation of `file`, of what the resolver reads of it.
std::vector<size_t> computeFingerprints(const IndexedFile &file, std::span<const StatementId> ids) {
  std::vector<size_t> fingerprints(file.getMessagesWithTranslations().size());
  for (size_t index = 0; index < fingerprints.size(); ++index) {
    const Message message(file, index);
    llvm::hash_code hash = llvm::hash_combine(
        ids[message.getIndex()], llvm::StringRef(message.getPattern()),
        llvm::StringRef(message.getCategory()), llvm::StringRef(message.getCallee()),
        message.getLevel(), message.getFlow(), message.isData(), message.isAssertion());
    for (const MessageField &field : message.getFields())
      hash = llvm::hash_combine(hash, llvm::StringRef(field.key));
    fingerprints[index] = hash;
  }
  return fingerprints;
}

/// Returns true if `lines` overlap the function of `message`, whose control flow ranks it.
bool isInEditedCode(const Message &message, const EditedLines &lines) {
  const uint32_t function = message.getRecord().function;
  const Range range = function == noFunction ? message.getRange()
                                             : message.getFile().getFunctions()[function].range;
  return range.start.line <= lines.last && lines.first <= range.end.line;
}

size_t countWordsIn(llvm::StringRef text, std::span<const std::string> words) {
  return std::ranges::count_if(words, [&](const std::string &word) { return text.contains(word); });
}

/// Returns true if a message with `words` may match a line of `block`. It takes a line with a
/// certain hit only by matching fully. Other lines may match approximately, or be wrapped.
bool mayMatchInBlock(std::span<const std::string> words, const protocol::TextDocument &log,
                     size_t block, std::span<const BlockHit> hits) {
  const auto hasHalfOfWords = [&](llvm::StringRef text) {
    return 2 * countWordsIn(text, words) >= words.size();
  };
  llvm::StringRef rest = log.getBlocks()[block]->text;
  if (!hasHalfOfWords(rest))
    return false;
  std::set<uint32_t> certainLines;
  for (const BlockHit &hit : hits)
    if (hit.kind == HitKind::Certain)
      certainLines.insert(hit.lineInBlock);
  for (const uint32_t lineInBlock : certainLines) {
    const llvm::StringRef line = log.getLine(log.getFirstLine(block) + lineInBlock);
    const size_t offset = line.data() - rest.data();
    if (hasHalfOfWords(rest.take_front(offset)) || countWordsIn(line, words) == words.size())
      return true;
    rest = rest.substr(offset + line.size());
  }
  return hasHalfOfWords(rest);
}

} // namespace

WorkspaceChange::WorkspaceChange(const WorkspaceSnapshot &before, const WorkspaceSnapshot &after) {
  std::map<std::string, std::pair<Snapshot, Snapshot>> snapshotsByRoot;
  for (const RootSnapshot &root : before.getRoots())
    snapshotsByRoot[root.root].first = *root.snapshot;
  for (const RootSnapshot &root : after.getRoots())
    snapshotsByRoot[root.root].second = *root.snapshot;
  for (const auto &[root, snapshots] : snapshotsByRoot)
    compareRoots(root, snapshots.first, snapshots.second);
}

void WorkspaceChange::compareRoots(const std::string &root, const Snapshot &before,
                                   const Snapshot &after) {
  const std::vector<const IndexedFile *> oldFiles = before.getFiles();
  const std::vector<const IndexedFile *> newFiles = after.getFiles();
  auto oldFile = oldFiles.begin();
  auto newFile = newFiles.begin();
  while ((oldFile != oldFiles.end() || newFile != newFiles.end()) && !affectsAllBlocks_) {
    const int order = oldFile == oldFiles.end()   ? 1
                      : newFile == newFiles.end() ? -1
                                                  : (*oldFile)->path.compare((*newFile)->path);
    compareFiles(root, order <= 0 ? *oldFile++ : nullptr, order >= 0 ? *newFile++ : nullptr);
  }
}

void WorkspaceChange::compareFiles(const std::string &root, const IndexedFile *before,
                                   const IndexedFile *after) {
  // Merging layers copies a file, but shares its blob.
  if (before && after && before->extracted.getBytes().data() == after->extracted.getBytes().data())
    return;
  const IndexedFile emptyFile;
  const IndexedFile &oldFile = before ? *before : emptyFile;
  const IndexedFile &newFile = after ? *after : emptyFile;
  const std::vector<StatementId> oldIds = computeStatementIds(root, oldFile);
  const std::vector<size_t> oldFingerprints = computeFingerprints(oldFile, oldIds);
  const std::vector<size_t> newFingerprints =
      computeFingerprints(newFile, computeStatementIds(root, newFile));
  const std::unordered_set oldSet(std::from_range, oldFingerprints);
  const std::unordered_set newSet(std::from_range, newFingerprints);
  const std::optional<EditedLines> lines = findEditedLines(before, after);

  for (size_t index = 0; index < oldFingerprints.size(); ++index)
    if (const Message message(oldFile, index);
        !newSet.contains(oldFingerprints[index]) || (lines && isInEditedCode(message, *lines)))
      editedStatements_.insert(oldIds[message.getIndex()]);
  for (size_t index = 0; index < newFingerprints.size() && !affectsAllBlocks_; ++index)
    if (!oldSet.contains(newFingerprints[index]))
      addNewMessage(Message(newFile, index));
  // A log line may print the location of its statement.
  if (lines && lines->movesLaterLines)
    wordSets_.push_back({llvm::sys::path::filename((after ? newFile : oldFile).path).str()});
  affectsAllBlocks_ |= wordSets_.size() > maxWordSetCount;
}

void WorkspaceChange::addNewMessage(const Message &message) {
  // A message without words gets an empty set, which affects every block.
  std::vector<std::string> &words = wordSets_.emplace_back();
  const std::string_view pattern = message.getPattern();
  forEachWord(pattern, [&](const Word &word) {
    words.emplace_back(pattern.substr(word.begin, word.end - word.begin));
  });
  // A line shows only one line of a pattern, and one text of a choice.
  const bool printsPartially =
      llvm::StringRef(pattern).trim().contains('\n') || pattern.contains(marker::choiceOpen);
  if (printsPartially && !words.empty()) {
    const std::vector<std::string> allWords = std::move(words);
    wordSets_.pop_back();
    for (const std::string &word : allWords)
      wordSets_.push_back({word});
  }
  affectsAllBlocks_ |= wordSets_.size() > maxWordSetCount;
}

bool WorkspaceChange::affectsBlock(const protocol::TextDocument &log, size_t block,
                                   std::span<const BlockHit> hits) const {
  const auto isEdited = [&](const BlockHit &hit) {
    return editedStatements_.contains(hit.statementId);
  };
  const auto occursInBlock = [&](const std::vector<std::string> &words) {
    return mayMatchInBlock(words, log, block, hits);
  };
  return affectsAllBlocks_ || std::ranges::any_of(hits, isEdited) ||
         std::ranges::any_of(wordSets_, occursInBlock);
}

} // namespace tracelsp::lsp
