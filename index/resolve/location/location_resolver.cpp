#include "index/resolve/location/location_resolver.h"

#include "index/frontend/definition_table.h"
#include "index/resolve/location/language_frame_matching.h"
#include "index/resolve/location/name_matching.h"
#include "index/store/layer_merger.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <algorithm>
#include <tuple>

namespace tracelsp::resolve {

struct LocationResolver::LocationCandidate {
  const IndexedFile *file = nullptr;
  uint32_t line = 0;

  // The evidence, in descending order of importance.
  size_t pathComponentCount = 0;
  NameAgreement name = NameAgreement::Different;
  bool isPathEqual = false;
  bool isInNamedFunction = false; ///< The printed line is inside the printed function.
  size_t parameterScore = 0;
  bool isInModule = false;

  auto getRank() const {
    const bool isHeader = getExtension(file->path).starts_with('h');
    return std::tuple(pathComponentCount, name, isPathEqual, isInNamedFunction, parameterScore,
                      isInModule, !isTestPath(file->path), !isHeader);
  }
};

namespace {

/// A name that more files share than this does not identify a location.
constexpr size_t maxScannedFileCount = 256;
constexpr size_t maxTiedLocationCount = 32;
/// Paths with different prefixes name the same file if this many trailing components are equal.
constexpr size_t minInconsistentComponentCount = 3;

using FileList = std::vector<const IndexedFile *>;

/// Returns the word of `component` that the index of declared names contains.
std::string_view getDeclaredWord(std::string_view component) {
  component.remove_prefix(component.starts_with('~') ? 1 : 0);
  return component.substr(0, skipWord(component, 0));
}

/// Returns the visible files that `lookUp` finds in each layer, by root and then by path.
template <typename LookUp>
FileList collectFiles(const Snapshot &snapshot, LookUp lookUp) {
  FileList files;
  LayerMerger merger;
  for (const Layer &layer : snapshot.getLayers()) {
    merger.beginLayer(layer, files);
    for (const uint32_t index : lookUp(layer.segment->getFileLookup()))
      if (layer.isVisible(index))
        files.push_back(&layer.segment->getFiles()[index]);
    merger.endLayer(files, &IndexedFile::path);
  }
  return files;
}

bool mayDeclare(const IndexedFile &file, std::string_view component) {
  return std::ranges::binary_search(DefinitionTable(file.definitions).getDeclaredNameHashes(),
                                    tracelsp::hashName(getDeclaredWord(component)));
}

/// Returns true if `printed` may be the compiler's name for code in `enclosing`: it is a lambda's,
/// or a macro built it from its arguments, as `Cache_Evicts_Test` from `TEST(Cache, Evicts)`.
bool mayHaveOtherName(const FunctionName &printed, const OutlineFunction &enclosing) {
  const std::vector<std::string> &defined = enclosing.name.components;
  return printed.components.back() == "operator()" || defined.empty() ||
         isUpperCaseName(defined.back()) ||
         std::ranges::any_of(printed.components, [&](const std::string &component) {
           return (component + '_').contains('_' + defined.back() + '_');
         });
}

} // namespace

std::optional<Message> findMessageAtLine(const IndexedFile &file, uint32_t line) {
  for (size_t index = 0; index < file.getMessages().size(); ++index)
    if (const Message message(file, index); message.getLevel() != Level::Text &&
                                            message.getLine() <= line &&
                                            line <= message.getRange().end.line)
      return message;
  return std::nullopt;
}

const FileOutline &LocationResolver::getOutline(const IndexedFile &file) {
  const auto cached = outlines_.find(&file);
  return cached != outlines_.end() ? cached->second
                                   : outlines_.emplace(&file, readFileOutline(file)).first->second;
}

std::optional<LocationResolver::LocationCandidate>
LocationResolver::matchFile(const IndexedFile &file, const FileReference &reference,
                            const FunctionName &function) {
  const PathAgreement path = comparePaths(reference.path, file.path);
  const FileOutline &outline = getOutline(file);
  const LocationCandidate byLine = {.file = &file,
                                    .line = reference.line,
                                    .pathComponentCount = path.componentCount,
                                    .isPathEqual = path.isEqual};

  std::optional<LocationCandidate> best;
  for (const OutlineFunction &definition : outline.functions) {
    LocationCandidate candidate = byLine;
    candidate.name = compareNames(function, definition.name);
    if (candidate.name == NameAgreement::Different)
      continue;
    candidate.isInNamedFunction = definition.containsLine(reference.line);
    candidate.line = candidate.isInNamedFunction ? reference.line : definition.nameLine;
    candidate.parameterScore = compareParameters(function, definition.name);
    if (!best || best->getRank() < candidate.getRank())
      best = candidate;
  }
  // An `operator()` elsewhere in the file says nothing about the frame of a lambda.
  if (best && (best->name == NameAgreement::Equal || best->isInNamedFunction ||
               function.components.back() != "operator()"))
    return best;

  if (reference.line == 0 || reference.line > outline.lineCount ||
      (!path.isConsistent && path.componentCount < minInconsistentComponentCount))
    return std::nullopt;
  if (function.components.empty())
    return byLine;
  const OutlineFunction *enclosing = outline.findFunctionAtLine(reference.line);
  if (enclosing != nullptr && mayHaveOtherName(function, *enclosing))
    return byLine;
  // With only a short path in common, a function that the file lacks means that it is another file.
  // A lambda's line that is outside every function is out of date.
  const size_t minComponentCount = enclosing != nullptr ? minInconsistentComponentCount : 2;
  if (path.componentCount >= minComponentCount && function.components.back() != "operator()")
    return byLine;
  return std::nullopt;
}

LocationResolver::CandidateList LocationResolver::findByFile(const FileReference &reference,
                                                             const FunctionName &function) {
  const std::string_view fileName = getLastComponent(getFileName(reference.path), '\\');
  FileList files = collectFiles(
      snapshot_, [&](const FileLookup &lookup) { return lookup.findByFileName(fileName); });
  const auto mayDefineFunction = [&](const IndexedFile *file) {
    return !function.components.empty() && mayDeclare(*file, function.components.back());
  };
  std::erase_if(files, [&](const IndexedFile *file) {
    const PathAgreement path = comparePaths(reference.path, file->path);
    const bool isConfirmable = mayDefineFunction(file) && path.componentCount > 0 &&
                               (path.componentCount > 1 || isDistinctiveName(function));
    return file->skip != SkipReason::None ||
           !(path.isConsistent || isConfirmable ||
             path.componentCount >= minInconsistentComponentCount);
  });
  if (files.size() > maxTiedLocationCount && std::ranges::any_of(files, mayDefineFunction))
    std::erase_if(files, std::not_fn(mayDefineFunction));
  CandidateList candidates;
  if (files.size() <= maxScannedFileCount)
    for (const IndexedFile *file : files)
      if (const std::optional<LocationCandidate> candidate = matchFile(*file, reference, function))
        candidates.push_back(*candidate);
  return candidates;
}

LocationResolver::CandidateList LocationResolver::findByFunction(const FunctionName &function,
                                                                 std::string_view module) {
  const std::vector<std::string> &components = function.components;
  // The C runtime links `_start` into every executable.
  if (components.empty() || isRuntimeLibrary(module) || components.back() == "_start")
    return {};
  FileList files = collectFiles(snapshot_, [&](const FileLookup &lookup) {
    return lookup.findByDeclaredName(getDeclaredWord(components.back()));
  });
  if (components.size() > 1)
    std::erase_if(files,
                  [&](const auto *file) { return !mayDeclare(*file, components.end()[-2]); });
  if (files.size() > maxScannedFileCount ||
      (isSystemLibrary(module) && !isDistinctiveName(function)))
    std::erase_if(files, [&](const auto *file) { return !isNamedAfterModule(file->path, module); });
  if (files.size() > maxScannedFileCount)
    return {};

  CandidateList candidates;
  for (const IndexedFile *file : files)
    for (const OutlineFunction &definition : getOutline(*file).functions)
      if (compareNames(function, definition.name) == NameAgreement::Equal)
        candidates.push_back({.file = file,
                              .line = definition.nameLine,
                              .name = NameAgreement::Equal,
                              .parameterScore = compareParameters(function, definition.name),
                              .isInModule = isNamedAfterModule(file->path, module)});
  return candidates;
}

std::optional<Match> LocationResolver::makeMatch(CandidateList candidates, std::string_view line,
                                                 std::string_view matchedText) {
  if (candidates.empty())
    return std::nullopt;
  const auto bestRank = std::ranges::max(candidates, {}, &LocationCandidate::getRank).getRank();
  std::erase_if(candidates, [&](const auto &candidate) { return candidate.getRank() < bestRank; });
  if (candidates.size() > maxTiedLocationCount)
    return std::nullopt;

  std::vector<Message> messages;
  for (const LocationCandidate &candidate : candidates) {
    const OutlineFunction *function =
        getOutline(*candidate.file).findFunctionAtLine(candidate.line);
    messages.push_back(snapshot_.getLocationMessage(
        *candidate.file, candidate.line, function != nullptr ? function->spelling : std::string()));
  }
  const auto begin = static_cast<uint32_t>(matchedText.data() - line.data());
  return Match{.message = messages.front(),
               .begin = begin,
               .end = static_cast<uint32_t>(begin + matchedText.size()),
               .alternatives = {messages.begin() + 1, messages.end()}};
}

std::optional<Match> LocationResolver::resolve(const LanguageFrame &frame, std::string_view line) {
  FileList files;
  for (const std::string &name : getFrameFileNames(frame))
    for (const IndexedFile *file : collectFiles(
             snapshot_, [&](const FileLookup &lookup) { return lookup.findByFileName(name); }))
      if (file->skip == SkipReason::None && getFileName(file->path) == name)
        files.push_back(file);
  // Only the closest paths are scanned: a tree may have thousands of `__init__.py` or `mod.rs`.
  if (files.size() > maxTiedLocationCount) {
    const auto getCloseness = [&](const IndexedFile *file) -> size_t {
      return frame.path.empty() ? mayDeclare(*file, frame.function.back())
                                : comparePaths(frame.path, file->path).componentCount;
    };
    const size_t best = getCloseness(std::ranges::max(files, {}, getCloseness));
    std::erase_if(files, [&](const IndexedFile *file) { return getCloseness(file) < best; });
  }
  CandidateList candidates;
  if (files.size() <= maxScannedFileCount)
    for (const IndexedFile *file : files)
      if (const auto agreement = matchLanguageFrame(frame, file->path, getOutline(*file)))
        candidates.push_back({.file = file,
                              .line = agreement->line,
                              .pathComponentCount = agreement->path.componentCount,
                              .name = agreement->name,
                              .isPathEqual = agreement->path.isEqual,
                              .isInNamedFunction = agreement->isInNamedFunction,
                              .isInModule = !isDerivedPath(file->path)});
  return makeMatch(std::move(candidates), line, frame.text);
}

std::optional<Match> LocationResolver::resolve(std::string_view line) {
  if (line.size() > maxFrameBytes)
    return std::nullopt;
  if (const std::optional<StackFrame> frame = parseStackFrame(line)) {
    const FunctionName function = parseFunctionName(frame->symbol);
    CandidateList candidates = frame->file ? findByFile(*frame->file, function) : CandidateList();
    // The line is current if it has a statement that could have reported it.
    if (frame->mayBeInlined)
      if (CandidateList byLine = findByFile(*frame->file, {});
          candidates.empty() || std::ranges::any_of(byLine, [](const LocationCandidate &candidate) {
            return findMessageAtLine(*candidate.file, candidate.line).has_value();
          }))
        candidates = std::move(byLine);
    // A qualified name identifies a function that has moved to another file. A C name does not: the
    // frame is more likely in a library that defines the same name.
    if (!frame->file || (function.components.size() > 1 &&
                         std::ranges::all_of(candidates, [](const LocationCandidate &candidate) {
                           return candidate.name == NameAgreement::Different;
                         })))
      if (CandidateList byFunction = findByFunction(function, frame->module); !byFunction.empty())
        candidates = std::move(byFunction);
    return makeMatch(std::move(candidates), line, frame->text);
  }
  for (std::string_view rest = line; const auto reference = findFileReference(rest);
       rest.remove_prefix(reference->text.data() + reference->text.size() - rest.data()))
    if (std::optional<Match> match = makeMatch(findByFile(*reference, {}), line, reference->text))
      return match;
  return std::nullopt;
}

} // namespace tracelsp::resolve
