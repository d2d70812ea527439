#include "index/workspace/cache/segment_file.h"

#include <array>

namespace tracelsp {
namespace {

enum SegmentHeaderArray : unsigned { HeaderTableSizes, HeaderFiles, HeaderPaths };

struct StoredFile {
  FileStamp stamp;
  Slice path;
  uint32_t definitionsSize = 0;
  uint32_t extractedSize = 0;
  uint32_t skip = 0;
  uint32_t hasInvalidUtf8 = 0;
};
static_assert(std::has_unique_object_representations_v<StoredFile>, "padding would be written");

template <typename Tables>
auto getTablePointers(Tables &tables) {
  static_assert(sizeof(Tables) == 4 * sizeof(Blob));
  return std::array{&tables.names, &tables.numbers, &tables.words, &tables.search};
}

} // namespace

Result<Checksum> writeSegment(const File &file, const Segment &segment, unsigned threadCount) {
  std::vector<std::string_view> chunks(1);
  std::vector<uint64_t> tableSizes;
  for (const Blob *table : getTablePointers(segment.getTables()))
    tableSizes.push_back(chunks.emplace_back(table->getBytes()).size());

  std::vector<StoredFile> files;
  files.reserve(segment.getFiles().size());
  std::string paths;
  for (const IndexedFile &source : segment.getFiles())
    files.push_back(
        {source.stamp, append(paths, source.path),
         static_cast<uint32_t>(chunks.emplace_back(source.definitions.getBytes()).size()),
         static_cast<uint32_t>(chunks.emplace_back(source.extracted.getBytes()).size()),
         static_cast<uint32_t>(source.skip), source.hasInvalidUtf8});
  const Blob header = Blob::pack({getBytes(tableSizes), getBytes(files), paths});
  chunks.front() = header.getBytes();
  return writeCheckedFile(file, chunks, threadCount);
}

Result<std::shared_ptr<const Segment>>
readSegment(const File &file, Checksum checksum, LoadMode loadMode, unsigned threadCount,
            const std::shared_ptr<const TextLoader> &textLoader) {
  const auto loaded = loadCheckedFile(file, checksum, loadMode, threadCount);
  if (!loaded)
    return std::unexpected(loaded.error());
  const std::shared_ptr<const char> &bytes = *loaded;
  const Blob header({bytes.get(), checksum.size}, bytes);
  const std::string_view paths = header.getCharacters(HeaderPaths);
  const char *nextBlob = paths.data() + Blob::alignSize(paths.size());
  const auto takeBlob = [&](size_t size) {
    return size == 0 ? Blob() : Blob({std::exchange(nextBlob, nextBlob + size), size}, bytes);
  };

  Segment::Tables tables;
  const uint64_t *tableSize = header.getArray<uint64_t>(HeaderTableSizes).data();
  for (Blob *table : getTablePointers(tables))
    *table = takeBlob(*tableSize++);

  const std::span<const StoredFile> storedFiles = header.getArray<StoredFile>(HeaderFiles);
  std::vector<IndexedFile> files;
  files.reserve(storedFiles.size());
  for (const StoredFile &source : storedFiles)
    files.push_back({.path = std::string(source.path.in(paths)),
                     .stamp = source.stamp,
                     .skip = static_cast<SkipReason>(source.skip),
                     .hasInvalidUtf8 = source.hasInvalidUtf8 != 0,
                     .definitions = takeBlob(source.definitionsSize),
                     .extracted = takeBlob(source.extractedSize),
                     .textLoader = textLoader});
  return std::make_shared<const Segment>(std::move(files), std::move(tables));
}

} // namespace tracelsp
