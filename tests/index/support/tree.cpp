#include "tests/index/support/tree.h"

#include "index/frontend/frontend_registry.h"
#include "index/indexer/incremental_update.h"
#include "index/rules/config.h"

namespace tracelsp {

Snapshot reindexTree(const Snapshot &previous, const SourceTree &before, const SourceTree &after,
                     IndexMode mode) {
  static const Config defaults = parseConfig("");
  const auto config = after.find(std::string(configFileName));
  const auto rules = config == after.end() ? defaults.rules : parseConfig(config->second).rules;

  FileChanges changes;
  for (const auto &[path, text] : after)
    if (isIndexedPath(path, *rules) && (!before.contains(path) || before.at(path) != text))
      changes.changed.push_back(path);
  for (const auto &[path, text] : before)
    if (!after.contains(path))
      changes.removed.push_back(path);

  const SourceReader readSource = [&](const std::string &path, std::string &) {
    return std::optional(SourceFile{
        .text = after.at(path),
        .allFunctions = mode == IndexMode::OpenBuffer,
        .textLoader = makeMemoryTextLoader(std::make_shared<std::string>(after.at(path)))});
  };
  return updateSnapshot(previous, std::move(changes), *rules, readSource, {.threads = 1})
      .value_or(Snapshot());
}

Snapshot indexTree(const SourceTree &tree, IndexMode mode) {
  return reindexTree({}, {}, tree, mode);
}

} // namespace tracelsp
