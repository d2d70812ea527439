#include "index/resolve/location/stack_frame.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace tracelsp::resolve {
namespace {

using llvm::StringRef;

bool isPathByte(char byte) {
  return isWordByte(byte) || std::string_view("./\\-+~@").contains(byte);
}

bool isSymbolByte(char byte) {
  return isWordByte(byte) || byte == '.';
}

StringRef takeBackWhile(StringRef text, bool (*predicate)(char)) {
  size_t start = text.size();
  while (start > 0 && predicate(text[start - 1]))
    --start;
  return text.substr(start);
}

StringRef getTextBefore(StringRef text, StringRef part) {
  return text.take_front(part.data() - text.data());
}

StringRef getTextAfter(StringRef text, StringRef part) {
  return text.substr(part.end() - text.data());
}

/// Removes `0x` and at least one hexadecimal digit from the start of `text`.
bool consumeAddress(StringRef &text) {
  if (!text.starts_with("0x") || !llvm::isHexDigit(getByteAt(text, 2)))
    return false;
  text = text.drop_front(2).drop_while(llvm::isHexDigit);
  return true;
}

std::optional<FileReference> findLastFileReference(StringRef text) {
  std::optional<FileReference> last;
  while (const std::optional<FileReference> next = findFileReference(text)) {
    text = getTextAfter(text, next->text);
    last = next;
  }
  return last;
}

/// Returns the module in `(in module)`, `) from module` or `(module+0x1f)`.
StringRef findModule(StringRef text) {
  for (const StringRef keyword : {" (in ", ") from "})
    if (const size_t start = text.rfind(keyword); start != StringRef::npos)
      return text.substr(start + keyword.size()).take_while(isPathByte);
  const size_t end = text.rfind("+0x");
  return end == StringRef::npos ? "" : takeBackWhile(text.take_front(end), isPathByte);
}

/// Builds the frame whose function starts `symbol`, and whose other fields follow it.
StackFrame makeFrame(StringRef symbol, StringRef module = {}) {
  symbol = symbol.trim();
  StackFrame frame = {symbol, symbol, module.empty() ? findModule(symbol) : module,
                      findLastFileReference(symbol)};
  // A sanitizer omits the line if the debug information has none.
  const StringRef lastField = takeBackWhile(symbol, isPathByte);
  if (!frame.file && frame.module.empty() && lastField.contains('/') && lastField.contains('.'))
    frame.file = {lastField, lastField, 0};
  return frame;
}

/// Parses the text after `#N`: `[address] [in] [module`]function ...`.
std::optional<StackFrame> parseNumberedFrame(StringRef text) {
  text = text.ltrim(": ");
  const bool hasAddress = consumeAddress(text);
  text = text.ltrim(' ');
  text.consume_front("in ");
  StringRef module = text.take_while(isPathByte);
  if (text.substr(module.size()).starts_with("`"))
    text = text.substr(module.size() + 1);
  else
    module = {};
  // lldb names the inlined function, which the file and line belong to, after its caller.
  if (const StringRef inlined = text.split(" [inlined] ").second;
      !inlined.empty() && !inlined.starts_with("at ") && !inlined.starts_with("["))
    text = inlined;
  const StackFrame frame = makeFrame(text, module);
  // Without an address, `retry #3 failed at a.c:12` must not be a frame of the function `failed`.
  if (hasAddress)
    return frame;
  if (!frame.file)
    return text.contains(") from ") || text.ends_with(" ()") ? std::optional(frame) : std::nullopt;
  const StringRef function = getTextBefore(text, frame.file->text).rtrim(' ');
  return function.contains('(') || !function.contains(' ') ? std::optional(frame) : std::nullopt;
}

std::optional<StackFrame> findNumberedFrame(StringRef line) {
  // The first `#N` is the frame number; `{lambda()#1}` may follow it.
  for (size_t hash = line.find('#'); hash != StringRef::npos; hash = line.find('#', hash + 1)) {
    const StringRef rest = line.substr(hash + 1).drop_while(llvm::isDigit);
    if (llvm::isDigit(getByteAt(line, hash + 1)) && !isWordByte(getByteAt(line, hash - 1)) &&
        (rest.starts_with(" ") || rest.starts_with(": ")))
      return parseNumberedFrame(rest);
  }
  return std::nullopt;
}

/// Parses `symbol+0x1f/0x40 [module]` of Linux and `module(symbol+0x1f)` of glibc. `before` ends
/// with the symbol, and `after` follows the offset.
std::optional<StackFrame> parseOffsetFrame(StringRef line, StringRef before, StringRef after) {
  const StringRef symbol = takeBackWhile(before, isSymbolByte);
  before = before.drop_back(symbol.size());
  if (symbol.empty())
    return std::nullopt;
  if (after.starts_with(")") && before.consume_back("(")) {
    const StringRef module = takeBackWhile(before, isPathByte);
    return module.empty() ? std::nullopt : std::optional(StackFrame{symbol, symbol, module});
  }
  if (!after.consume_front("/") || !consumeAddress(after))
    return std::nullopt;
  // `WARNING: at file:line symbol+0x1f/0x40`
  if (const std::optional<FileReference> file = findFileReference(before))
    return StackFrame{line.substr(getTextBefore(line, file->text).size()), symbol, {}, file, true};
  const StringRef module = after.starts_with(" [") ? after.substr(2).take_while(isWordByte) : "";
  return StackFrame{line.substr(before.size()), symbol, module, findLastFileReference(after)};
}

/// Returns true if `text` is `N  module  `, which precedes the address in a trace that has no
/// symbolizer. Sets `module`.
bool parseModuleColumn(StringRef text, StringRef &module) {
  module = takeBackWhile(text.rtrim(" \t"), isPathByte);
  const StringRef number = getTextBefore(text, module).trim();
  return !module.empty() && !number.empty() && llvm::all_of(number, llvm::isDigit);
}

/// Finds the frames that have no number: the first address or offset of the line identifies them.
std::optional<StackFrame> findAddressFrame(StringRef line) {
  for (size_t x = line.find('x', 1); x != StringRef::npos; x = line.find('x', x + 1)) {
    StringRef before = line.take_front(x - 1);
    StringRef after = line.substr(x - 1);
    if (!consumeAddress(after))
      continue;
    if (before.consume_back("+")) {
      if (after.starts_with("/0x") || after.starts_with(")"))
        return parseOffsetFrame(line, before, after);
    } else if ((before.ends_with("  at ") || before.ends_with("  by ")) &&
               after.consume_front(": ")) {
      return makeFrame(after);
    } else if (before.empty() && after.consume_front(" in ")) {
      return makeFrame(after);
    } else if (StringRef module; after.contains(" + ") && parseModuleColumn(before, module)) {
      return makeFrame(after, module);
    }
  }
  return std::nullopt;
}

/// Finds the lines that pair a file reference with a function, but have no address or number.
std::optional<StackFrame> findAnnotatedReference(StringRef line) {
  const std::optional<FileReference> file = findFileReference(line);
  if (!file)
    return std::nullopt;
  StringRef after = getTextAfter(line, file->text).ltrim(":0123456789");
  const StringRef before = getTextBefore(line, file->text);
  const StringRef text = line.substr(before.size());
  // `SUMMARY: AddressSanitizer: error file:line in function` and `file:line: function: Assertion`.
  if ((before.contains("SUMMARY: ") && after.consume_front(" in ")) ||
      (after.contains(": Assertion `") && after.consume_front(" ")))
    return StackFrame{text, after, {}, file};
  // `function file:line [inline]` of a symbolized oops.
  if (after.starts_with(" [inline]"))
    return makeFrame(
        line.substr(getTextBefore(line, takeBackWhile(before.rtrim(' '), isSymbolByte)).size()));
  return std::nullopt;
}

} // namespace

