#include "index/workspace/overlay.h"

#include "index/workspace/source_reader.h"

#include <utility>

namespace tracelsp {

Overlay::Overlay(std::string root, std::shared_ptr<const RuleSet> rules)
    : root_(std::move(root)), consistent_{std::make_shared<Snapshot>()},
      diskIndex_(std::make_shared<DiskIndex>(DiskIndex{.rules = std::move(rules)})),
      published_(consistent_) {}

void Overlay::setBuffer(const std::string &path, std::optional<std::string> text) {
  auto sharedText = text ? std::make_shared<const std::string>(std::move(*text)) : nullptr;
  const std::scoped_lock lock(mutex_);
  buffers_[path] = {std::move(sharedText), ++version_};
}

// Edits are scanned lazily, so a burst of keystrokes costs one scan.
std::shared_ptr<const Snapshot> Overlay::getSnapshot() {
  const std::scoped_lock lock(mutex_);
  if (published_.version != version_) {
    std::atomic<bool> hasReadDisk;
    if (auto next = applyBuffers(published_, buffers_, *diskIndex_,
                                 {.threads = 1, .updateDependents = false}, hasReadDisk))
      published_ = {std::make_shared<Snapshot>(std::move(*next)), version_};
  }
  return published_.snapshot;
}

bool Overlay::applyPendingEdits(std::optional<DiskIndex> newDiskIndex,
                                const UpdateOptions &options) {
  std::unique_lock lock(mutex_);
  if (!newDiskIndex && consistent_.version == version_)
    return false;
  const auto diskIndex =
      newDiskIndex ? std::make_shared<const DiskIndex>(std::move(*newDiskIndex)) : diskIndex_;
  const BufferMap buffers = buffers_;
  const uint64_t version = version_;
  lock.unlock();

  const VersionedSnapshot previous =
      newDiskIndex ? VersionedSnapshot{std::make_shared<Snapshot>(diskIndex->snapshot)}
                   : consistent_;
  std::atomic<bool> hasReadDisk = false;
  std::optional<Snapshot> next = applyBuffers(previous, buffers, *diskIndex, options, hasReadDisk);
  if (!next)
    return false;
  consistent_ = {std::make_shared<Snapshot>(std::move(*next)), version};

  // The replaced snapshots may be large, so they are destroyed after the mutex is released.
  lock.lock();
  const auto oldDiskIndex = std::exchange(diskIndex_, diskIndex);
  const VersionedSnapshot oldPublished = std::exchange(published_, consistent_);
  std::erase_if(buffers_, [&](const auto &entry) {
    return !entry.second.text && entry.second.version <= version;
  });
  lock.unlock();
  return newDiskIndex || hasReadDisk;
}

std::optional<Snapshot> Overlay::applyBuffers(const VersionedSnapshot &previous,
                                              const BufferMap &buffers, const DiskIndex &diskIndex,
                                              const UpdateOptions &options,
                                              std::atomic<bool> &hasReadDisk) const {
  FileChanges changes;
  for (const auto &[path, buffer] : buffers)
    if (buffer.version > previous.version)
      (buffer.text || diskIndex.snapshot.find(path) != nullptr ? changes.changed : changes.removed)
          .push_back(path);
  if (changes.changed.empty() && changes.removed.empty())
    return *previous.snapshot;

  const SourceReader readFromDisk = makeDiskReader(root_);
  const auto readSource = [&](const std::string &path,
                              std::string &readBuffer) -> std::optional<SourceFile> {
    const auto buffer = buffers.find(path);
    if (buffer == buffers.end() || !buffer->second.text) {
      hasReadDisk = true;
      return readFromDisk(path, readBuffer);
    }
    if (buffer->second.text->size() > maxSourceSize)
      return SourceFile{.skip = SkipReason::TooLarge};
    return SourceFile{.text = *buffer->second.text,
                      .allFunctions = true,
                      .textLoader = makeMemoryTextLoader(buffer->second.text)};
  };
  return updateSnapshot(*previous.snapshot, std::move(changes), *diskIndex.rules, readSource,
                        options);
}

} // namespace tracelsp
