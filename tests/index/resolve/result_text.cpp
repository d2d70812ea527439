#include "tests/index/resolve/result_text.h"

namespace tracelsp {
namespace {

std::string formatLocation(const Message &message) {
  return std::string(message.getPath()) + ':' + std::to_string(message.getLine());
}

} // namespace

std::string formatResult(const ResolvedLine &line) {
  std::string text(getStatusName(line.status));
  for (const Match &match : line.matches) {
    text += (&match == line.matches.data() ? " " : " + ") + formatLocation(match.message);
    for (const Value &value : match.values)
      text += ' ' + std::string(value.expr) + (value.certain ? "=[" : "~[") + value.value + ']';
    if (line.status == Status::Ambiguous)
      for (const Message &other : match.alternatives)
        text += " or " + formatLocation(other);
  }
  return text;
}

Lines resolveLines(const Snapshot &snapshot, const Lines &log) {
  const std::vector<std::string_view> lines(log.begin(), log.end());
  Lines described;
  for (const ResolvedLine &line : Resolver(snapshot).resolve(lines))
    described.push_back(formatResult(line));
  return described;
}

std::string resolveLine(const Snapshot &snapshot, const std::string &line) {
  return resolveLines(snapshot, {line}).front();
}

} // namespace tracelsp
