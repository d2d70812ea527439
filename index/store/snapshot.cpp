#include "index/store/snapshot.h"

#include "index/store/layer_merger.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// A layer is merged into the previous one unless that is at least this many times larger.
constexpr size_t growthFactor = 4;

std::vector<const IndexedFile *> collectVisibleFiles(std::span<const Layer> layers) {
  std::vector<const IndexedFile *> visible;
  LayerMerger merger;
  for (const Layer &layer : layers) {
    merger.beginLayer(layer, visible);
    const auto files = layer.segment->getFiles();
    for (uint32_t file = 0; file < files.size(); ++file)
      if (layer.isVisible(file))
        visible.push_back(&files[file]);
    merger.endLayer(visible, &IndexedFile::path);
  }
  return visible;
}

Layer mergeLayers(std::span<const Layer> layers, unsigned threads) {
  std::vector<IndexedFile> files;
  for (const IndexedFile *file : collectVisibleFiles(layers))
    files.push_back(*file);
  return {Segment::build(std::move(files), {}, threads), {}};
}

void hideFile(std::vector<Layer> &layers, std::string_view path) {
  for (Layer &layer : layers) {
    if (const auto file = layer.segment->find(path)) {
      layer.hidden.resize(layer.segment->getFiles().size());
      layer.hidden[*file] = true;
    }
  }
}

bool isFullyHidden(const Layer &layer) {
  return !layer.hidden.empty() && std::ranges::find(layer.hidden, false) == layer.hidden.end();
}

size_t getLayerSize(const Layer &layer) {
  return layer.segment->getFiles().size() + layer.segment->getSummaries().size();
}

} // namespace

Snapshot Snapshot::combineRoots(std::span<const Snapshot> roots) {
  std::vector<Layer> layers;
  for (uint32_t rootIndex = 0; rootIndex < roots.size(); ++rootIndex)
    for (const Layer &layer : roots[rootIndex].layers_)
      layers.push_back({layer.segment, layer.hidden, rootIndex});
  return Snapshot(std::move(layers));
}

uint32_t Snapshot::getRootIndex(const IndexedFile &file) const {
  if (file.original != nullptr)
    return getRootIndex(*file.original);
  const auto layer = std::ranges::find_if(layers_, [&](const Layer &candidate) {
    const std::span<const IndexedFile> files = candidate.segment->getFiles();
    return !std::less()(&file, files.data()) && std::less()(&file, files.data() + files.size());
  });
  return layer != layers_.end() ? layer->rootIndex : 0;
}

const IndexedFile *Snapshot::find(std::string_view path, uint32_t rootIndex) const {
  for (const Layer &layer : std::ranges::equal_range(layers_, rootIndex, {}, &Layer::rootIndex))
    if (const auto file = layer.segment->find(path); file && layer.isVisible(*file))
      return &layer.segment->getFiles()[*file];
  return nullptr;
}

std::vector<const IndexedFile *> Snapshot::getFiles() const {
  return collectVisibleFiles(layers_);
}

Snapshot Snapshot::withChanges(std::shared_ptr<const Segment> added,
                               std::span<const std::string> removed, unsigned threads) const {
  std::vector<Layer> layers = layers_;
  for (const std::string &path : removed)
    hideFile(layers, path);
  if (added)
    for (const IndexedFile &file : added->getFiles())
      hideFile(layers, file.path);
  std::erase_if(layers, isFullyHidden);

  // The new segment is not merged, because the next edit of the same file replaces all of it.
  while (layers.size() >= 2 &&
         getLayerSize(layers.end()[-2]) < growthFactor * getLayerSize(layers.back())) {
    layers.end()[-2] = mergeLayers(std::span(layers).last(2), threads);
    layers.pop_back();
  }
  if (added && !added->getFiles().empty())
    layers.push_back({std::move(added), {}});
  return Snapshot(std::move(layers));
}

} // namespace tracelsp
