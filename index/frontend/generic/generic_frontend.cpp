#include "index/frontend/generic/generic_frontend.h"

#include "index/frontend/generic/extract/message_extractor.h"
#include "index/frontend/generic/flow/statement_parser.h"

namespace tracelsp::generic {
namespace {

class GenericFrontend final : public LanguageFrontend {
public:
  GenericFrontend(const LanguageSyntax &syntax, const RuleSet &rules)
      : syntax_(syntax), rules_(rules), callees_(rules.getRulesByName(syntax.language)),
        scanner_(syntax, callees_), wrappers_(scanner_) {}

  ScannedFile scanFile(const ScanInput &input) override { return scanner_.scanFile(input); }

  void extractMessages(SymbolFile file, const Blob &code, const SymbolIndex &symbols,
                       MessageSink &sink) override {
    FileContext context(syntax_, rules_, callees_, symbols, file, code);
    extractFileMessages(context, wrappers_, sink);
  }

  std::optional<FlowStatement> parseFunction(const FunctionSource &source) override {
    return parseFunctionBody(source, syntax_);
  }

private:
  const LanguageSyntax &syntax_;
  const RuleSet &rules_;
  CalleeFilter callees_;
  FileScanner scanner_;
  WrapperCache wrappers_;
};

} // namespace

std::unique_ptr<LanguageFrontend> createFrontend(const LanguageSyntax &syntax,
                                                 const RuleSet &rules) {
  return std::make_unique<GenericFrontend>(syntax, rules);
}

} // namespace tracelsp::generic
