#include "index/frontend/generic/extract/format_fields.h"

#include "index/support/text_scanning.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace tracelsp::generic {
namespace {

constexpr size_t maxFormatFieldBytes = 96;

std::optional<unsigned> consumeNumber(llvm::StringRef &rest) {
  const llvm::StringRef digits = rest.take_while(isDigitByte);
  unsigned number = 0;
  if (digits.getAsInteger(10, number) || number >= noArgument)
    return std::nullopt;
  rest = rest.drop_front(digits.size());
  return number;
}

class FieldSplitter {
public:
  FieldSplitter(std::string_view format, Dialect dialect, const FormatSyntax &syntax)
      : format_(format), dialect_(dialect), syntax_(syntax) {}

  SplitFormat splitFields() && {
    const std::string_view specialBytes = dialect_ == Dialect::MessageFormat ? "{'"
                                          : dialect_ == Dialect::Braces      ? "{}"
                                          : dialect_ == Dialect::Printf      ? "%"
                                                                             : "";
    const auto findSpecialByte = [&](size_t start) -> size_t {
      if (specialBytes.empty())
        return format_.size();
      return std::ranges::find_if(format_.begin() + start, format_.end(),
                                  [first = specialBytes.front(), last = specialBytes.back()](
                                      char byte) { return byte == first || byte == last; }) -
             format_.begin();
    };
    bool isQuoted = false;
    for (size_t offset = findSpecialByte(0); offset < format_.size();
         offset = findSpecialByte(std::max(offset + 1, textStart_))) {
      const char byte = format_[offset];
      if (getByteAt(format_, offset + 1) == byte &&
          (byte == '%' || byte == '\'' || syntax_.hasNamedFields)) {
        endText(offset + 1, offset + 2);
      } else if (byte == '\'') {
        isQuoted = !isQuoted;
        endText(offset, offset + 1);
      } else if (byte != '}' && !isQuoted) {
        readField(offset);
      }
    }
    endText(format_.size(), format_.size());
    return std::move(result_);
  }

private:
  void endText(size_t end, size_t nextStart) {
    if (end > textStart_)
      result_.fields.push_back({format_.substr(textStart_, end - textStart_)});
    textStart_ = nextStart;
  }

  void readField(size_t offset) {
    const llvm::StringRef candidate =
        llvm::StringRef(format_).substr(offset + 1, maxFormatFieldBytes).take_until(isMarker);
    llvm::StringRef rest = candidate;
    FormatField field = {.marker = marker::any};
    const unsigned firstIndex = nextIndex_;
    if (!(format_[offset] == '%' ? readConversion(rest, field) : readBraceField(rest, field))) {
      nextIndex_ = firstIndex;
      result_.isSequential = false;
      return;
    }
    const size_t size = 1 + candidate.size() - rest.size();
    endText(offset, offset + size);
    field.text = field.marker == '\0' ? field.text : format_.substr(offset, size);
    result_.fields.push_back(field);
    result_.isSequential &=
        field.marker == '\0' || (field.valueIndex + 1 == nextIndex_ &&
                                 field.text.find_first_of("[$<") == std::string_view::npos);
    result_.valueCount = std::max(result_.valueCount, nextIndex_);
    if (field.valueIndex != noArgument)
      result_.valueCount = std::max(result_.valueCount, field.valueIndex + 1);
  }

  /// Reads Go's `[2]`, which also selects the value of the next conversion.
  void readBracketedIndex(llvm::StringRef &rest) {
    llvm::StringRef after = rest.substr(1);
    if (const auto number = rest.starts_with('[') ? consumeNumber(after) : std::nullopt;
        number > 0U && after.consume_front("]")) {
      result_.valueCount = std::max(result_.valueCount, nextIndex_);
      nextIndex_ = *number - 1;
      rest = after;
    }
  }

  void readWidth(llvm::StringRef &rest) {
    readBracketedIndex(rest);
    if (rest.consume_front("*"))
      ++nextIndex_;
    else
      consumeNumber(rest);
  }

