#include "server/cli/message_query.h"

#include "index/query/search_terms.h"
#include "index/workspace/source_reader.h"
#include "server/cli/output/output.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace tracelsp::cli {
namespace {

Result<> addLevels(llvm::StringRef names, std::bitset<levelCount> &levels) {
  for (const llvm::StringRef name : llvm::split(names, ',')) {
    if (name == "all")
      levels.set();
    else if (const auto namedLevels = parseLevelTerm(name.trim()))
      levels |= *namedLevels;
    else
      return makeError("unknown level '" + name.str() +
                       "'; use trace, debug, info, warning, error, fatal, print, text or all");
  }
  return {};
}

/// Keeps the levels of `filter` unless `--level` is given.
Result<> readFilterOptions(const ParsedArguments &arguments, Filter &filter) {
  for (const std::string &category : arguments.getValues("--category"))
    filter.terms.push_back({TermField::Category, category});
  for (std::string &function : arguments.getValues("--function")) {
    if (function.ends_with("()") && !function.ends_with("operator()"))
      function.resize(function.size() - 2);
    filter.terms.push_back({TermField::Function, function});
  }
  std::erase_if(filter.terms, [](const FilterTerm &term) { return term.value.empty(); });
  if (arguments.hasOption("--level"))
    filter.levels.reset();
  for (const std::string &value : arguments.getValues("--level"))
    if (Result<> result = addLevels(value, filter.levels); !result)
      return result;
  return {};
}

Result<> addStatuses(llvm::StringRef names, std::vector<Status> &statuses) {
  for (const llvm::StringRef name : llvm::split(names, ',')) {
    const std::optional<Status> status = parseStatus(name.trim().lower());
    if (!status)
      return makeError("unknown status '" + name.str() +
                       "'; use exact, ambiguous, continuation, approximate, location or none");
    statuses.push_back(*status);
  }
  return {};
}

/// An absolute path, or one that starts with a dot, also stands for its path in each root.
std::vector<LocationPattern> readLocationPatterns(std::span<const std::string> values,
                                                  std::span<const RootDirectory> roots) {
  std::vector<LocationPattern> patterns;
  for (const std::string &value : values) {
    LocationPattern pattern = parseLocationPattern(value);
    if (pattern.path.starts_with('/') || pattern.path.starts_with('.'))
      for (const RootDirectory &root : roots)
        if (const Result<std::string> path = root.getIndexPath(pattern.path))
          patterns.push_back({*path, pattern.line});
    if (pattern.path.size() > 1 && pattern.path.ends_with('/'))
      pattern.path.pop_back();
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

std::optional<std::string_view> findOmissionReason(const std::string &path,
                                                   const LoadedIndex &index) {
  const std::string directory = path + '/';
  for (const OmittedPath &omitted : index.omitted)
    if (omitted.path == path ||
        (omitted.path.ends_with('/') && directory.starts_with(omitted.path)))
      return toString(omitted.reason);
  return std::nullopt;
}

void explainOmittedCurrentDirectory(const RootDirectory &root, const LoadedIndex &index) {
  Result<std::string> path = root.getIndexPath(".");
  if (const auto reason = path ? findOmissionReason(*path, index) : std::nullopt)
    printWarning("the tree " + root.path + " skips the current directory (" + std::string(*reason) +
                 "); --root . makes it a tree of its own");
}

/// Returns an empty string if `path` contains a file that was read.
std::string_view findEmptyPathReason(const std::string &path,
                                     std::span<const IndexedFile *const> files,
                                     const LoadedIndex &index) {
  if (const IndexedFile *file = index.snapshot.find(path))
    return toString(file->skip);
  const std::string directory = path + '/';
  const auto first = std::ranges::lower_bound(files, directory, {}, &IndexedFile::path);
  if (path.empty() || (first != files.end() && (*first)->path.starts_with(directory)))
    return {};
  return findOmissionReason(path, index).value_or("no source in a supported language");
}

} // namespace

std::span<const OptionSpec> getFilterOptions() {
  static constexpr auto options = std::to_array<OptionSpec>(
      {{"--function", "NAME", "only in this function (evict, or Cache::evict)"},
       {"--category", "NAME", "only in this category (a DEBUG_TYPE, for one)"},
       {"--level", "LEVEL,...",
        "only trace, debug, info, warning, error, fatal, print, text or all; info+ is info and "
        "above"}});
  return options;
}

Result<LogFilter> readLogFilter(const ParsedArguments &arguments,
                                std::span<const RootDirectory> roots) {
  LogFilter filter = {.onlyLocations = readLocationPatterns(arguments.getValues("--only"), roots),
                      .hiddenLocations =
                          readLocationPatterns(arguments.getValues("--hide"), roots)};
  for (const std::string &value : arguments.getValues("--status"))
    if (const Result<> result = addStatuses(value, filter.statuses); !result)
      return std::unexpected(result.error());
  if (std::ranges::none_of(getFilterOptions(), [&](const OptionSpec &option) {
        return arguments.hasOption(option.name);
      }))
    return filter;
  Filter &messageFilter = filter.messageFilter.emplace();
  messageFilter.levels.set();
  messageFilter.includesAssertions = true;
  return readFilterOptions(arguments, messageFilter).transform([&] { return filter; });
}

CommandSyntax makeMessageSyntax(std::vector<OptionSpec> ownOptions, size_t minOperands) {
  ownOptions.append_range(getFilterOptions());
  ownOptions.push_back({"--assertions", "", "include assertions"});
  return {std::move(ownOptions), {"text", "json", "opengrok"}, minOperands};
}

Result<MessageQuery> readMessageQuery(const ParsedArguments &arguments,
                                      std::span<const std::string> paths) {
  Result<std::vector<RootDirectory>> roots = findRootDirectories(arguments, paths);
  if (!roots)
    return std::unexpected(roots.error());
  Filter filter = {.includesAssertions = arguments.hasOption("--assertions")};
  if (const Result<> result = readFilterOptions(arguments, filter); !result)
    return std::unexpected(result.error());
  if (!paths.empty())
    for (const RootDirectory &root : *roots)
      filter.pathsByRoot.push_back(root.selectedPaths);
  return MessageQuery{std::move(*roots), std::move(filter)};
}

void explainEmptyPaths(const IndexSet &indexes, bool found) {
  const bool hasSelection = std::ranges::any_of(indexes.getRoots(), [](const IndexedRoot &root) {
    return !root.directory.selectedPaths.empty();
  });
  for (const IndexedRoot &root : indexes.getRoots()) {
    const RootDirectory &directory = root.directory;
    if (directory.selectedPaths.empty()) {
      if (!found && !hasSelection)
        explainOmittedCurrentDirectory(directory, *root.index);
      continue;
    }
    const std::vector<const IndexedFile *> files = root.index->snapshot.getFiles();
    for (const std::string &path : directory.selectedPaths)
      if (const std::string_view reason = findEmptyPathReason(path, files, *root.index);
          !reason.empty())
        printWarning("skipped " + directory.getDisplayPath(path) + ": " + std::string(reason));
  }
}

} // namespace tracelsp::cli
