#include "server/lsp/handlers/handlers.h"
#include "server/render/escaping.h"
#include "server/render/message_text.h"

#include <format>
#include <map>

namespace tracelsp::lsp {
namespace {

/// Some editors request hints for the whole document instead of the visible range.
constexpr uint32_t maxHintedLines = 10'000;

/// Returns `Cache.cpp:88 evict`, prefixed with `?` for an unsure match and `~` for an approximate
/// one. VS Code truncates a hint at 43 characters, so the location precedes the unqualified name.
std::string formatHint(const ResolvedLine &line) {
  const Match &match = line.matches.front();
  std::string hint = formatShortLocation(line);
  if (const std::string_view function = match.message.getFunction(); !function.empty())
    appendEscapedText(hint += ' ', getUnqualifiedName(function));
  return hint;
}

/// Returns `3 hits` or `never printed`, or an empty string if the logs show neither.
std::string formatHitHint(const Message &message, const HitCount &hits) {
  if (hits.count > 0)
    return formatCount(hits.count, "hit") +
           (hits.unsureCount > 0 ? std::format(" ({} unsure)", hits.unsureCount) : "");
  if (hits.alternativeCount > 0)
    return "perhaps printed";
  return isNeverPrinted(message, hits) ? "never printed" : "";
}

/// Returns a hint at the end of the last line of each message, if a log is open.
std::vector<protocol::InlayHint> getSourceHints(const RequestContext &context,
                                                protocol::DocumentRange range) {
  const std::vector<HitCount> hitCounts = context.getHitCounts(*context.document.file);
  std::map<uint32_t, std::string> labelsByLine;
  for (size_t index = 0; index < hitCounts.size(); ++index) {
    const Message message(*context.document.file, index);
    const uint32_t line = toDocumentRange(message.getRange()).end.line;
    if (line < range.start.line || line > range.end.line)
      continue;
    if (const std::string hint = formatHitHint(message, hitCounts[index]); !hint.empty()) {
      std::string &label = labelsByLine[line];
      label.append(label.empty() ? "" : ", ").append(hint);
    }
  }
  std::vector<protocol::InlayHint> hints;
  hints.reserve(labelsByLine.size());
  for (const auto &[line, label] : labelsByLine)
    hints.push_back({.position = context.clampPosition({line, UINT32_MAX}),
                     .label = label,
                     .paddingLeft = true});
  return hints;
}

} // namespace

Result<std::vector<protocol::InlayHint>>
handleInlayHint(const RequestContext &context, const protocol::TextDocumentRangeParams &params) {
  if (context.document.file && context.document.text)
    return getSourceHints(context, params.range);
  std::vector<protocol::InlayHint> hints;
  const auto [start, end] = params.range;
  const std::optional<protocol::TextDocument> log = context.findLog();
  if (!log || context.document.kind != DocumentKind::Log || start.line >= log->getLineCount())
    return hints;
  const uint32_t lastLine = std::min(end.line, start.line + maxHintedLines - 1);
  const auto addHint = [&](uint32_t lineIndex, const ResolvedLine &line) {
    const bool isPastRange = lineIndex == end.line && end.character == 0 && end != start;
    if (!line.matches.empty() && line.status != Status::Continuation && !isPastRange)
      hints.push_back({.position = log->clamp({lineIndex, UINT32_MAX}),
                       .label = formatHint(line),
                       .paddingLeft = true});
  };
  context.makeResolver({.values = false}).forEachLine(*log, start.line, lastLine + 1, addHint);
  return hints;
}

} // namespace tracelsp::lsp
