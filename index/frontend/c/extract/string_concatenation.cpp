#include "index/frontend/c/extract/string_concatenation.h"

#include "index/rules/format_parser.h"
#include "index/support/text_scanning.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace tracelsp {
namespace {

/// Completes the conversion at the end of `out` if `name` is like `PRIu64` or `HWADDR_PRIx`.
bool appendIntegerConversion(std::string_view name, std::string &out) {
  const size_t index = name.find("PRI");
  if (index == std::string_view::npos ||
      std::string_view("diouxX").find(getByteAt(name, index + 3)) == std::string_view::npos ||
      out.find('%') == std::string::npos || !(isDigitByte(out.back()) || !isWordByte(out.back())))
    return false;
  const std::string_view width = name.substr(index + 4);
  if (name[index + 3] == 'X' && !width.empty() && !isDigitByte(width[0]) && width != "PTR")
    return false;
  out += width == "8" || width == "16" || width == "32" ? "" : "ll";
  out += name[index + 3];
  return true;
}

/// Removes a `(char *)` or `const_cast<char *>` cast.
Tokens stripCast(Tokens tokens) {
  if (getKindAt(tokens, 0) == '(' && getKindAt(tokens, skipToken(tokens, 0) - 2) == '*')
    return stripParentheses(tokens.subspan(skipToken(tokens, 0)));
  if (getKindAt(tokens, 1) == '<' && tokens[0].text.ends_with("_cast"))
    return stripParentheses(tokens.subspan(skipToken(tokens, 1)));
  return tokens;
}

bool isConcatenation(Tokens tokens) {
  for (size_t index = 0; index < tokens.size(); index = skipToken(tokens, index)) {
    const char kind = tokens[index].kind;
    if (kind != token::string && kind != token::word &&
        (kind != '(' || getKindAt(tokens, index - 1) != token::word))
      return false;
  }
  return true;
}

/// Returns true if `file` may include `header` through includes that were not followed.
bool isHeaderReachable(std::string_view header, std::string_view file) {
  const std::string_view top = header.substr(0, header.find('/') + 1);
  return file.starts_with(top) || header.find("include/") != std::string_view::npos;
}

class Concatenator {
public:
  Concatenator(ExtractionState &state, const ExtractionContext &context, Concatenation &out)
      : state_(state), context_(context), out_(out) {}

  bool append(Tokens tokens) {
    const RecursionGuard recursion(state_.budget);
    tokens = stripCast(stripParentheses(tokens));
    if (recursion.isTooDeep() || !isConcatenation(tokens))
      return false;
    const ConditionalBranch base =
        tokens.empty() ? ConditionalBranch::Outside : tokens.front().branch;
    const size_t start = out_.text.size();
    for (size_t index = 0; index < tokens.size();) {
      if (tokens[index].branch > base && tokens[index].isAtCallSite) {
        index = appendConditional(tokens, index, base);
      } else if (tokens[index].kind == token::string) {
        appendLiteral(tokens[index++], out_.text);
      } else {
        const size_t end =
            getKindAt(tokens, index + 1) == '(' ? skipToken(tokens, index + 1) : index + 1;
        if (!appendName(sliceTokens(tokens, index, end)))
          return false;
        index = end;
      }
    }
    if (findTopLevel(tokens, token::string) < tokens.size())
      state_.translations.translateSuffix(out_.text, start);
    return true;
  }

  bool appendMacroValue(std::span<const Definition> definitions) {
    const Definition *chosen = nullptr;
    for (const Definition &definition : definitions) {
      if (definition.record->kind != DefinitionKind::ObjectMacro)
        continue;
      const std::string_view text = definition.getString(definition.record->text);
      if (chosen == nullptr)
        chosen = &definition;
      else if (text != chosen->getString(chosen->record->text) &&
               text.find('%') == std::string_view::npos)
        return false; // The value depends on the build; conversions differ only in width.
    }
    return chosen != nullptr &&
           tryAppend(state_.getSymbolCache().getMacro(*chosen).getBody(), &chosen->file);
  }

private:
  void appendLiteral(const Token &current, std::string &text) {
    if (current.isAtCallSite) {
      out_.callSiteStart = std::min(out_.callSiteStart, out_.text.size());
      out_.branch = current.branch;
    }
    if (const size_t nul = findNulEscape(current.text); nul != std::string_view::npos &&
                                                        out_.nulOffset == std::string::npos &&
                                                        &text == &out_.text) {
      std::string head;
      decodeLiteral(std::string(current.text.substr(0, nul)) + '"', head);
      out_.nulOffset = text.size() + head.size();
    }
    decodeLiteral(current.text, text);
    state_.literals.claim(current);
    out_.hasLiteral = true;
  }

  void addGap(Tokens source, std::string choices = {}) {
    out_.text += formatGap;
    out_.gaps.push_back({source, std::move(choices)});
  }

