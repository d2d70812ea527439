#include "index/query/filter.h"

#include "index/store/layer_merger.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace tracelsp {
namespace {

bool isAtOrBelow(llvm::StringRef path, llvm::StringRef prefix) {
  return prefix.empty() || (path.consume_front(prefix) && (path.empty() || path.front() == '/'));
}

std::span<const std::string> getPathPrefixes(const Filter &filter, uint32_t rootIndex) {
  static const std::string wholeRoot;
  if (!filter.pathsByRoot.empty())
    return filter.pathsByRoot.at(rootIndex);
  return filter.paths.empty() ? std::span(&wholeRoot, 1) : std::span(filter.paths);
}

std::vector<bool> selectFilesByPrefix(const Layer &layer, const Filter &filter) {
  const std::span<const IndexedFile> files = layer.segment->getFiles();
  const std::span<const std::string> prefixes = getPathPrefixes(filter, layer.rootIndex);
  if (std::ranges::contains(prefixes, "")) {
    std::vector<bool> isSelected = layer.hidden;
    isSelected.resize(files.size());
    isSelected.flip();
    return isSelected;
  }
  std::vector<bool> isSelected(files.size());
  for (const std::string &prefix : prefixes)
    for (size_t index =
             std::ranges::lower_bound(files, prefix, {}, &IndexedFile::path) - files.begin();
         index < files.size() && files[index].path.starts_with(prefix); ++index)
      if (layer.isVisible(index) && isAtOrBelow(files[index].path, prefix))
        isSelected[index] = true;
  return isSelected;
}

} // namespace

bool Filter::needsMessageFields() const {
  return std::ranges::any_of(terms,
                             [](const FilterTerm &term) { return term.field != TermField::Path; });
}

bool Filter::acceptsMessage(const Message &message) const {
  return levels[static_cast<size_t>(message.getLevel())] &&
         (includesAssertions || !message.isAssertion()) && satisfiesTerms(message, terms);
}

bool Filter::acceptsPath(std::string_view path, uint32_t rootIndex) const {
  return std::ranges::any_of(
             getPathPrefixes(*this, rootIndex),
             [&](const std::string &prefix) { return isAtOrBelow(path, prefix); }) &&
         satisfiesPathTerms(path, terms);
}

std::vector<bool> selectFiles(const Layer &layer, const Filter &filter) {
  std::vector<bool> isSelected = selectFilesByPrefix(layer, filter);
  if (std::ranges::contains(filter.terms, TermField::Path, &FilterTerm::field))
    for (size_t index = 0; index < isSelected.size(); ++index)
      if (isSelected[index])
        isSelected[index] = satisfiesPathTerms(layer.segment->getFiles()[index].path, filter.terms);
  return isSelected;
}

std::vector<Message> listMessages(const Snapshot &snapshot, const Filter &filter) {
  std::vector<Message> messages;
  LayerMerger merger;
  for (const Layer &layer : snapshot.getLayers()) {
    merger.beginLayer(layer, messages);
    const std::vector<bool> isSelected = selectFiles(layer, filter);
    for (size_t index = 0; index < isSelected.size(); ++index) {
      const IndexedFile &file = layer.segment->getFiles()[index];
      for (size_t messageIndex = 0, count = isSelected[index] ? file.getMessages().size() : 0;
           messageIndex < count; ++messageIndex)
        if (const Message message(file, messageIndex); filter.acceptsMessage(message))
          messages.push_back(message);
    }
    merger.endLayer(messages, &Message::getPath);
  }
  return messages;
}

} // namespace tracelsp
