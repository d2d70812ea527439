#include "index/resolve/location/language_frame.h"

#include "index/resolve/location/function_name.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace tracelsp::resolve {
namespace {

using llvm::StringRef;
using OptionalFrame = std::optional<LanguageFrame>;

constexpr size_t npos = StringRef::npos;

StringRef getLastToken(StringRef text) {
  return text.substr(text.find_last_of(" \t") + 1);
}

bool isIdentifier(StringRef text) {
  return !text.empty() && !llvm::isDigit(text.front()) && llvm::all_of(text, isWordByte);
}

/// Removes `:N` from the end of `text`.
bool consumeLastNumber(StringRef &text, uint32_t &number) {
  const StringRef rest = text.rtrim("0123456789");
  if (!rest.ends_with(":") || text.substr(rest.size()).getAsInteger(10, number))
    return false;
  text = rest.drop_back();
  return true;
}

/// Returns `name-1.2.0/file` of a path in Cargo's registry, or an empty string.
StringRef findCratePath(StringRef path) {
  const StringRef crate = path.split("/registry/src/").second.split('/').second;
  const StringRef directory = crate.split('/').first;
  const StringRef version = directory.take_front(directory.find('.')).rsplit('-').second;
  return path.ends_with(".rs") && !version.empty() && llvm::all_of(version, llvm::isDigit) ? crate
                                                                                           : "";
}

/// Spells the path of a downloaded crate or of Python's standard library as its own repository
/// does.
void removeInstallationNames(std::string &path) {
  if (const StringRef crate = findCratePath(path); !crate.empty()) {
    const auto [directory, file] = crate.split('/');
    const StringRef name = directory.take_front(directory.find('.')).rsplit('-').first;
    path = name.str() + "/" + file.str();
  } else if (const StringRef module =
                 StringRef(path).split("/lib/python3").second.split('/').second;
             !module.empty()) {
    path = "/Lib/" + module.str();
  }
}

/// Sets the path of `frame`. That of an installed package becomes relative to where it is
/// installed.
void setPath(LanguageFrame &frame, StringRef printedPath) {
  static constexpr auto packageDirectories =
      std::to_array<StringRef>({"/site-packages/", "/dist-packages/", "/node_modules/"});
  static constexpr auto libraryMarkers = std::to_array<StringRef>(
      {"/lib/python", "/Lib/", "/registry/src/", "/git/checkouts/", "/rustc/", "/rustlib/",
       "/pkg/mod/", "@v", "/go/src/", "/usr/lib/go", "/usr/share/go", "/vendor/"});
  frame.path = printedPath;
  std::ranges::replace(frame.path, '\\', '/');
  frame.mayBeLibrary = llvm::any_of(
      libraryMarkers, [&](StringRef marker) { return StringRef(frame.path).contains(marker); });
  for (const StringRef directory : packageDirectories)
    if (const size_t begin = frame.path.rfind(directory); begin != npos) {
      frame.path.erase(0, begin + directory.size());
      frame.mayBeLibrary = true;
    }
  removeInstallationNames(frame.path);
}

/// Parses `PATH:LINE` or `PATH:LINE:COLUMN`.
OptionalFrame parseLocation(StringRef location) {
  LanguageFrame frame = {.text = location};
  if (!consumeLastNumber(location, frame.line))
    return std::nullopt;
  consumeLastNumber(location, frame.line);
  setPath(frame, location);
  return frame;
}

/// `File "PATH", line N, in FUNCTION`. The `faulthandler` module omits the second comma.
OptionalFrame parsePythonFrame(StringRef line) {
  const size_t begin = line.find("File \"");
  if (begin == npos)
    return std::nullopt;
  LanguageFrame frame = {.text = line.substr(begin)};
  auto [path, rest] = line.substr(begin).split('"').second.split("\", line ");
  if (rest.consumeInteger(10, frame.line))
    return std::nullopt;
  rest.consume_front(",");
  if (!rest.empty() && (!rest.consume_front(" in ") || rest.contains(' ')))
    return std::nullopt;
  if (isIdentifier(rest))
    frame.function = {rest};
  setPath(frame, path);
  return frame;
}

/// `[LOADER/][MODULE/]PACKAGE.CLASS.METHOD(FILE:LINE)`, which a jar's name may follow.
OptionalFrame parseJavaFrame(StringRef text) {
  const auto [symbol, rest] = text.split('(');
  StringRef location = rest.split(')').first;
  auto [qualifiedClass, method] = StringRef(getFileName(symbol)).rsplit('.');
  LanguageFrame frame = {.text = text.take_front(symbol.size() + location.size() + 2),
                         .mayBeLibrary = true};
  consumeLastNumber(location, frame.line);
  if (method.empty() || symbol.contains(' ') ||
      !(location.ends_with(".java") || location == "Unknown Source" || location == "Native Method"))
    return std::nullopt;

  const StringRef className = getLastComponent(qualifiedClass, '.');
  frame.path = qualifiedClass.drop_back(className.size());
  std::ranges::replace(frame.path, '.', '/');
  frame.path +=
      location.ends_with(".java") ? location.str() : className.split('$').first.str() + ".java";
  for (const StringRef component : llvm::split(className, '$'))
    if (isIdentifier(component))
      frame.function.push_back(component);
    else
      frame.isFunctionApproximate = true;
  if (method.consume_front("lambda$"))
    method = method.split('$').first;
  // Constructors and initializers are named after their class.
  if (method.starts_with("<") || method == "new" || method == "static") {
    frame.isFunctionApproximate = true;
    method = getLastComponent(className, '$');
  }
  frame.function.push_back(method);
  return frame;
}

/// `[async ][new ]FUNCTION[ [as ALIAS]] (LOCATION)`, or only the location.
OptionalFrame parseV8Frame(StringRef text) {
  static constexpr auto extensions =
      std::to_array<std::string_view>({"js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"});
  text = text.rtrim(" {,");
  StringRef symbol;
  StringRef location = text;
  location.consume_front("async ");
  if (location.consume_back(")"))
    std::tie(symbol, location) = location.split(" (");
  OptionalFrame frame = parseLocation(location);
  if (!frame)
    return std::nullopt;
  frame->text = text;
  frame->path.resize(std::min(frame->path.size(), frame->path.find('?')));
  if (StringRef module = frame->path; module.consume_front("node:")) {
    frame->path = "/lib/" + module.str() + ".js";
    frame->mayBeLibrary = true;
  }
  if (!std::ranges::contains(extensions, getExtension(frame->path)))
    return std::nullopt;

  const bool isConstructor = symbol.starts_with("new ");
  for (const StringRef component : llvm::split(getLastToken(symbol.split(" [as ").first), '.'))
    frame->function.push_back(component);
  if (frame->function.empty() || !isIdentifier(frame->function.back()))
    frame->function.clear();
  else if (isConstructor)
    frame->function.emplace_back("constructor");
  frame->isFunctionApproximate = isConstructor;
  return frame;
}

/// Returns the text after the `at` that starts a frame of Java, V8 or Rust; empty if there is none.
StringRef getTextAfterAt(StringRef line) {
  for (size_t offset = line.find("at "); offset != npos; offset = line.find("at ", offset + 1))
    if (const StringRef before = line.take_front(offset);
        before.size() < 2 ? before.trim().empty()
                          : before.ends_with("\t") || before.ends_with("  "))
      return line.substr(offset + 3);
  return {};
}

/// The second line of a Rust frame: `at PATH:LINE:COLUMN`.
OptionalFrame parseRustLocation(StringRef line) {
  const StringRef location = line.contains(".rs:") ? getTextAfterAt(line) : "";
  return location.contains(".rs:") ? parseLocation(location) : std::nullopt;
}

/// The first line of a Rust frame: `N: [ADDRESS - ]SYMBOL[::HASH]`, which is indented.
OptionalFrame parseRustFunction(StringRef line) {
  constexpr size_t hashSize = 17;
  const size_t colon = line.contains("::") ? line.rfind(": ") : npos;
  const StringRef indent = line.take_front(colon).rtrim("0123456789");
  if (colon == npos || indent.size() == colon || !indent.ends_with("  "))
    return std::nullopt;
  StringRef symbol = line.substr(colon + 2).ltrim();
  if (symbol.starts_with("0x"))
    symbol = symbol.split(" - ").second;
  LanguageFrame frame = {.text = symbol};
  // `<Type as Trait>::method` is a method of `Type`.
  StringRef type;
  if (symbol.starts_with("<")) {
    type = getBracketedText(symbol);
    symbol = symbol.substr(type.size() + 2);
    type = type.split(" as ").first.split('<').first.ltrim("&*");
  }
  for (const StringRef path : {type, symbol})
    for (const StringRef component : llvm::split(path, "::"))
      if (const StringRef name = component.take_while(isWordByte);
          !name.empty() && !(name.size() == hashSize && name.front() == 'h' &&
                             llvm::all_of(name.drop_front(), llvm::isHexDigit)))
        frame.function.push_back(name);
  if (frame.function.size() < 2 || (symbol.contains(' ') && !symbol.contains('<')))
    return std::nullopt;
  return frame;
}

/// `thread 'NAME' panicked at PATH:LINE:COLUMN:`, which the message follows on the next line.
OptionalFrame parseRustPanic(StringRef line) {
  if (!line.consume_back(":"))
    return std::nullopt;
  const StringRef location = line.split(" panicked at ").second;
  return location.contains(".rs:") ? parseLocation(location) : std::nullopt;
}

/// The second line of a Go frame: an indented `PATH:LINE[ +0xOFFSET]`, and possibly registers.
OptionalFrame parseGoLocation(StringRef line) {
  if (!line.contains(".go:"))
    return std::nullopt;
  const StringRef text = line.split(" +0x").first.split(" fp=0x").first;
  const StringRef location = getLastToken(text);
  const StringRef indent = text.drop_back(location.size());
  return location.contains(".go:") && (indent.ends_with("\t") || indent.ends_with("  "))
             ? parseLocation(location)
             : std::nullopt;
}

/// The first line of a Go frame: `[created by ]PACKAGE.[(*TYPE).]FUNCTION[.funcN][(ARGUMENTS)]`.
OptionalFrame parseGoFunction(StringRef line) {
  line = line.split(" in goroutine ").first;
  if (line.ends_with(")"))
    line = line.take_front(line.rfind('('));
  LanguageFrame frame = {.text = getLastToken(line)};
  for (StringRef component :
       llvm::split(StringRef(getFileName(frame.text)).split('.').second, '.')) {
    component = component.ltrim("(*").take_while(isWordByte);
    const StringRef stem = component.rtrim("0123456789");
    if (stem.size() < component.size() &&
        (stem.empty() || stem == "func" || stem == "gowrap" || stem == "deferwrap"))
      frame.isFunctionApproximate = true;
    else if (!component.empty())
      frame.function.push_back(component);
  }
  return frame.function.empty() ? std::nullopt : std::optional(std::move(frame));
}

using LineParser = OptionalFrame (*)(StringRef);

/// Parses `line` as either line of a frame that has a function and then a location.
OptionalFrame parseTwoLineFrame(StringRef line, AdjacentLines adjacent, LineParser parseFunction,
                                LineParser parseLocationLine) {
  OptionalFrame frame = parseLocationLine(line);
  const bool isSecondLine = frame.has_value();
  if (!isSecondLine && !(frame = parseLocationLine(StringRef(adjacent.next).rtrim())))
    return std::nullopt;
  OptionalFrame function =
      parseFunction(isSecondLine ? StringRef(adjacent.previous).rtrim() : line);
  if (!function)
    return isSecondLine ? frame : std::nullopt;
  frame->text = isSecondLine ? frame->text : function->text;
  frame->function = std::move(function->function);
  frame->isFunctionApproximate = function->isFunctionApproximate;
  return frame;
}

} // namespace

