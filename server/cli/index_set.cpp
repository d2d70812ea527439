#include "server/cli/index_set.h"

#include "index/query/filter.h"
#include "server/render/message_text.h"

namespace tracelsp::cli {
namespace {

/// Returns `snapshot` without the files of the other `roots` that are inside `root`.
Snapshot hideNestedRoots(const Snapshot &snapshot, const RootDirectory &root,
                         std::span<const RootDirectory> roots) {
  Filter nestedRoots;
  for (const RootDirectory &other : roots)
    if (const auto path = getRelativePath(root.path, other.path); path && !path->empty())
      nestedRoots.paths.push_back(*path);
  if (nestedRoots.paths.empty())
    return snapshot;

  std::vector<Layer> layers(std::from_range, snapshot.getLayers());
  for (Layer &layer : layers) {
    const std::span<const IndexedFile> files = layer.segment->getFiles();
    layer.hidden.resize(files.size());
    for (size_t index = 0; index < files.size(); ++index)
      if (nestedRoots.acceptsPath(files[index].path))
        layer.hidden[index] = true;
  }
  return Snapshot(std::move(layers));
}

} // namespace

IndexSet::IndexSet(std::span<const RootDirectory> roots, const ParsedArguments &arguments) {
  std::vector<Snapshot> snapshots;
  for (const RootDirectory &root : roots) {
    roots_.push_back({root, &loadIndex(root, arguments)});
    snapshots.push_back(hideNestedRoots(roots_.back().index->snapshot, root, roots));
  }
  snapshot_ = Snapshot::combineRoots(snapshots);
}

const IndexedRoot &IndexSet::getRoot(const IndexedFile &file) const {
  return roots_[snapshot_.getRootIndex(file)];
}

std::string IndexSet::getDisplayPath(const IndexedFile &file) const {
  return getRoot(file).directory.getDisplayPath(file.path);
}

JsonExtensions IndexSet::makeJsonExtensions() const {
  return {.extendMessage = [this](JsonWriter &json, const Message &message) {
    writeMembers(json, "label", formatMessageLabel(message));
    if (roots_.size() > 1)
      writeMembers(json, "root", getRoot(message.getFile()).directory.path);
  }};
}

} // namespace tracelsp::cli
