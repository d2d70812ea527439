#include "index/frontend/c/extract/symbol_cache.h"

#include "index/frontend/c/extract/nearest_path.h"
#include "index/model/indexed_file.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <tuple>

namespace tracelsp {
namespace {

bool endsWithPath(std::string_view path, std::string_view end) {
  return path.ends_with(end) &&
         (path.size() == end.size() || path[path.size() - end.size() - 1] == '/');
}

void sortByLocation(std::vector<Definition> &definitions) {
  llvm::sort(definitions, [](const Definition &left, const Definition &right) {
    return std::tie(left.file.path, left.record) < std::tie(right.file.path, right.record);
  });
}

/// Each use of a name may try each of its definitions in one file, so their number is bounded.
std::span<const Definition> limitDefinitions(std::span<const Definition> definitions) {
  constexpr size_t maxDefinitionsPerFile = 64;
  return definitions.first(std::min(definitions.size(), maxDefinitionsPerFile));
}

} // namespace

std::span<const Definition> SymbolEntry::findInFile(SymbolFile file) const {
  return limitDefinitions(std::ranges::equal_range(
      exported, file.path, {}, [](const Definition &definition) { return definition.file.path; }));
}

bool matchesDefinition(const Rule &rule, const Definition &definition) {
  const auto matchesPath = [&](const std::string &end) {
    return endsWithPath(definition.file.path, end);
  };
  const auto isInText = [&](const std::string &word) {
    return definition.getString(definition.record->text).find(word) != std::string_view::npos;
  };
  return llvm::any_of(rule.definedIn, matchesPath) || llvm::any_of(rule.definedWith, isInText);
}

bool SymbolCache::isStub(const Definition &definition) {
  constexpr size_t maxFunctionStubBytes = 512;
  const DefinitionRecord &record = *definition.record;
  const bool isShortFunction = definition.isFunction() && record.text.size <= maxFunctionStubBytes;
  return (record.kind == DefinitionKind::FunctionMacro || isShortFunction) &&
         llvm::none_of(getMacro(definition).getBody(), [&](const Token &current) {
           return current.kind == token::word && !current.is("do") && !current.is("while") &&
                  !current.is("void") && !(isShortFunction && current.is("return"));
         });
}

bool SymbolCache::hasExportedText(std::string_view name, uint32_t hash) {
  const auto [entry, isNew] = isHashWithText_.try_emplace(hash, false);
  if (!isNew && !entry->second)
    return false;
  foundDefinitions_.clear();
  symbolIndex_.find(hash, foundDefinitions_);
  return llvm::any_of(foundDefinitions_, [&](const Definition &definition) {
    if (definition.record == nullptr ||
        !definition.getString(definition.record->text).contains('"'))
      return false;
    entry->second = true;
    return definition.getString(definition.record->name) == name;
  });
}

std::vector<Definition> sortDefinitionsByHash(SymbolFile file) {
  const auto records = DefinitionTable(*file.definitions).getRecords();
  std::vector<Definition> definitions;
  definitions.reserve(records.size());
  for (const DefinitionRecord &record : records)
    definitions.push_back({file, &record});
  std::ranges::sort(definitions, {}, [](const Definition &definition) {
    return std::pair(definition.record->nameHash, definition.record);
  });
  return definitions;
}

std::span<const Definition> SymbolCache::getSortedDefinitions(SymbolFile file) {
  std::vector<Definition> &definitions = definitions_[file.definitions];
  if (definitions.empty())
    definitions = sortDefinitionsByHash(file);
  return definitions;
}

void SymbolCache::groupByFile(SymbolEntry &name) {
  for (auto start = name.exported.begin(); start != name.exported.end();) {
    const auto end = std::find_if(start, name.exported.end(),
                                  [&](const Definition &next) { return next.file != start->file; });
    name.files.push_back(limitDefinitions({start, end}));
    start = end;
  }
  if (name.files.size() < 2)
    return;
  const auto isImplementation = [&](const Definition &definition) {
    return !isStub(definition) && !(definition.isFunction() && isTestPath(definition.file.path));
  };
  const auto stubs =
      std::ranges::stable_partition(name.files, [&](std::span<const Definition> file) {
        return llvm::any_of(file, isImplementation);
      });
  name.stubs = stubs.size();
}

const SymbolEntry &SymbolCache::getSymbol(std::string_view text) {
  const auto [entry, isNew] = names_.try_emplace(text);
  SymbolEntry &name = entry->second;
  if (!isNew)
    return name;
  name.text = entry->first();
  name.hash = hashName(text);
  name.hint = inferNameHint(text);
  name.isEvent = !rules_.findEventPrefix(text).empty();
  symbolIndex_.find(name.hash, name.exported);
  std::erase_if(name.exported, [&](const Definition &definition) {
    return definition.record == nullptr || definition.getString(definition.record->name) != text;
  });
  sortByLocation(name.exported);
  groupByFile(name);
  if (const auto rules = rules_.byName.find(text); rules != rules_.byName.end())
    name.rules = rules->second;
  for (const NamedRule &named : name.rules)
    if (llvm::any_of(name.exported, [&](const Definition &definition) {
          return matchesDefinition(*named.rule, definition);
        }))
      name.matchedRules.push_back(named.rule);
  return name;
}

const ParsedMacro &SymbolCache::getMacro(const Definition &definition) {
  std::unique_ptr<ParsedMacro> &macro = macros_[definition.record];
  if (!macro)
    macro = std::make_unique<ParsedMacro>(definition.getString(definition.record->text),
                                          definition.record->kind != DefinitionKind::ObjectMacro);
  return *macro;
}

ResolvedInclude SymbolCache::resolveInclude(std::string_view spelling, std::string_view directory) {
  const auto [entry, isNew] = includes_.try_emplace(spelling);
  IncludeCandidates &known = entry->second;
  if (isNew) {
    std::string_view path = spelling.substr(1);
    if (const size_t dots = path.rfind("./"); dots != std::string_view::npos)
      path.remove_prefix(dots + 2);
    known.last = {hashName(getFileName(path)), spelling.front() == '"'};
    std::vector<Definition> found;
    symbolIndex_.find(known.last.hash, found);
    std::erase_if(found, [&](const Definition &header) {
      return header.record != nullptr || !endsWithPath(header.file.path, path);
    });
    sortByLocation(found);
    for (const Definition &header : found)
      known.headers.push_back(header.file);
  }
  if (isNew ? !known.headers.empty()
            : known.headers.size() > 1 && known.lastDirectory != directory) {
    known.last.header =
        pathFinder_.findNearest<SymbolFile>(known.headers, directory, &SymbolFile::path);
    known.lastDirectory = directory;
  }
  return known.last;
}

std::span<const ResolvedInclude> SymbolCache::getIncludes(SymbolFile file) {
  const auto [entry, isNew] = includeLists_.try_emplace(file.definitions);
  if (isNew) {
    const DefinitionTable definitions(*file.definitions);
    const auto spellings = definitions.getIncludes();
    ResolvedInclude *const list = includeMemory_.Allocate<ResolvedInclude>(spellings.size());
    const std::string_view directory = getDirectory(file.path);
    for (size_t index = 0; index < spellings.size(); ++index)
      std::construct_at(list + index,
                        resolveInclude(definitions.getString(spellings[index]), directory));
    entry->second = {list, spellings.size()};
  }
  return entry->second;
}

} // namespace tracelsp
