// `tracelsp index`: prints the index's statistics, and the skipped paths with their reasons.
#include "index/workspace/cache/cache_directory.h"
#include "index/workspace/skipped_sources.h"
#include "protocol/json_writer.h"
#include "server/cli/command.h"
#include "server/cli/loaded_index.h"
#include "server/render/escaping.h"
#include "server/render/message_text.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <numeric>

namespace tracelsp::cli {
namespace {

/// Applies to the text format only.
constexpr size_t maxPathsPerReason = 10;

struct IndexSummary {
  size_t fileCount = 0;
  std::array<size_t, levelCount> levelCounts = {};
  PathsByReason skipped;

  size_t getLiteralCount() const { return levelCounts[static_cast<size_t>(Level::Text)]; }
  size_t getMessageCount() const {
    return std::reduce(levelCounts.begin(), levelCounts.end()) - getLiteralCount();
  }
};

IndexSummary summarizeIndex(const LoadedIndex &index) {
  IndexSummary summary;
  summary.skipped = groupSkippedSources(index.snapshot, index.omitted, SkipSelection::All);
  summary.fileCount =
      std::ranges::count(index.snapshot.getFiles(), SkipReason::None, &IndexedFile::skip);
  for (const Layer &layer : index.snapshot.getLayers())
    for (const auto &[number, message] : llvm::enumerate(layer.segment->getSummaries()))
      if (layer.isVisible(message.file) && (static_cast<Level>(message.level) != Level::Fatal ||
                                            !layer.segment->getMessage(number).isAssertion()))
        ++summary.levelCounts[message.level];
  return summary;
}

void printSummaryText(const IndexSummary &summary, const RootDirectory &root,
                      const LoadedIndex &index, StandardOutput &output) {
  output << formatCount(summary.fileCount, "file") << ", "
         << formatCount(summary.getMessageCount(), "message") << " in " << escapeText(root.path)
         << '\n';
  for (unsigned level = 0; level < levelCount; ++level)
    if (summary.levelCounts[level] != 0)
      output << "  " << getLevelName(static_cast<Level>(level)) << ": "
             << std::to_string(summary.levelCounts[level])
             << (static_cast<Level>(level) == Level::Text ? " other literals\n" : "\n");
  output << "Read " << formatCount(index.filesRead, "file") << '\n';
  if (!index.cacheDirectory.empty() && index.saveResult)
    output << "Cache: " << escapeText(index.cacheDirectory) << '\n';
  for (const auto &[reason, paths] : summary.skipped) {
    output << (reason == invalidUtf8Reason ? "Indexed " : "Skipped ")
           << std::to_string(paths.size()) << ", " << reason << ":\n";
    for (const std::string_view path :
         std::span(paths).first(std::min(paths.size(), maxPathsPerReason)))
      output << "  " << escapeText(root.getDisplayPath(path)) << '\n';
    if (paths.size() > maxPathsPerReason)
      output << "  and " << std::to_string(paths.size() - maxPathsPerReason)
             << " more (--format json lists all)\n";
  }
}

void printSummaryJson(const IndexSummary &summary, const RootDirectory &root,
                      const LoadedIndex &index, StandardOutput &output) {
  std::string line;
  JsonWriter json(line);
  json.writeObject([&] {
    json.writeKey("root").writeString(root.path);
    json.writeKey("files").writeNumber(summary.fileCount);
    json.writeKey("messages").writeNumber(summary.getMessageCount());
    json.writeKey("levels").writeObject([&] {
      for (unsigned level = 0; level < levelCount; ++level)
        json.writeKey(getLevelName(static_cast<Level>(level)))
            .writeNumber(summary.levelCounts[level]);
    });
    json.writeKey("filesRead").writeNumber(index.filesRead);
    if (!index.cacheDirectory.empty() && index.saveResult)
      json.writeKey("cache").writeString(index.cacheDirectory);
    json.writeKey("skipped").writeArray([&] {
      for (const auto &group : summary.skipped)
        if (group.first != invalidUtf8Reason)
          for (const std::string_view path : group.second)
            json.writeObject([&] {
              json.writeKey("path").writeString(path);
              json.writeKey("reason").writeString(group.first);
            });
    });
    if (const auto group = summary.skipped.find(invalidUtf8Reason); group != summary.skipped.end())
      json.writeKey("invalidUtf8").writeArray([&] {
        for (const std::string_view path : group->second)
          json.writeString(path);
      });
  });
  output << line << '\n';
}

Result<ExitStatus> runIndex(const ParsedArguments &arguments, StandardOutput &output) {
  const Result<std::vector<RootDirectory>> roots = findRootDirectories(arguments);
  if (!roots)
    return std::unexpected(roots.error());
  size_t fileCount = 0;
  for (const RootDirectory &root : *roots) {
    const LoadedIndex &index = loadIndex(root, arguments);
    if (!index.saveResult)
      printWarning("the cache '" + index.cacheDirectory +
                   "' was not written: " + index.saveResult.error().toString());
    const IndexSummary summary = summarizeIndex(index);
    (arguments.format == "json" ? printSummaryJson : printSummaryText)(summary, root, index,
                                                                       output);
    fileCount += summary.fileCount;
  }
  if (!arguments.hasOption("--no-cache"))
    clearStaleCaches();
  return fileCount != 0 ? ExitStatus::Found : ExitStatus::NotFound;
}

} // namespace

Subcommand makeIndexCommand() {
  return {.name = "index",
          .summary = "index the tree; show counts, and what was skipped and why",
          .syntax = {.maxOperands = 0},
          .examples = "  tracelsp index --root ~/src/linux\n",
          .run = runIndex};
}

} // namespace tracelsp::cli
