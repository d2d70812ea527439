#include "index/query/text_uses.h"

#include <algorithm>

namespace tracelsp {

std::vector<Message> findTextUses(const Snapshot &snapshot, const IndexedFile &file,
                                  uint32_t firstLine, uint32_t lastLine) {
  const uint32_t rootIndex = snapshot.getRootIndex(file);
  std::vector<Message> uses;
  for (const Layer &layer : snapshot.getLayers()) {
    if (layer.rootIndex != rootIndex)
      continue;
    const std::span<const IndexedFile> files = layer.segment->getFiles();
    for (uint32_t fileIndex = 0; fileIndex < files.size(); ++fileIndex) {
      const IndexedFile &user = files[fileIndex];
      const auto namesText = [&](const StyleRecord &style) {
        return firstLine <= style.textLine && style.textLine <= lastLine &&
               user.string(style.textPath) == file.path;
      };
      const auto styles = user.extracted.getArray<StyleRecord>(ExtractedStyles);
      if (!layer.isVisible(fileIndex) || std::ranges::none_of(styles, namesText))
        continue;
      for (size_t index = 0; index < user.getMessages().size(); ++index)
        if (namesText(styles[user.getMessages()[index].style]))
          uses.emplace_back(user, index);
    }
  }
  std::ranges::sort(uses, isBeforeInSource);
  const auto repeats = std::ranges::unique(
      uses, {}, [](const Message &use) { return std::pair(&use.getFile(), use.getRange()); });
  uses.erase(repeats.begin(), repeats.end());
  return uses;
}

} // namespace tracelsp
