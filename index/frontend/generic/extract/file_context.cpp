#include "index/frontend/generic/extract/file_context.h"

#include "index/frontend/generic/exported_names.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <algorithm>
#include <tuple>

namespace tracelsp::generic {

FileContext::FileContext(const LanguageSyntax &language, const RuleSet &ruleSet,
                         CalleeFilter &calleeFilter, const SymbolIndex &symbols,
                         SymbolFile symbolFile, const Blob &code)
    : syntax(language), rules(ruleSet), callees(calleeFilter), file(symbolFile), unit(code),
      catalogs(symbols, file.path, dependencies), symbols_(symbols) {
  translations.beginFile(catalogs);
  imports_.reserve(unit.imports.size());
  for (const Slice import : unit.imports)
    imports_.push_back(unit.getString(import));
}

bool FileContext::hasImport(std::string_view module) const {
  return std::ranges::any_of(imports_, [&](std::string_view import) {
    const char next = getByteAt(import, module.size());
    return import.starts_with(module) && (next == '\0' || next == '.' || next == '/');
  });
}

llvm::SmallVector<const NamedRule *, 4> FileContext::findRules(const CallExpression &call,
                                                               RuleKind kind) const {
  if (!callees.mayHaveRule(call.callee))
    return {};
  const RulesByName &rulesByName = rules.getRulesByName(syntax.language);
  const auto entry = rulesByName.find(call.callee);
  if (entry == rulesByName.end())
    return {};
  llvm::SmallVector<const NamedRule *, 4> found;
  for (const NamedRule &named : entry->second) {
    // A macro is the same macro after any path.
    const bool fitsReceiver =
        named.scope.empty() ? named.isMember == bool(call.receiver) || call.callee.ends_with('!')
                            : call.receiver.getText() == named.scope;
    if (named.rule->kind == kind && fitsReceiver &&
        (named.rule->imports.empty() ||
         std::ranges::any_of(named.rule->imports,
                             [&](const std::string &module) { return hasImport(module); })))
      found.push_back(&named);
  }
  return found;
}

const Rule *FileContext::findRule(const CallExpression &call, RuleKind kind) const {
  const auto found = findRules(call, kind);
  return found.empty() ? nullptr : found.front()->rule;
}

std::vector<Definition> FileContext::findDefinitions(std::string_view name, DefinitionKind kind) {
  const std::string exportedName = getExportedName(syntax.language, name);
  std::vector<Definition> found;
  symbols_.find(dependencies.emplace_back(hashName(exportedName)), found);
  std::erase_if(found, [&](const Definition &definition) {
    return definition.record == nullptr || definition.record->kind != kind ||
           definition.getString(definition.record->name) != exportedName;
  });
  std::ranges::sort(found, {}, [&](const Definition &definition) {
    return std::tuple(getPathDistance(definition.file.path, file.path), definition.record);
  });
  return found;
}

std::span<const Definition> FileContext::findCatalogEntries(std::string_view key) {
  const auto [entries, isNew] = entriesByKey_.try_emplace(key);
  if (isNew)
    entries->second = catalogs.findKey(key);
  return entries->second;
}

bool FileContext::isBundleLookup(std::string_view receiver, std::string_view callee) {
  const auto isLookupName = [](std::string_view name) {
    return name == "getString" || name == "getMessage";
  };
  if (!isLookupName(callee))
    return false;
  if (!bundleLookups_) {
    bundleLookups_.emplace();
    const Frame frame = {&unit};
    for (const Node &node : unit.nodes) {
      if (node.kind != NodeKind::Call || !isLookupName(unit.getString(node.text)))
        continue;
      const CallExpression call(Expression{&frame, nullptr, &node});
      if (const Expression key = call.getPositional(0);
          key.is(NodeKind::String) && !findCatalogEntries(key.getText()).empty())
        bundleLookups_->insert({call.receiver.getText(), call.callee});
    }
  }
  return bundleLookups_->contains({receiver, callee});
}

bool FileContext::isQualifierOf(std::string_view qualifier, const Definition &definition) {
  const std::string_view directory = getDirectory(definition.file.path);
  return !qualifier.empty() &&
         (qualifier == llvm::StringRef(getFileName(definition.file.path)).split('.').first.str() ||
          qualifier == getFileName(directory.substr(0, directory.size() - 1)));
}

bool FileContext::isInScope(std::string_view name, const Definition &definition) const {
  const auto namesFile = [&](llvm::StringRef import) {
    // The last component may be an extension, or a member of the module.
    const auto takeLast = [](llvm::StringRef path) {
      return path.substr(path.find_last_of("./") + 1);
    };
    return isQualifierOf(takeLast(import), definition) ||
           isQualifierOf(takeLast(import.rsplit('.').first), definition);
  };
  return !std::ranges::binary_search(DefinitionTable(*file.definitions).getDeclaredNameHashes(),
                                     hashName(name)) &&
         (getDirectory(definition.file.path) == getDirectory(file.path) ||
          std::ranges::any_of(imports_, namesFile));
}

std::optional<std::string_view> FileContext::findModuleDefinition(std::string_view name) {
  const std::vector<Definition> found = findDefinitions(name, DefinitionKind::Constant);
  if (found.empty())
    return std::nullopt;
  return found.front().getString(found.front().record->text);
}

std::string FileContext::findModuleName(const Root &root) {
  const auto findDefinition = [&](std::string_view name) { return findModuleDefinition(name); };
  if (!moduleName_)
    moduleName_ = syntax.findModuleName != nullptr
                      ? syntax.findModuleName(file.path, findDefinition)
                      : std::string(unit.getString(unit.header.front().package));
  std::string name = *moduleName_;
  if (!name.empty() && root.module.size > 0)
    name.append(syntax.scopeSeparator).append(unit.getString(root.module));
  return name;
}

std::string FileContext::evaluateLoggerName(Expression expression) {
  if (expression.is(NodeKind::Name))
    if (const auto assignments =
            expression.frame->unit->getAssignments(expression.getText(), noFunction);
        assignments.size() == 1)
      expression = Expression::fromRoot(*expression.frame, *assignments.front());
  if (expression.is(NodeKind::String))
    return std::string(expression.getText());
  // The file of an inlined wrapper is another module.
  if (!expression || syntax.evaluateLoggerName == nullptr || expression.frame->call != nullptr)
    return {};
  return syntax.evaluateLoggerName(
      expression.formatSource(),
      {findModuleName(*expression.root), unit.getString(expression.root->type), imports_});
}

} // namespace tracelsp::generic
