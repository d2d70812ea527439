#include "index/resolve/location/language_frame_matching.h"

#include "index/support/string_search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <tuple>

namespace tracelsp::resolve {
namespace {

using llvm::StringRef;

NameAgreement compareFunction(std::span<const std::string_view> printed, StringRef spelling) {
  llvm::SmallVector<StringRef, 4> defined;
  llvm::SplitString(spelling, defined, ".:");
  if (printed.empty() || defined.empty() || defined.back() != StringRef(printed.back()))
    return NameAgreement::Different;
  // Python prints no class, and V8 prints that of the receiver, which may be a subclass.
  return printed.size() > 1 && defined.size() > 1 &&
                 defined.end()[-2] == StringRef(printed.end()[-2])
             ? NameAgreement::Equal
             : NameAgreement::Unqualified;
}

/// Returns the definition of the frame's function that contains its line, or else the best named
/// and nearest one. Returns null if there is none.
const OutlineFunction *findDefinition(const LanguageFrame &frame, const FileOutline &outline) {
  const auto getRank = [&](const OutlineFunction &function) {
    const NameAgreement name = compareFunction(frame.function, function.spelling);
    return std::tuple(name != NameAgreement::Different, function.containsLine(frame.line), name,
                      -std::abs(int64_t{function.nameLine} - frame.line));
  };
  const auto best = std::ranges::max_element(outline.functions, {}, getRank);
  return best != outline.functions.end() && std::get<0>(getRank(*best)) ? &*best : nullptr;
}

/// Returns the innermost module of a Rust symbol: the last qualifier that is not a type.
std::span<const std::string_view>::iterator findModule(std::span<const std::string_view> symbol) {
  return std::ranges::find_if(symbol.begin() + 1, symbol.end() - 1,
                              [](std::string_view name) { return llvm::isUpper(name.front()); }) -
         1;
}

/// A Rust backtrace without debug information has only symbols, whose modules name the file.
std::optional<FrameAgreement> matchSymbol(const LanguageFrame &frame, StringRef treePath,
                                          const FileOutline &outline) {
  const std::span<const std::string_view> symbol = frame.function;
  const OutlineFunction *definition = findDefinition(frame, outline);
  const auto module = findModule(symbol);
  std::string modulePath;
  for (const std::string_view name : std::span(symbol.begin() + 1, module + 1))
    modulePath.append("/").append(name);
  treePath.consume_back(".rs");
  if (!modulePath.empty())
    treePath.consume_back("/mod");
  const bool isMethod = module + 2 != symbol.end();
  const bool isStandard = llvm::is_contained({"std", "core", "alloc"}, symbol.front());
  if (definition == nullptr || isStandard || !("/" + treePath.str()).ends_with(modulePath) ||
      (isMethod ? compareFunction(symbol, definition->spelling) != NameAgreement::Equal
                : definition->spelling != symbol.back()))
    return std::nullopt;
  // A directory that is named after the crate chooses among the crates of a workspace.
  std::string directories = "/" + treePath.str();
  std::ranges::replace(directories, '-', '_');
  return FrameAgreement{.line = definition->nameLine,
                        .path = {directories.contains("/" + std::string(symbol.front()) + "/")},
                        .name = NameAgreement::Equal};
}

/// Returns true if the paths, with what is known of the function, identify the file.
bool isSameFile(const LanguageFrame &frame, StringRef treePath, const FrameAgreement &agreement) {
  const size_t count = agreement.path.componentCount;
  const bool isTreeSuffix = count == treePath.count('/') + 1;
  const bool isDefined = agreement.name != NameAgreement::Different;
  const bool isPrintedSuffix =
      agreement.path.isConsistent && (!isTreeSuffix || agreement.path.isEqual);
  if (frame.mayBeLibrary) {
    // A Java frame's path is its package, which identifies the file.
    const bool lacksFunction =
        !isDefined && !frame.function.empty() && !frame.isFunctionApproximate;
    if (agreement.path.isEqual || (isPrintedSuffix && treePath.ends_with(".java")))
      return true;
    return agreement.path.isConsistent &&
           (agreement.isInNamedFunction || (!lacksFunction && count > (isPrintedSuffix ? 1 : 2)));
  }
  if (isPrintedSuffix || (agreement.isInNamedFunction && (count > 1 || isTreeSuffix)))
    return true;
  if (isTreeSuffix)
    return count > 1 || isDefined || frame.function.empty() || frame.isFunctionApproximate;
  return count > 2 || (count > 1 && isDefined) ||
         (agreement.isInNamedFunction && agreement.name == NameAgreement::Equal);
}

} // namespace

std::vector<std::string> getFrameFileNames(const LanguageFrame &frame) {
  if (frame.path.empty()) {
    if (frame.function.size() < 2)
      return {};
    const std::span<const std::string_view> symbol = frame.function;
    if (const auto module = findModule(symbol); module != symbol.begin())
      return {std::string(*module) + ".rs", "mod.rs"};
    return {"main.rs", "lib.rs", std::string(symbol.front()) + ".rs"};
  }
  StringRef name = getFileName(frame.path);
  std::vector<std::string> names = {name.str()};
  if (name.consume_back("js") && !frame.mayBeLibrary)
    names.insert(names.end(), {name.str() + "ts", name.str() + "tsx"});
  return names;
}

std::optional<FrameAgreement> matchLanguageFrame(const LanguageFrame &frame,
                                                 std::string_view treePath,
                                                 const FileOutline &outline) {
  if (frame.path.empty())
    return matchSymbol(frame, treePath, outline);
  const OutlineFunction *definition = findDefinition(frame, outline);
  FrameAgreement agreement = {.line = frame.line, .path = comparePaths(frame.path, treePath)};
  if (definition != nullptr)
    agreement.name = compareFunction(frame.function, definition->spelling);
  // The line of compiled JavaScript says nothing about its TypeScript.
  if (agreement.path.componentCount == 0) {
    if (definition == nullptr)
      return std::nullopt;
    agreement.line = definition->nameLine;
    return agreement;
  }
  agreement.isInNamedFunction = definition != nullptr && definition->containsLine(frame.line);
  if (!isSameFile(frame, treePath, agreement))
    return std::nullopt;
  const bool isLineValid = frame.line != 0 && frame.line <= outline.lineCount;
  if (definition != nullptr && !agreement.isInNamedFunction &&
      !(frame.isFunctionApproximate && isLineValid))
    agreement.line = definition->nameLine;
  else if (!isLineValid)
    return std::nullopt;
  return agreement;
}

} // namespace tracelsp::resolve
