#include "index/store/segment.h"

#include "index/store/search_table.h"
#include "index/store/symbol_table.h"
#include "index/support/parallel_for.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <array>

namespace tracelsp {
namespace {

/// Writes the summaries of the messages of `file`, whose index is `fileIndex`.
void summarizeMessages(const IndexedFile &file, uint32_t fileIndex, MessageSummary *summaries) {
  const auto messages = file.getMessagesWithTranslations();
  const auto styles = file.extracted.getArray<StyleRecord>(ExtractedStyles);
  // A copy in a package or in build output ranks as a test does.
  const bool inTest = !messages.empty() && (isTestPath(file.path) || isDerivedPath(file.path));
  const size_t originalCount = file.getMessages().size();
  for (size_t index = 0; index < messages.size(); ++index)
    summaries[index] = {fileIndex, static_cast<uint32_t>(styles[messages[index].style].level),
                        inTest, index >= originalCount};
}

Blob buildMessageNumberTable(std::span<const IndexedFile> files, unsigned threads) {
  std::vector<uint32_t> firstMessages;
  firstMessages.reserve(files.size() + 1);
  firstMessages.push_back(0);
  std::array<uint32_t, 1> translationCount = {};
  for (const IndexedFile &file : files) {
    firstMessages.push_back(firstMessages.back() + file.getMessagesWithTranslations().size());
    translationCount[0] += file.getTranslations().size();
  }

  constexpr size_t filesPerJob = 1024;
  std::vector<MessageSummary> summaries(firstMessages.back());
  parallelFor(llvm::divideCeil(files.size(), filesPerJob), threads, [&](size_t job, unsigned) {
    const size_t end = std::min(files.size(), (job + 1) * filesPerJob);
    for (size_t index = job * filesPerJob; index < end; ++index)
      summarizeMessages(files[index], index, summaries.data() + firstMessages[index]);
  });
  return Blob::pack({getBytes(firstMessages), getBytes(summaries), getBytes(translationCount)});
}

} // namespace

Segment::Segment(std::vector<IndexedFile> files, Tables tables)
    : files_(std::move(files)), tables_(std::move(tables)), words_(tables_.words),
      firstMessages_(tables_.numbers.getArray<uint32_t>(0)),
      summaries_(tables_.numbers.getArray<MessageSummary>(1)) {}

std::shared_ptr<const Segment> Segment::build(std::vector<IndexedFile> files, Blob names,
                                              unsigned threads) {
  Tables tables = {.names = names.getBytes().empty() ? buildSymbolTable(files) : std::move(names),
                   .numbers = buildMessageNumberTable(files, threads),
                   .words = InvertedIndex::build(files, threads).getBlob(),
                   .search = SearchTable::build(files, threads)};
  return std::make_shared<const Segment>(std::move(files), std::move(tables));
}

std::optional<uint32_t> Segment::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(files_, path, std::less<>(), &IndexedFile::path);
  if (found == files_.end() || found->path != path)
    return std::nullopt;
  return found - files_.begin();
}

void Segment::prefetch(uint32_t number, unsigned step) const {
  switch (step) {
  case 0:
    __builtin_prefetch(&summaries_[number]);
    break;
  case 1:
    __builtin_prefetch(&files_[summaries_[number].file]);
    __builtin_prefetch(&files_[summaries_[number].file].extracted);
    __builtin_prefetch(&firstMessages_[summaries_[number].file]);
    break;
  case 2:
    __builtin_prefetch(files_[summaries_[number].file].extracted.getBytes().data());
    break;
  case 3:
    __builtin_prefetch(&getMessage(number).getRecord().pattern);
    break;
  case 4:
    getMessage(number).prefetchFields();
    words_.prefetchDuplicate(number);
    break;
  default:
    __builtin_prefetch(getMessage(number).getFunction().data());
    __builtin_prefetch(getMessage(number).getCallee().data());
  }
}

} // namespace tracelsp