std::optional<LanguageFrame> parseOneLineFrame(std::string_view line) {
  const StringRef text = StringRef(line).rtrim();
  if (const StringRef rest = getTextAfterAt(text); !rest.empty())
    if (OptionalFrame frame = parseJavaFrame(rest).or_else([&] { return parseV8Frame(rest); }))
      return frame;
  return parsePythonFrame(text);
}

bool isTracebackSource(std::span<const std::string_view> lines) {
  // Python quotes several lines of one statement, and a line of carets below each.
  constexpr size_t maxQuotedLineCount = 12;
  for (size_t count = 1; count < lines.size() && count <= maxQuotedLineCount &&
                         lines[lines.size() - count].contains("    ");
       ++count) {
    const StringRef earlier = lines[lines.size() - count - 1];
    if (const OptionalFrame frame = parsePythonFrame(earlier.rtrim())) {
      const size_t column = frame->text.data() - earlier.data();
      return column >= 2 && llvm::all_of(lines.last(count), [&](StringRef line) {
               return line.substr(column - 2).starts_with("    ");
             });
    }
  }
  return false;
}

std::optional<LanguageFrame> parseLanguageFrame(std::string_view line, AdjacentLines adjacent) {
  const StringRef text = StringRef(line).rtrim();
  return parseOneLineFrame(text)
      .or_else([&] { return parseTwoLineFrame(text, adjacent, parseGoFunction, parseGoLocation); })
      .or_else(
          [&] { return parseTwoLineFrame(text, adjacent, parseRustFunction, parseRustLocation); })
      .or_else([&] { return parseRustPanic(text); })
      .or_else([&] { return parseRustFunction(text); });
}

} // namespace tracelsp::resolve