std::optional<FileReference> findFileReference(std::string_view text) {
  static constexpr auto separators =
      std::to_array<StringRef>({":", "(", ", line ", "\", line ", " line "});
  for (size_t dot = text.find('.', 1); dot != StringRef::npos; dot = text.find('.', dot + 1)) {
    if (!llvm::isAlpha(getByteAt(text, dot + 1)))
      continue;
    const StringRef extension = StringRef(text).substr(dot + 1).take_while(
        [](char byte) { return llvm::isAlnum(byte) || byte == '+'; });
    for (const StringRef separator : separators) {
      StringRef rest = getTextAfter(text, extension);
      uint32_t line = 0;
      if (!rest.consume_front(separator) || rest.consumeInteger(10, line) ||
          isWordByte(getByteAt(rest, 0)) || (separator == "(" && !rest.consume_front(")")))
        continue;
      const size_t nameSize = takeBackWhile(text.substr(0, dot), isPathByte).size();
      const StringRef start = text.substr(dot - nameSize);
      if (nameSize > 0)
        return FileReference{getTextBefore(start, rest),
                             start.take_front(nameSize + 1 + extension.size()), line};
    }
  }
  return std::nullopt;
}

std::optional<StackFrame> parseStackFrame(std::string_view line) {
  line = StringRef(line).rtrim();
  return findNumberedFrame(line).or_else([&] { return findAddressFrame(line); }).or_else([&] {
    return findAnnotatedReference(line);
  });
}

} // namespace tracelsp::resolve