  /// Appends text under `#if` as a choice. If it has conversions, only the first branch is used, as
  /// for the values. Returns the index after the conditional tokens.
  size_t appendConditional(Tokens tokens, size_t start, ConditionalBranch base) {
    out_.isCertain = false;
    std::array<std::string, 2> branches;
    bool isPlain = true;
    size_t end = start;
    for (; end < tokens.size() && tokens[end].branch > base; ++end) {
      isPlain &= tokens[end].kind == token::string;
      if (isPlain)
        appendLiteral(tokens[end],
                      branches[tokens[end].branch == ConditionalBranch::First ? 0 : 1]);
    }
    const Tokens source = sliceTokens(tokens, start, end);
    if (isPlain && (branches[0] + branches[1]).find_first_of("%{") == std::string::npos) {
      addGap(source, branches[0] + marker::choiceOr + branches[1]);
      return end;
    }
    const auto later = llvm::find_if(
        source, [](const Token &current) { return current.branch == ConditionalBranch::Later; });
    if (const Tokens first = {source.begin(), later}; !first.empty() && !tryAppend(first, nullptr))
      addGap(first);
    return end;
  }

  /// Appends `tokens` if they yield text; otherwise restores the output and returns false.
  bool tryAppend(Tokens tokens, const SymbolFile *file) {
    state_.budget.charge(tokens.size());
    if (state_.allocateExpansion() == nullptr)
      return false;
    const size_t size = out_.text.size();
    const size_t gaps = out_.gaps.size();
    const bool hadLiteral = std::exchange(out_.hasLiteral, false);
    const LevelConstant *level = out_.level;
    const SymbolFile *outerFile = std::exchange(file_, file);
    const bool succeeded = append(tokens) && (out_.hasLiteral || out_.level != level);
    file_ = outerFile;
    if (!succeeded) {
      out_.text.resize(size);
      out_.gaps.truncate(gaps);
    }
    out_.hasLiteral = hadLiteral || (succeeded && out_.hasLiteral);
    return succeeded;
  }

  bool appendName(Tokens source) {
    const std::string_view text = source.front().text;
    if (state_.enclosingMacro != nullptr && state_.enclosingMacro->isParameter(text))
      return false;
    const LevelSet &prefixes = state_.getRules().formatPrefixes;
    if (const auto prefix = prefixes.find(text); prefix != prefixes.end()) {
      out_.level = &prefix->second;
    } else if ((text == "__func__" || text == "__FUNCTION__") && !state_.functionName.empty()) {
      out_.text += state_.functionName;
      out_.hasLiteral = true;
    } else if (!appendIntegerConversion(text, out_.text) && !appendMacro(source)) {
      addGap(source);
    }
    return true;
  }

  bool appendMacro(Tokens source) {
    const CallSyntax call(state_.getSymbolCache(), source, 0);
    if (call.hasParentheses && !call.symbol->rules.empty())
      if (const Rule *rule = resolveCallee(state_, call, CalleeUsage::AsValue, context_).rule;
          rule != nullptr && rule->dialect == Dialect::Plain && rule->plural == noArgument)
        return tryAppend(call.getArgument(rule->format == noArgument ? 0 : rule->format), file_);

    if (call.hasParentheses && !call.symbol->rules.empty() &&
        call.symbol->rules.front().rule->ignoresDefinition)
      return false; // The macro is a logging call.
    const LookupResult lookup = state_.findDefinitions(*call.symbol, file_);
    if (lookup.definitions.empty())
      return false;
    const Definition &first = lookup.definitions.front();
    out_.isCertain &= lookup.distance <= ScopeDistance::Included || call.symbol->files.size() == 1;
    if (call.hasParentheses) {
      if (first.record->kind != DefinitionKind::FunctionMacro)
        return false;
      const Tokens expansion =
          expandMacro(state_, first, call.argumentTokens, {}, !source.front().isAtCallSite);
      const size_t comma = findTopLevel(expansion, ',');
      // A macro that only adds values, or expands to nothing, leaves no gap in the text.
      const bool isEmpty =
          comma == 0 && lookup.definitions.size() == 1 && !source.front().isAtCallSite;
      const bool hasText = isEmpty || tryAppend(expansion.first(comma), &first.file);
      if (comma < expansion.size())
        splitAtCommas(expansion.subspan(comma + 1), out_.extraValues);
      return hasText;
    }
    // A prefix macro that several files define is unknown in a file that includes none of them.
    const bool isAmbiguous =
        lookup.distance > ScopeDistance::Included &&
        (call.symbol->files.size() > 1 ||
         !isHeaderReachable(first.file.path, state_.scope->getFile().path)) &&
        first.getString(first.record->text).find('%') == std::string_view::npos;
    return !isAmbiguous && appendMacroValue(lookup.definitions);
  }

  ExtractionState &state_;
  const ExtractionContext &context_;
  Concatenation &out_;
  const SymbolFile *file_ = context_.macroFile;
};

} // namespace

bool concatenate(ExtractionState &state, Tokens tokens, const ExtractionContext &context,
                 Concatenation &out) {
  const size_t claimedCount = state.literals.getCount();
  if (Concatenator(state, context, out).append(tokens) && out.hasLiteral)
    return true;
  state.literals.truncate(claimedCount);
  return false;
}

bool appendMacroString(ExtractionState &state, std::span<const Definition> definitions,
                       const ExtractionContext &context, Concatenation &out) {
  return Concatenator(state, context, out).appendMacroValue(definitions);
}

} // namespace tracelsp
