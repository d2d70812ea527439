#include "index/frontend/frontend_registry.h"

#include "index/frontend/c/c_frontend.h"
#include "index/frontend/c/scan/source_kind.h"
#include "index/frontend/catalog/catalog_frontend.h"
#include "index/frontend/catalog/trace_events.h"
#include "index/frontend/generic/generic_frontend.h"
#include "index/frontend/languages/languages.h"
#include "index/support/string_search.h"

#include <algorithm>
#include <array>

namespace tracelsp {
namespace {

struct FrontendDescriptor {
  std::unique_ptr<LanguageFrontend> (*createFrontend)(const RuleSet &rules);
  /// If null, `extensions` and `manifestName` decide.
  bool (*acceptsPath)(std::string_view path) = nullptr;
  std::array<std::string_view, 5> extensions = {};
  std::array<std::string_view, 3> languageIds = {};
  std::string_view manifestName = {}; ///< A file that the front end reads, but that is not source.
  bool isNative = false;              ///< See `supportsNativeDebugger`.
};

template <const generic::LanguageSyntax &Syntax>
std::unique_ptr<LanguageFrontend> createGenericFrontend(const RuleSet &rules) {
  return generic::createFrontend(Syntax, rules);
}

/// The front ends for source code. The first that accepts a path handles it; index 0 is the
/// default.
constexpr auto frontendDescriptors = std::to_array<FrontendDescriptor>({
    {.createFrontend = createCFrontend, .acceptsPath = isCSourcePath, .isNative = true},
    {.createFrontend = createTraceEventsFrontend,
     .acceptsPath = isTraceEventsPath,
     .isNative = true},
    {.createFrontend = createGenericFrontend<generic::rustSyntax>,
     .extensions = {"rs"},
     .languageIds = {"rust"},
     .manifestName = generic::cargoManifestName,
     .isNative = true},
    {.createFrontend = createGenericFrontend<generic::goSyntax>,
     .extensions = {"go"},
     .languageIds = {"go"}},
    {.createFrontend = createGenericFrontend<generic::pythonSyntax>,
     .extensions = {"py", "pyw"},
     .languageIds = {"python"}},
    {.createFrontend = createGenericFrontend<generic::javaSyntax>,
     .extensions = {"java"},
     .languageIds = {"java"}},
    {.createFrontend = createGenericFrontend<generic::javaScriptSyntax>,
     .extensions = {"js", "mjs", "cjs", "jsx", "tsx"},
     .languageIds = {"javascript", "javascriptreact", "typescriptreact"}},
    {.createFrontend = createGenericFrontend<generic::typeScriptSyntax>,
     .extensions = {"ts", "mts", "cts"},
     .languageIds = {"typescript"}},
});

std::optional<size_t> findDescriptorIndex(std::string_view path) {
  const std::string_view extension = getExtension(path);
  for (size_t index = 0; index < frontendDescriptors.size(); ++index)
    if (const FrontendDescriptor &descriptor = frontendDescriptors[index];
        descriptor.acceptsPath != nullptr
            ? descriptor.acceptsPath(path)
            : !extension.empty() && (std::ranges::contains(descriptor.extensions, extension) ||
                                     (!descriptor.manifestName.empty() &&
                                      getFileName(path) == descriptor.manifestName)))
      return index;
  return std::nullopt;
}

} // namespace

bool isSourcePath(std::string_view path) {
  const std::optional<size_t> index = findDescriptorIndex(path);
  return index && getFileName(path) != frontendDescriptors[*index].manifestName;
}

bool supportsNativeDebugger(std::string_view path) {
  return frontendDescriptors[findDescriptorIndex(path).value_or(0)].isNative;
}

bool isModulePath(std::string_view path) {
  return frontendDescriptors[findDescriptorIndex(path).value_or(0)].acceptsPath == nullptr;
}

bool isIndexedPath(std::string_view path, const RuleSet &rules) {
  return findDescriptorIndex(path) || isCatalogPath(path, rules);
}

bool isSourceLanguageId(std::string_view languageId) {
  return std::ranges::contains(cLanguageIds, languageId) ||
         std::ranges::any_of(frontendDescriptors, [&](const FrontendDescriptor &descriptor) {
           return !languageId.empty() && std::ranges::contains(descriptor.languageIds, languageId);
         });
}

bool isGeneratorInput(std::string_view path) {
  const std::optional<CSourceKind> kind = detectCSourceKind(path);
  return kind && isGrammarKind(*kind);
}

FrontendSet::FrontendSet(const RuleSet &rules)
    : rules_(rules), frontends_(frontendDescriptors.size()) {}
FrontendSet::FrontendSet(FrontendSet &&) noexcept = default;
FrontendSet::~FrontendSet() = default;

LanguageFrontend &FrontendSet::getFrontend(std::string_view path) {
  const std::optional<size_t> sourceIndex = findDescriptorIndex(path);
  if (!sourceIndex && isCatalogPath(path, rules_)) {
    if (!catalogFrontend_)
      catalogFrontend_ = createCatalogFrontend(rules_);
    return *catalogFrontend_;
  }
  const size_t index = sourceIndex.value_or(0);
  if (!frontends_[index])
    frontends_[index] = frontendDescriptors[index].createFrontend(rules_);
  return *frontends_[index];
}

} // namespace tracelsp
