#include "index/frontend/c/scan/scanner.h"

#include "index/frontend/c/scan/grammar.h"
#include "index/frontend/c/scan/scan_pass.h"
#include "index/frontend/c/scan/scanned_code.h"
#include "index/support/string_search.h"
#include "index/support/text_scanning.h"

#include <algorithm>

namespace tracelsp {
namespace {

/// A wrapper prints near its start, so the rest of a long function is not stored.
constexpr uint32_t maxWrapperBytes = 6144;
/// A longer function without a format parameter does other work than printing.
constexpr uint32_t maxFixedWrapperBytes = 1536;

bool isLoneCarriageReturn(std::string_view text, size_t offset) {
  return text[offset] == '\r' && getByteAt(text, offset + 1) != '\n';
}

bool hasLoneCarriageReturn(std::string_view text) {
  size_t offset = text.find('\r');
  while (offset != std::string_view::npos && !isLoneCarriageReturn(text, offset))
    offset = text.find('\r', offset + 1);
  return offset != std::string_view::npos;
}

} // namespace

struct Scanner::ScannerState {
  explicit ScannerState(const RuleSet &rules) : calls(rules), structure(calls.getKeywords()) {}

  CandidateCalls calls;
  StructuralIndex structure;
  ScanPassResult pass;
  std::string normalizedText;
  std::vector<Statement> statements;
  std::vector<FunctionRecord> functions;
  std::string strings;

  /// Builds `structure`. Returns `text`, or a copy of equal size without grammar syntax and lone
  /// carriage returns.
  std::string_view indexText(std::string_view text, CSourceKind kind) {
    structure.rebuild(text);
    if (!(structure.getProperties().hasCarriageReturn && hasLoneCarriageReturn(text)) &&
        !isGrammarKind(kind))
      return text;
    normalizedText = text;
    for (size_t offset = 0; offset < text.size(); ++offset)
      if (isLoneCarriageReturn(text, offset))
        normalizedText[offset] = '\n';
    if (isGrammarKind(kind))
      maskGrammarSyntax(normalizedText, kind);
    structure.rebuild(normalizedText);
    return normalizedText;
  }

  /// Returns true if the function from `start` to `end` is short and has a statement that may
  /// print.
  bool mayBeFixedWrapper(uint32_t start, uint32_t end) const {
    const auto statement =
        std::ranges::lower_bound(pass.statements, start, {}, &FoundStatement::start);
    return end - start <= maxFixedWrapperBytes && statement != pass.statements.end() &&
           statement->start < end;
  }

  void collectFunctions(std::string_view text, bool isHeader) {
    PositionCursor cursor(text);
    const auto getPosition = [&](size_t offset) {
      offset = std::max(offset, cursor.offset());
      return cursor.jumpTo(offset, structure.getLineNumber(offset));
    };
    const auto found = pass.blocks.getFunctions();
    for (size_t index = 0; index < found.size(); ++index) {
      const FoundFunction &function = found[index];
      const size_t name = function.nameText.data() - text.data();
      uint32_t end = pass.blocks.getEnd(function.block);
      // A function that an `#if` branch left open ends where the next one starts.
      if (index + 1 < found.size())
        end = std::min(end, found[index + 1].start);

      FunctionRecord &record = functions.emplace_back(append(strings, function.name));
      record.range.start = getPosition(function.start);
      record.nameRange = {getPosition(name), getPosition(name + function.nameText.size())};
      record.range.end = getPosition(end);
      record.takesFormat = function.formatParameters ? 1 : 0;
      const auto start =
          function.formatParameters ? function.formatParameters : function.messageParameters;
      if (start && *start < end && (function.formatParameters || mayBeFixedWrapper(*start, end)))
        pass.definitions.addDefinition(
            {.kind = function.isMethod ? DefinitionKind::Method : DefinitionKind::Function,
             .name = function.nameText,
             .text = text.substr(*start, std::min(end - *start, maxWrapperBytes)),
             .line = record.nameRange.start.line,
             .isExported = isHeader || !function.isStatic});
    }
  }

  void collectStatements(std::string_view text) {
    PositionCursor cursor(text);
    uint32_t function = 0;
    for (const FoundStatement &found : pass.statements) {
      const Position start = cursor.jumpTo(found.start, structure.getLineNumber(found.start));
      while (function < functions.size() && functions[function].range.end <= start)
        ++function;
      // A constructor's initializers precede its body, in a statement that ends at its brace.
      const bool isInFunction =
          function < functions.size() && pass.blocks.getFunctions()[function].start < found.end;
      statements.push_back({append(strings, text.substr(found.start, found.end - found.start)),
                            start, cursor.getByteColumn(), isInFunction ? function : noFunction,
                            append(strings, found.flagCondition), append(strings, found.debugMacro),
                            found.isMacro, found.hasUpperCaseName, found.isTextMacro,
                            found.isDisabled});
    }
  }
};

Scanner::Scanner(const RuleSet &rules) : state_(std::make_unique<ScannerState>(rules)) {}
Scanner::~Scanner() = default;

ScannedFile Scanner::scanFile(const ScanInput &input) {
  ScannerState &state = *state_;
  const CSourceKind kind = detectCSourceKind(input.path).value_or(CSourceKind::Cpp);
  const std::string_view text = state.indexText(input.text, kind);
  ScanPassOptions options = {.calls = &state.calls,
                             .hasStreams = kind != CSourceKind::C,
                             .isHeader = kind == CSourceKind::Header,
                             .allFunctions = input.allFunctions};
  runScanPass(text, state.structure, options, state.pass);
  if (!state.pass.hasBalancedBraces) {
    options.usesIndentation = true;
    runScanPass(text, state.structure, options, state.pass);
  }

  state.statements.clear();
  state.functions.clear();
  state.strings.clear();
  state.collectFunctions(text, options.isHeader);
  state.collectStatements(text);
  state.pass.blocks.addDeclaredNames(state.structure, state.pass.definitions);
  if (options.isHeader)
    state.pass.definitions.addIncludeName(getFileName(input.path));
  ScannedFile scanned = {.definitions = state.pass.definitions.buildBlob(),
                         .isKnownAscii =
                             !isGrammarKind(kind) && state.structure.getProperties().isAscii};
  if (!state.strings.empty())
    scanned.code =
        Blob::pack({getBytes(state.statements), getBytes(state.functions), state.strings});
  return scanned;
}

} // namespace tracelsp
