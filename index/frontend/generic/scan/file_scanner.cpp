#include "index/frontend/generic/scan/file_scanner.h"

#include "index/frontend/generic/exported_names.h"
#include "index/frontend/generic/scan/lexer.h"
#include "index/frontend/generic/scan/wrapper_definition.h"
#include "index/support/text_scanning.h"

#include <algorithm>
#include <ranges>

namespace tracelsp::generic {
namespace {

/// Deeper scopes are ignored, which bounds the length of a qualified name.
constexpr size_t maxScopeDepth = 32;
constexpr size_t maxConstantBytes = 1024;

/// Returns true if the lines of `text` are too long, and have too few spaces, for source code.
bool isMinified(std::string_view text) {
  constexpr size_t sampleBytes = 16384;
  constexpr size_t minAverageLineBytes = 400;
  constexpr size_t minBytesPerSpace = 14;
  const std::string_view sample = text.substr(0, sampleBytes);
  return sample.size() > (std::ranges::count(sample, '\n') + 2) * minAverageLineBytes &&
         sample.size() > std::ranges::count(sample, ' ') * minBytesPerSpace &&
         std::ranges::count(sample, '(') * minAverageLineBytes > sample.size();
}

bool isFunctionScope(const Scope &scope) {
  return scope.kind == ScopeKind::Function || scope.kind == ScopeKind::MacroRule;
}

/// Appends the value of `node` to `value`. Returns false if it is not made of literals only.
bool appendConstantValue(const NodeStorage &storage, const Node &node, std::string &value) {
  if (node.kind == NodeKind::String)
    value += node.text.in(storage.strings);
  else if (node.kind != NodeKind::Concatenation)
    return false;
  for (uint32_t child = node.firstChild; child != noNode; child = storage.nodes[child].nextSibling)
    if (!appendConstantValue(storage, storage.nodes[child], value))
      return false;
  return true;
}

} // namespace

/// A carriage return without a newline ends a line, as it does in editors.
std::string_view FileScanner::normalizeLineEnds(std::string_view text) {
  for (size_t offset = text.find('\r'); offset != std::string_view::npos;
       offset = text.find('\r', offset + 1)) {
    if (getByteAt(text, offset + 1) == '\n')
      continue;
    if (text.data() != normalizedText_.data())
      text = normalizedText_ = text;
    normalizedText_[offset] = '\n';
  }
  return text;
}

ScannedFile FileScanner::scanFile(const ScanInput &input) {
  definitions_.clear();
  if (const auto module = syntax_.readModuleDefinition != nullptr
                              ? syntax_.readModuleDefinition(input.path, input.text)
                              : std::nullopt)
    definitions_.addDefinition({.kind = DefinitionKind::Constant,
                                .name = getExportedName(syntax_.language, module->name),
                                .text = module->text,
                                .isExported = true});
  const std::string_view text = normalizeLineEnds(input.text);
  if (getFileName(input.path) == syntax_.manifestName ||
      (syntax_.mayBeMinified && isMinified(text)))
    return {definitions_.buildBlob(), {}};

  tokenize(text, syntax_.lexical, tokens_);
  findScopes();
  RootFinder finder(tokens_, syntax_, declarations_.imports, callees_, storage_);
  finder.parseMessageExpressions();

  std::vector<std::pair<uint32_t, ParameterList>> candidates;
  for (const auto &[index, scope] : std::views::enumerate(declarations_.scopes)) {
    definitions_.addDeclaredName(tokens_.getText(scope.name));
    if (scope.owner != noToken)
      definitions_.addDeclaredName(tokens_.getText(scope.owner));
    ParameterList parameters = findWrapperParameters(tokens_, syntax_, scope);
    for (const Parameter &parameter : parameters)
      if (parameter.mayBeText)
        finder.parseUses({tokens_.getNext(scope.parameters), scope.range.end}, parameter.name);
    if (!parameters.empty())
      candidates.emplace_back(index, std::move(parameters));
  }
  const std::vector<FoundRoot> found = finder.takeRoots();
  isWrapper_.assign(declarations_.scopes.size(), false);
  for (const auto &[index, parameters] : candidates)
    isWrapper_[index] = addWrapperDefinition({tokens_, syntax_, storage_, found, callees_},
                                             declarations_.scopes[index], parameters, definitions_);
  addRoots(found);
  addFunctions(input.allFunctions);
  return {definitions_.buildBlob(), packCode(input.allFunctions)};
}

Blob FileScanner::scanWrapper(std::string_view statements,
                              std::span<const std::string_view> parameters) {
  tokenize(statements, syntax_.lexical, tokens_);
  declarations_ = {};
  functions_.clear();
  RootFinder finder(tokens_, syntax_, {}, callees_, storage_);
  finder.parseMessageExpressions();
  for (const std::string_view parameter : parameters)
    finder.parseUses({0, tokens_.size()}, parameter);
  addRoots(finder.takeRoots());
  return packCode(false);
}

void FileScanner::findScopes() {
  std::vector<Scope> &scopes = declarations_.scopes;
  scopes.clear();
  declarations_.imports.clear();
  declarations_.package = {};
  syntax_.findDeclarations(tokens_, declarations_);
  const auto getStart = [](const Scope &scope) { return scope.range.begin; };
  if (!std::ranges::is_sorted(scopes, {}, getStart))
    std::ranges::stable_sort(scopes, {}, getStart);

  parentScopes_.clear();
  llvm::SmallVector<uint32_t, maxScopeDepth> open;
  for (Scope scope : scopes) {
    while (!open.empty() && scopes[open.back()].range.end <= scope.range.begin)
      open.pop_back();
    if (open.size() == maxScopeDepth || scope.range.empty())
      continue;
    if (!open.empty())
      scope.range.end = std::min(scope.range.end, scopes[open.back()].range.end);
    scopes[parentScopes_.size()] = scope;
    parentScopes_.push_back(open.empty() ? noToken : open.back());
    open.push_back(parentScopes_.size() - 1);
  }
  scopes.resize(parentScopes_.size());
}

FileScanner::ScopePath FileScanner::getInnerPath(uint32_t scope) const {
  ScopePath path;
  for (; scope != noToken; scope = parentScopes_[scope]) {
    const Scope &current = declarations_.scopes[scope];
    uint32_t &innermost = isFunctionScope(current)          ? path.function
                          : current.kind == ScopeKind::Type ? path.type
                                                            : path.module;
    innermost = innermost == noToken ? scope : innermost;
  }
  return path;
}

/// Qualifies a module by the modules that directly enclose it, and any other scope by such types.
std::string FileScanner::getQualifiedName(uint32_t scope) const {
  const Scope &current = declarations_.scopes[scope];
  const uint32_t parent = parentScopes_[scope];
  const ScopeKind qualifierKind =
      current.kind == ScopeKind::Module ? current.kind : ScopeKind::Type;
  std::string name;
  if (current.owner != noToken)
    name = tokens_.getText(current.owner);
  else if (parent != noToken && declarations_.scopes[parent].kind == qualifierKind)
    name = getQualifiedName(parent);
  if (!name.empty())
    name += syntax_.scopeSeparator;
  return name.append(llvm::StringRef(tokens_.getText(current.name)).trim("\"'"));
}

void FileScanner::addRoots(std::span<const FoundRoot> found) {
  const std::vector<Scope> &scopes = declarations_.scopes;
  std::vector<Slice> names(scopes.size());
  const auto internName = [&](uint32_t scope) {
    if (scope != noToken && names[scope].size == 0)
      names[scope] = append(storage_.strings, getQualifiedName(scope));
    return scope == noToken ? Slice() : names[scope];
  };
  roots_.clear();
  struct GuardedBlock {
    uint32_t root;
    uint32_t end;
  };
  std::vector<GuardedBlock> guards;
  uint32_t startedCount = 0;
  for (const FoundRoot &root : found) {
    while (startedCount < scopes.size() && scopes[startedCount].range.begin <= root.range.begin)
      ++startedCount;
    uint32_t scope = startedCount - 1;
    while (scope != noToken && scopes[scope].range.end <= root.range.begin)
      scope = parentScopes_[scope];
    // The header of a function looks like a call.
    if (scope != noToken && scopes[scope].name == root.range.begin &&
        isFunctionScope(scopes[scope]) && scopes[scope].parameters == root.range.begin + 1)
      continue;
    while (!guards.empty() && guards.back().end <= root.range.begin)
      guards.pop_back();
    const ScopePath path = getInnerPath(scope);
    const bool isLocal = root.target != noToken && path.function != noToken;
    const uint32_t blockEnd = isLocal ? findBlockEnd(tokens_, root) : 0;
    roots_.push_back({.node = root.node,
                      .function = path.function,
                      .target = append(storage_.strings, tokens_.getText(root.target)),
                      .type = internName(path.type),
                      .module = internName(path.module),
                      .firstToken = root.range.begin,
                      .blockEnd = blockEnd,
                      .joinToken = isLocal ? findJoinToken(tokens_, root, blockEnd) : 0,
                      .guard = guards.empty() ? noNode : guards.back().root,
                      .usage = root.usage});
    if (root.guardedBlock != noToken)
      guards.emplace_back(roots_.size() - 1, tokens_.getNext(root.guardedBlock));
    addConstant(root, roots_.back());
  }
}

void FileScanner::addConstant(const FoundRoot &found, const Root &root) {
  const Node &node = storage_.nodes[root.node];
  std::string value = "\"";
  if (root.usage == RootUsage::Assigned && root.function == noFunction &&
      appendConstantValue(storage_, node, value) && value.size() <= maxConstantBytes)
    definitions_.addDefinition(
        {.kind = DefinitionKind::Constant,
         .name = getExportedName(syntax_.language, tokens_.getText(found.target)),
         .text = value,
         .line = node.start.position.line,
         .isExported = true});
}

void FileScanner::addFunctions(bool allFunctions) {
  std::vector<uint32_t> functionIndexes(declarations_.scopes.size(), noFunction);
  for (const Root &root : roots_)
    if (root.function != noFunction)
      functionIndexes[root.function] = 0;
  functions_.clear();
  PointFinder points(tokens_);
  for (const auto &[index, scope] : std::views::enumerate(declarations_.scopes)) {
    if (!isFunctionScope(scope) || (!allFunctions && functionIndexes[index] == noFunction))
      continue;
    functionIndexes[index] = functions_.size();
    functions_.push_back({.name = append(storage_.strings, getQualifiedName(index)),
                          .range = points.findRange(scope.range),
                          .nameRange = points.findRange({scope.name, scope.name + 1}),
                          .takesFormat = isWrapper_[index] ? 1U : 0U});
  }
  for (Root &root : roots_)
    if (root.function != noFunction)
      root.function = functionIndexes[root.function];
}

Blob FileScanner::packCode(bool allFunctions) {
  if (roots_.empty() && functions_.empty())
    return {};
  const std::array header = {
      FileHeader{append(storage_.strings, declarations_.package), allFunctions}};
  std::vector<Slice> imports;
  imports.reserve(declarations_.imports.size());
  for (const Import &import : declarations_.imports)
    imports.push_back(append(storage_.strings, import.module));
  return Blob::pack({getBytes(header), getBytes(storage_.nodes), getBytes(roots_),
                     getBytes(functions_), getBytes(imports), storage_.strings});
}

} // namespace tracelsp::generic
