#include "protocol/markup.h"

#include <gtest/gtest.h>

namespace tracelsp::protocol {
namespace {

std::string buildSample(MarkupKind kind) {
  MarkupBuilder out(kind);
  out.addCodeBlock(std::vector<std::string>{"*p*"})
      .startParagraph()
      .addBold("debug")
      .addText(" in ")
      .addCode("f<T>");
  out.startParagraph().addText("At").startListItem().addLink("a.c:3", "file:///a (1).c", 3);
  return out.getText();
}

TEST(MarkupBuilder, RendersEachMarkupKind) {
  EXPECT_EQ(buildSample(MarkupKind::PlainText), "*p*\ndebug in f<T>\n\nAt\n- a.c:3");
  EXPECT_EQ(buildSample(MarkupKind::Markdown),
            "```text\n*p*\n```\n**debug** in `f<T>`\n\nAt\n- `a.c:3`");
  EXPECT_TRUE(
      buildSample(MarkupKind::MarkdownWithLinks).ends_with("[`a.c:3`](file:///a%20%281%29.c#L3)"));
}

TEST(MarkupBuilder, BackticksCannotCloseCode) {
  EXPECT_EQ(MarkupBuilder(MarkupKind::Markdown).addCode("`a``").getText(), "``` `a`` ```");
  EXPECT_EQ(
      MarkupBuilder(MarkupKind::Markdown).addCodeBlock(std::vector<std::string>{"````"}).getText(),
      "`````text\n````\n`````");
}

TEST(MarkupBuilder, LinksOnlyToLocalFiles) {
  const auto link = [](const char *text, const char *uri) {
    return MarkupBuilder(MarkupKind::MarkdownWithLinks).addLink(text, uri, 1).getText();
  };
  EXPECT_EQ(link("a", "command:run"), "`a`");
  EXPECT_EQ(link("](command:run)[", "file:///a"), "`](command:run)[`");
}

} // namespace
} // namespace tracelsp::protocol
