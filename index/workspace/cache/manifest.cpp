#include "index/workspace/cache/manifest.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/xxhash.h>

#include <array>

namespace tracelsp {
namespace {

enum ManifestArray : unsigned { ManifestLayers, ManifestDirectories, ManifestStrings };

struct LayerRecord {
  Checksum segment;
  Slice hidden; ///< One byte for each file.
};

struct DirectoryRecord {
  FileStamp stamp;
  Slice path;
  Slice entries;
};

std::string computeTrailer(std::string_view body, uint64_t cacheKey) {
  const std::array trailer = {llvm::xxh3_64bits(llvm::StringRef(body)) ^ cacheKey};
  return std::string(getBytes(trailer));
}

} // namespace

std::string encodeManifest(std::span<const StoredLayer> layers, const DirectoryCache &directories,
                           uint64_t cacheKey) {
  std::string strings;
  std::vector<LayerRecord> layerRecords;
  for (const StoredLayer &layer : layers)
    layerRecords.push_back(
        {layer.segment, append(strings, std::string(layer.hidden.begin(), layer.hidden.end()))});
  std::vector<DirectoryRecord> directoryRecords;
  for (const auto &[path, content] : directories)
    directoryRecords.push_back(
        {content.stamp, append(strings, path), append(strings, content.packedEntries)});
  const Blob body = Blob::pack({getBytes(layerRecords), getBytes(directoryRecords), strings});
  return std::string(body.getBytes()) + computeTrailer(body.getBytes(), cacheKey);
}

Result<Manifest> decodeManifest(const std::string &bytes, uint64_t cacheKey) {
  const std::string_view bodyBytes =
      llvm::StringRef(bytes).drop_back(std::min(bytes.size(), sizeof(uint64_t)));
  if (bodyBytes.empty() || !bytes.ends_with(computeTrailer(bodyBytes, cacheKey)))
    return makeError("checksum mismatch in the cache manifest");
  const Blob body(bodyBytes, nullptr);
  const std::string_view strings = body.getCharacters(ManifestStrings);
  Manifest manifest;
  for (const LayerRecord &layer : body.getArray<LayerRecord>(ManifestLayers)) {
    const std::string_view hidden = layer.hidden.in(strings);
    manifest.layers.push_back({layer.segment, std::vector<bool>(hidden.begin(), hidden.end())});
  }
  const auto directories = body.getArray<DirectoryRecord>(ManifestDirectories);
  manifest.directories.reserve(directories.size());
  for (const DirectoryRecord &directory : directories)
    manifest.directories.emplace(
        directory.path.in(strings),
        DirectoryContent{directory.stamp, std::string(directory.entries.in(strings))});
  return manifest;
}

} // namespace tracelsp
