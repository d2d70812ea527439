#include "index/resolve/location_precedence.h"

#include "index/resolve/decode/log_prefix.h"
#include "index/resolve/location/name_matching.h"
#include "index/resolve/location/stack_frame.h"
#include "index/support/string_search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <utility>

namespace tracelsp::resolve {
namespace {

/// Returns true if `location` is inside an assertion or a fatal message.
bool isAtFailure(const Message &location, const Snapshot &snapshot) {
  const IndexedFile *file =
      snapshot.find(location.getPath(), snapshot.getRootIndex(location.getFile()));
  const std::optional<Message> message =
      file != nullptr ? findMessageAtLine(*file, location.getLine()) : std::nullopt;
  return message && message->getLevel() == Level::Fatal;
}

/// Returns true if `line` names a source file, but neither the file nor the function of
/// `assertion`. A bare condition such as `size > 0` is in every program.
bool isOtherAssertion(const Message &assertion, std::string_view line,
                      const SourceReferences &references) {
  const std::optional<FileReference> file = findFileReference(line);
  return file && references.hasFile() && !assertion.getPattern().contains('"') &&
         !comparePaths(file->path, assertion.getPath()).isConsistent &&
         !std::ranges::contains(references.getAll(),
                                hashName(getLastComponent(assertion.getFunction(), ':')),
                                &SourceReference::hash);
}

/// Returns true if the location at `offset` of `line` has the form `file:line:column: severity:`.
/// It then names a compiler's input, and not the statement that printed the line.
bool isDiagnosticLocation(std::string_view line, size_t offset) {
  const llvm::StringRef token = getTokenAfter(line, offset);
  const std::string_view severity = getTokenAfter(line, token.end() - line.data());
  return token.count(':') >= 3 && token.ends_with(':') &&
         (severity.ends_with(':') || parseLevelWord(severity));
}

/// Returns true if `decoded` is a frame of a language other than C and C++, and then replaces
/// `result` with its location, or with no match if it is outside the tree.
bool applyLanguageFrame(const DecodedText &decoded, AdjacentLines adjacent,
                        LocationResolver &locations, ResolvedLine &result) {
  const std::optional<LanguageFrame> frame = parseLanguageFrame(decoded.text, adjacent);
  if (!frame)
    return false;
  if (std::optional<Match> location = locations.resolve(*frame, decoded.text)) {
    location->begin = decoded.toLineOffset(location->begin);
    location->end = decoded.toLineOffset(location->end);
    result = {Status::Location, {std::move(*location)}};
    return true;
  }
  // An indented `1: a::b` may be any list item, or a C++ frame.
  if (!frame->path.empty())
    result = {};
  return !frame->path.empty();
}

/// Returns true if `match` constructs the Java exception that `line` reports, but the first frame,
/// which is where Java constructed it, is in another file.
bool isThrownElsewhere(const Match &match, std::string_view line, std::string_view nextLine) {
  llvm::StringRef header = line.substr(0, match.begin);
  const std::string_view path = match.message.getPath();
  if (!path.ends_with(".java") || match.message.getFlow() != LineFlow::Stored ||
      !header.consume_back(": ") || !header.consume_back(match.message.getCallee()) ||
      !header.ends_with("."))
    return false;
  const std::optional<LanguageFrame> frame = parseOneLineFrame(nextLine);
  const auto isInFrameFile = [&](const Message &message) {
    return getFileName(message.getPath()) == getFileName(frame->path);
  };
  return frame && !isInFrameFile(match.message) && llvm::none_of(match.alternatives, isInFrameFile);
}

} // namespace

void applyNamedLocation(const LineAnalysis &analysis, std::span<const std::string_view> lines,
                        size_t index, bool isConfident, LocationResolver &locations,
                        ResolvedLine &result) {
  const AdjacentLines adjacent = {index > 0 ? lines[index - 1] : "",
                                  index + 1 < lines.size() ? lines[index + 1] : ""};
  if (!result.matches.empty() && result.status != Status::Continuation &&
      (isTracebackSource(lines.first(index + 1)) ||
       isThrownElsewhere(result.matches.front(), lines[index], adjacent.next))) {
    result = {};
    isConfident = false;
  }
  const DecodedText &decoded = analysis.getMainPart().decoded;
  const SourceReferences &references = analysis.getMainPart().analysis->references;
  if (!isConfident && decoded.text.size() <= maxFrameBytes &&
      applyLanguageFrame(decoded, adjacent, locations, result))
    return;
  if (result.status <= Status::Ambiguous && result.matches.front().message.isAssertion() &&
      isOtherAssertion(result.matches.front().message, decoded.text, references)) {
    result = {};
    isConfident = false;
  }
  const bool isMatched = result.status <= Status::Ambiguous;
  const bool isAssertion = isMatched && result.matches.front().message.isAssertion();
  const std::optional<StackFrame> frame = decoded.text.size() <= maxFrameBytes &&
                                                  result.status != Status::None &&
                                                  (isAssertion || !isConfident)
                                              ? parseStackFrame(decoded.text)
                                              : std::nullopt;
  // An assertion's report names the file first; a debugger's frame has the condition as an
  // argument.
  const bool isReport = frame && frame->file && isAssertion &&
                        decoded.toLineOffset(frame->file->text.data() - decoded.text.data()) <
                            result.matches.front().begin;
  const bool isFrame = frame && !isReport;
  // A confident match can lose only to a location that it prints as a value.
  if (!isFrame && (isAssertion || (isConfident && !references.hasFile())))
    return;
  std::optional<Match> location = locations.resolve(decoded.text);
  if (!location) {
    // The statement that formats stack frames says nothing about a frame outside the tree.
    if (isFrame)
      result = {};
    return;
  }
  location->begin = decoded.toLineOffset(location->begin);
  location->end = decoded.toLineOffset(location->end);

  if (isMatched && !isFrame) {
    const Match &match = result.matches.front();
    if (match.message.getPath() == location->message.getPath() &&
        (match.message.getLine() <= location->message.getLine() &&
         location->message.getLine() <= match.message.getRange().end.line))
      return;
    const bool isInMessage = match.begin <= location->begin && location->end <= match.end;
    const bool reportsFailure =
        isInMessage && (references.hasAssertionWord() || match.message.getFunction().empty()) &&
        (match.message.getFunction().empty() || match.message.getLevel() == Level::Fatal ||
         isAtFailure(location->message, locations.getSnapshot()));
    const bool contradictsPrefix = !isConfident && location->end <= match.begin &&
                                   match.message.getPath() != location->message.getPath() &&
                                   !isDiagnosticLocation(analysis.line, location->begin);
    if (!reportsFailure && !contradictsPrefix)
      return;
    if (reportsFailure)
      location->via.push_back(match.message);
  }
  result = {Status::Location, {std::move(*location)}};
}

} // namespace tracelsp::resolve
