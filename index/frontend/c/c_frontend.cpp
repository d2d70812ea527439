#include "index/frontend/c/c_frontend.h"

#include "index/frontend/c/extract/message_extractor.h"
#include "index/frontend/c/flow/function_parser.h"
#include "index/frontend/c/scan/scanner.h"
#include "index/frontend/c/scan/source_kind.h"

namespace tracelsp {
namespace {

class CFrontend final : public LanguageFrontend {
public:
  explicit CFrontend(const RuleSet &rules) : rules_(rules), scanner_(rules) {}

  ScannedFile scanFile(const ScanInput &input) override { return scanner_.scanFile(input); }

  void extractMessages(SymbolFile file, const Blob &code, const SymbolIndex &symbols,
                       MessageSink &sink) override {
    if (!extractor_)
      extractor_.emplace(rules_, symbols);
    extractor_->extractMessages(file, ScannedCode(code), sink);
  }

  std::optional<FlowStatement> parseFunction(const FunctionSource &source) override {
    return FunctionParser(source).parseBody();
  }

private:
  const RuleSet &rules_;
  Scanner scanner_;
  std::optional<MessageExtractor> extractor_;
};

} // namespace

bool isCSourcePath(std::string_view path) {
  return detectCSourceKind(path).has_value();
}

std::unique_ptr<LanguageFrontend> createCFrontend(const RuleSet &rules) {
  return std::make_unique<CFrontend>(rules);
}

} // namespace tracelsp
