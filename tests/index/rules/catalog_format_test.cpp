#include "index/rules/catalog_format.h"

#include "index/model/pattern.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using PatternTexts = std::vector<std::string>;

/// Writes each placeholder as `<a>`, `<b>`, ... by its argument, and a choice as `<a:x|y>`.
PatternTexts expandToTexts(std::string_view format, CatalogDialect dialect) {
  PatternTexts texts;
  for (const CatalogPattern &variant : expandCatalogFormat(format, dialect)) {
    std::string &text = texts.emplace_back();
    const std::string placeholders = variant.encodePlaceholders(PatternTexts{"a", "b", "c", "d"});
    for (const Part &part : decodeParts(variant.pattern, placeholders)) {
      text.append(part.isPlaceholder ? "<" : "").append(part.text);
      for (const std::string_view &choice : part.oneOf)
        text.append(&choice == part.oneOf.data() ? ":" : "|").append(choice);
      text.append(part.isPlaceholder ? ">" : "");
    }
  }
  return texts;
}

TEST(CatalogFormat, ExpandsTableGenDirectives) {
  const std::pair<std::string, PatternTexts> cases[] = {
      {"%1 of %q0, 100%% %ordinal2", {"<b> of <a>, 100% <c>"}},
      {"the %select{upper|lower|}1 rack", {"the <b:upper|lower|> rack"}},
      {"%0 crate%s0", {"<a> crate<a:|s>"}},
      {"%plural{1:one|[2,4]:few|%100=0:round|:many}0", {"<a:one|few|round|many>"}},
      {"%select{no|%select{red|blue}1 lid}0", {"<a:no|red lid|blue lid>"}},
      {"%select{empty|holds %1}0 now", {"empty now", "holds <b> now"}},
      {"%enum_select<Size>{%Big{big}|small}0", {"<a:big|small>"}},
      {"%diff{from $ to $|between types}2,0 costs $1", {"from <c> to <a> costs $1"}},
      {"%sub{%1 in %select{box|bag}0}2,3", {"<d> in <c:box|bag>"}},
      {"%select{a %| b|'{}'}0", {"<a:a | b|'{}'>"}},
  };
  for (const auto &[format, expected] : cases)
    EXPECT_EQ(expandToTexts(format, CatalogDialect::TableGen), expected) << format;
}

TEST(CatalogFormat, BoundsThePatternCount) {
  std::string format;
  for (int count = 0; count < 40; ++count)
    format += "%select{x|y %1}0 ";
  const PatternTexts texts = expandToTexts(format, CatalogDialect::TableGen);
  EXPECT_EQ(texts.size(), maxCatalogPatternCount);
  EXPECT_THAT(texts.front(), testing::StartsWith("x x x x x <a> <a> "));
}

TEST(CatalogFormat, GuessesTheDialect) {
  const std::pair<std::string, std::string> cases[] = {
      {"%-.64s at %08x", "<a> at <b>"},
      {"%2$s after %1$d", "<b> after <a>"},
      {"lease %2 of %1.", "lease <b> of <a>."},
      {"crate %0 and %1", "crate <a> and <b>"},
      {"% is not on '%'", "<a> is not on '<b>'"},
      {"{} of {}", "<a> of <b>"},
      {"100% full", "100% full"},
  };
  for (const auto &[format, expected] : cases)
    EXPECT_EQ(expandToTexts(format, CatalogDialect::Guess), PatternTexts{expected}) << format;
}

TEST(CatalogFormat, RemovesMessageFormatQuotes) {
  EXPECT_EQ(
      expandToTexts("can''t put {1,number,#} in '{0}' or [{0}]", CatalogDialect::MessageFormat),
      PatternTexts{"can't put <b> in {0} or [<a>]"});
}

} // namespace
} // namespace tracelsp
