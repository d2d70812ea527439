#include "index/resolve/rank/statement_groups.h"

#include "index/frontend/frontend_registry.h"
#include "index/support/string_search.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <utility>

namespace tracelsp::resolve {
namespace {

bool isGeneratedPath(std::string_view path) {
  return path.contains("gen") && (path.contains("generated") || path.contains(".gen.") ||
                                  path.starts_with("gen/") || path.contains("/gen/"));
}

Statement describeFile(std::string_view path) {
  const std::string_view name = getFileName(path);
  const std::string_view directory = path.substr(0, path.size() - name.size());
  return {.directory = hashName(directory),
          .area = hashName(directory.substr(0, directory.find('/', directory.find('/') + 1))) | 1,
          .directoryName =
              hashName(getLastComponent(directory.substr(0, directory.size() - 1), '/')),
          .stem = hashName(name.substr(0, name.rfind('.'))),
          .isGenerated = isGeneratedPath(path),
          .isInModule = isModulePath(path)};
}

/// A parser generator copies a grammar's actions into a file of the same stem beside it.
void markGeneratedParsers(std::span<Statement> statements) {
  if (statements.size() < 2)
    return;
  llvm::SmallDenseSet<std::pair<uint64_t, uint64_t>> grammars;
  for (const Statement &statement : statements)
    if (isGeneratorInput(statement.message.getPath()))
      grammars.insert({statement.directory, statement.stem});
  if (!grammars.empty())
    for (Statement &statement : statements)
      statement.isGenerated |= grammars.contains({statement.directory, statement.stem}) &&
                               !isGeneratorInput(statement.message.getPath());
}

/// A macro, table or catalog entry is the answer only if no statement uses its text.
void removeTextDefinitions(llvm::SmallVectorImpl<Statement> &statements) {
  llvm::SmallDenseSet<std::pair<llvm::StringRef, uint32_t>> definitions;
  for (const Statement &statement : statements)
    if (const std::optional<TextLocation> text = statement.message.getTextLocation())
      definitions.insert({text->path, text->line});
  if (!definitions.empty())
    llvm::erase_if(statements, [&](const Statement &statement) {
      return statement.level == Level::Text && !statement.message.getTextLocation() &&
             definitions.contains({statement.message.getPath(), statement.message.getLine()});
    });
}

/// Returns the first message of `layer` whose pattern is `pattern`, which has a word.
std::optional<uint32_t> findPattern(const Layer &layer, std::string_view pattern) {
  const InvertedIndex &index = layer.segment->getWords();
  std::optional<std::span<const uint32_t>> shortest;
  forEachWord(pattern, [&](const Word &word) {
    const uint32_t id = index.findHash(word.hash);
    const auto postings =
        id == InvertedIndex::none ? std::span<const uint32_t>() : index.getPostings(id);
    if (!shortest || postings.size() < shortest->size())
      shortest = postings;
  });
  for (const uint32_t number : shortest.value_or(std::span<const uint32_t>()))
    if (layer.segment->getMessage(number).getPattern() == pattern)
      return number;
  return std::nullopt;
}

} // namespace

void addPriorFeatures(const Statement &statement, const Weights &weights, Score &score) {
  using enum Weight;
  constexpr uint32_t maxColumn = 32;
  const bool isPrint = statement.level == Level::Print;
  score.add(weights, TextLevel, statement.level == Level::Text);
  score.add(weights, PrintLevel, isPrint);
  score.add(weights, StoredText, isPrint && statement.flow == LineFlow::Stored);
  score.add(weights, Data, statement.isData);
  score.add(weights, Translation, !statement.message.getLocale().empty());
  score.add(weights, Test, statement.isTest);
  score.add(weights, Generated, statement.isGenerated);
  score.add(weights, NestingDepth,
            static_cast<Bits>(std::min(statement.message.getByteColumn(), maxColumn)) / maxColumn);
}

Statement StatementGroups::describeMessage(const Message &message, bool isTest) {
  const IndexedFile *file = &message.getFile();
  auto &[cachedFile, fileAttributes] =
      recentFiles_[reinterpret_cast<uintptr_t>(file) / sizeof(IndexedFile) % recentFiles_.size()];
  if (std::exchange(cachedFile, file) != file)
    fileAttributes = describeFile(message.getPath());
  Statement statement = fileAttributes;
  statement.message = message;
  statement.index = message.getIndex();
  statement.function =
      hashName(getLastComponent(getLastComponent(message.getFunction(), ':'), '.'));
  statement.hasFields = statement.isInModule && !message.getFields().empty();
  statement.category = hashName(message.getCategory());
  statement.callee = hashName(message.getCallee());
  statement.flow = message.getFlow();
  statement.level = message.getLevel();
  statement.isTest = isTest;
  statement.isData = message.isData();
  statement.isAssertion = message.isAssertion();
  statement.isInLogger = message.isInLogger();
  statement.isInFormatter = message.getFunction().ends_with("operator<<");
  return statement;
}

void StatementGroups::addChain(DuplicateChain chain, StatementGroup &group) {
  const Segment &segment = *chain.layer->segment;
  groupsByChain_[{chain.layer, chain.first}] = &group;
  chain.forEachVisible([&](uint32_t number) {
    group.statements.push_back(
        describeMessage(segment.getMessage(number), segment.getSummaries()[number].inTest));
    return true;
  });
}

const StatementGroup &StatementGroups::getGroup(DuplicateChain chain) {
  if (const StatementGroup *cached = groupsByChain_.lookup({chain.layer, chain.first}))
    return *cached;
  StatementGroup &group = groups_.emplace_back();
  const std::string_view pattern = chain.layer->segment->getMessage(chain.first).getPattern();
  for (const Layer &layer : layers_)
    if (const auto first = &layer == chain.layer ? chain.first : findPattern(layer, pattern))
      addChain({&layer, *first}, group);

  removeTextDefinitions(group.statements);
  markGeneratedParsers(group.statements);
  for (Statement &statement : group.statements) {
    Score score;
    addPriorFeatures(statement, weights_, score);
    statement.prior = score.total;
    group.hasFields |= statement.hasFields;
  }
  std::ranges::stable_sort(group.statements, [](const Statement &left, const Statement &right) {
    if (left.isAssertion != right.isAssertion)
      return right.isAssertion;
    return left.prior != right.prior ? left.prior > right.prior
                                     : isBeforeInSource(left.message, right.message);
  });
  for (size_t index = StatementGroup::maxDefaultCount; index < group.statements.size(); ++index)
    for (const NameHash name : {group.statements[index].stem, group.statements[index].function})
      group.overflowByName.emplace_back(name, index);
  std::ranges::sort(group.overflowByName);
  statementCount_ += group.statements.size();
  return group;
}

bool StatementGroups::trim() {
  constexpr size_t maxCachedStatementCount = size_t{1} << 19;
  if (statementCount_ <= maxCachedStatementCount)
    return false;
  groupsByChain_.clear();
  groups_.clear();
  statementCount_ = 0;
  return true;
}

} // namespace tracelsp::resolve
