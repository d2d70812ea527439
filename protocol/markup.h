// Builds hover contents as Markdown or plain text. Untrusted text goes only into code spans and
// code blocks, where it is not parsed as markup and needs no escapes that an editor might display.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tracelsp::protocol {

enum class MarkupKind : uint8_t { PlainText, Markdown, MarkdownWithLinks };

class MarkupBuilder {
public:
  explicit MarkupBuilder(MarkupKind kind) : kind_(kind) {}

  /// `addText` and `addBold` do not escape `text`, which must not come from a source or a log.
  MarkupBuilder &addText(std::string_view text);
  MarkupBuilder &addBold(std::string_view text);

  /// The remaining methods accept any text without control characters.
  MarkupBuilder &addCode(std::string_view text);
  /// Links `text` to `line` (from 1) of `uri`. Adds only a code span unless `uri` is a local file.
  MarkupBuilder &addLink(std::string_view text, std::string_view uri, uint32_t line);
  MarkupBuilder &addCodeBlock(std::span<const std::string> lines);

  MarkupBuilder &startParagraph();
  MarkupBuilder &startListItem();
  MarkupBuilder &addSeparator();

  const std::string &getText() const { return text_; }
  bool isMarkdown() const { return kind_ != MarkupKind::PlainText; }

private:
  void startLine();

  MarkupKind kind_;
  std::string text_;
  bool isAfterCodeBlock_ = false;
};

} // namespace tracelsp::protocol