  bool readConversion(llvm::StringRef &rest, FormatField &field) {
    const char *start = rest.data();
    llvm::StringRef after = rest;
    if (const auto number = consumeNumber(after); number > 0U && after.consume_front("$")) {
      field.valueIndex = *number - 1;
      rest = after;
    } else if (syntax_.hasNamedFields && rest.contains(')') && rest.consume_front("(")) {
      field.name = rest.split(')').first;
      rest = rest.drop_front(field.name.size() + 1);
      start = rest.data();
    }
    const llvm::StringRef flags =
        rest.take_while([&](char byte) { return syntax_.flags.contains(byte); });
    rest = rest.drop_front(flags.size());
    if (flags.contains('<'))
      field.valueIndex = previousIndex_;
    readWidth(rest);
    if (rest.consume_front("."))
      readWidth(rest);
    readBracketedIndex(rest);
    const char letter = getByteAt(rest, 0);
    // "100% sure" is text.
    if (rest.empty() || !syntax_.conversions.contains(letter) ||
        (flags.starts_with(' ') && isWordByte(getByteAt(rest, 1))))
      return false;
    field.printsVerbatim = rest.data() == start && (letter == 's' || letter == 'v');
    // Java's `%tY` has a second letter, and its `%n` takes no value.
    rest =
        rest.substr(syntax_.conversions.contains('n') && (letter == 't' || letter == 'T') ? 2 : 1);
    if (letter == 'n') {
      field = {.text = "\n"};
      return true;
    }
    if (syntax_.integerConversions.contains(letter) && flags.find_first_of(",(#") == flags.npos)
      field.marker = marker::integer;
    if (field.name.empty() && field.valueIndex == noArgument)
      field.valueIndex = nextIndex_++;
    previousIndex_ = field.valueIndex;
    return true;
  }

  bool readBraceField(llvm::StringRef &rest, FormatField &field) {
    const bool isMessageFormat = dialect_ == Dialect::MessageFormat;
    if (!isMessageFormat && !syntax_.hasNamedFields) {
      field.printsVerbatim = true;
      field.valueIndex = nextIndex_++;
      return rest.consume_front("}");
    }
    const std::optional<unsigned> number = consumeNumber(rest);
    if (!number && isMessageFormat)
      return false;
    field.name = number ? llvm::StringRef() : rest.take_while(isWordByte);
    rest = rest.drop_front(field.name.size());
    if (rest.starts_with('.') || rest.starts_with('['))
      field.accessor =
          rest.take_until([](char byte) { return std::string_view("!:} ").contains(byte); });
    rest = rest.drop_front(field.accessor.size());
    if (!std::string_view(isMessageFormat ? "}," : "}:!").contains(getByteAt(rest, 0)))
      return false;
    field.printsVerbatim = rest.starts_with('}') && field.accessor.empty();
    // Rust's `{:.*}` takes its precision before its value.
    nextIndex_ += rest.split('}').first.contains(".*") ? 1 : 0;
    if (field.name.empty())
      field.valueIndex = number ? *number : nextIndex_++;
    for (unsigned depth = 1; depth > 0; rest = rest.drop_front()) {
      if (rest.empty() || rest.front() == '\n' || rest.front() == '"')
        return false;
      nextIndex_ += rest.starts_with("{}") ? 1 : 0;
      depth = depth + (rest.front() == '{' ? 1 : 0) - (rest.front() == '}' ? 1 : 0);
    }
    return true;
  }

  std::string_view format_;
  Dialect dialect_;
  const FormatSyntax &syntax_;
  SplitFormat result_;
  size_t textStart_ = 0;
  unsigned nextIndex_ = 0;
  unsigned previousIndex_ = 0;
};

} // namespace

bool SplitFormat::hasField() const {
  return std::ranges::any_of(fields, [](const FormatField &field) { return field.marker != '\0'; });
}

SplitFormat splitFormatFields(std::string_view format, Dialect dialect,
                              const FormatSyntax &syntax) {
  if (dialect == Dialect::Guess && (format.contains('%') || format.contains('{')))
    for (const Dialect guessed : syntax.guessedDialects)
      if (SplitFormat split = FieldSplitter(format, guessed, syntax).splitFields();
          split.hasField())
        return split;
  return FieldSplitter(format, dialect, syntax).splitFields();
}

} // namespace tracelsp::generic
