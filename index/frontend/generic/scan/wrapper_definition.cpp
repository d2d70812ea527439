#include "index/frontend/generic/scan/wrapper_definition.h"

#include "index/frontend/generic/exported_names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <functional>

namespace tracelsp::generic {
namespace {

constexpr size_t maxWrapperBytes = 2048;

/// Returns true if `range` has one of `names` as a variable or as a field of a format.
bool mentionsAny(const TokenList &tokens, TokenRange range,
                 std::span<const std::string_view> names) {
  for (uint32_t index = range.begin; index < range.end; ++index)
    for (const std::string_view name : names)
      if (tokens.getKind(index) == token::string
              ? tokens.getText(index).contains(std::string("{").append(name).append("}"))
              : tokens.isWord(index, name) && tokens.getKind(index - 1) != '.')
        return true;
  return false;
}

bool hasOwnText(const TokenList &tokens, TokenRange range) {
  for (uint32_t index = range.begin; index < range.end; ++index)
    if ((tokens.getKind(index) == token::string || tokens.getKind(index) == token::templateText) &&
        isNaturalLanguage(tokens.getText(index)))
      return true;
  return false;
}

bool hasWordOutsideFields(std::string_view format) {
  bool isInField = false;
  unsigned letterCount = 0;
  for (const char byte : format) {
    isInField = byte == '{' || (isInField && byte != '}');
    letterCount = llvm::isAlpha(byte) && !isInField ? letterCount + 1 : 0;
    if (letterCount == 2)
      return true;
  }
  return false;
}

bool isOutputCall(const ParsedFile &file, const FoundRoot &root) {
  const Node &node = file.storage.nodes[root.node];
  const std::string_view callee = node.text.in(file.storage.strings);
  return node.kind == NodeKind::Call && root.usage != RootUsage::Thrown &&
         !file.tokens.isWord(root.range.begin, "new") &&
         (file.callees.findRuleKinds(callee).isOutput || file.callees.hasOutputName(callee));
}

/// Returns true if the only output call of `roots` has a format without a word, such as `%s: %s`,
/// and a value that is one of `parameters`. Its words are then the caller's.
bool relaysParameter(const ParsedFile &file, std::span<const FoundRoot> roots,
                     std::span<const std::string_view> parameters) {
  const auto isOutput = [&](const FoundRoot &root) { return isOutputCall(file, root); };
  const auto call = std::ranges::find_if(roots, isOutput);
  if (call == roots.end() || std::ranges::any_of(call + 1, roots.end(), isOutput))
    return false;
  uint32_t format = call->range.end;
  for (uint32_t index = call->range.begin; index < call->range.end; ++index) {
    const char kind = file.tokens.getKind(index);
    if ((kind == token::string || kind == token::templateText) &&
        hasWordOutsideFields(file.tokens.getText(index)))
      return false;
    if (token::startsString(kind))
      format = std::min(format, index);
  }
  return mentionsAny(file.tokens, {format, call->range.end}, parameters);
}

} // namespace

bool addWrapperDefinition(const ParsedFile &file, const Scope &function,
                          const ParameterList &parameters, DefinitionTableBuilder &definitions) {
  const TokenList &tokens = file.tokens;
  const uint32_t bodyStart = tokens.getNext(function.parameters);
  const auto first = std::ranges::partition_point(
      file.roots, [&](const FoundRoot &root) { return root.range.begin < bodyStart; });
  const std::span roots(first, std::find_if(first, file.roots.end(), [&](const FoundRoot &root) {
                          return root.range.begin >= function.range.end;
                        }));
  if (roots.empty())
    return false;

  llvm::SmallVector<std::string_view, 8> textVariables;
  for (const Parameter &parameter : parameters)
    textVariables.push_back(parameter.name);
  if (!relaysParameter(file, roots, textVariables)) {
    textVariables.clear();
    for (const Parameter &parameter :
         llvm::make_filter_range(parameters, std::mem_fn(&Parameter::mayBeText)))
      textVariables.push_back(parameter.name);
  }
  if (textVariables.empty())
    return false;

  std::string text;
  for (const Parameter &parameter : parameters)
    text.append(parameter.isVariadic ? "*" : "").append(parameter.name).append(",");
  std::string name(tokens.getText(function.name));
  bool printsText = false;
  for (const FoundRoot &root : roots) {
    // A function that logs its argument in a sentence of its own is the origin of that line.
    if (!mentionsAny(tokens, root.range, textVariables) ||
        (hasOwnText(tokens, root.range) && !file.callees.hasOutputName(name)))
      continue;
    if (root.usage == RootUsage::Assigned) {
      textVariables.push_back(tokens.getText(root.target));
      text.append("\n").append(textVariables.back()).append(" = ");
    } else if (isOutputCall(file, root)) {
      printsText = true;
      text += '\n';
    } else {
      continue;
    }
    text.append(tokens.getText(root.range)).append(";");
  }
  if (!printsText || text.size() > maxWrapperBytes)
    return false;
  name += function.kind == ScopeKind::MacroRule ? "!" : "";
  definitions.addDefinition({.kind = DefinitionKind::Function,
                             .name = getExportedName(file.syntax.language, name),
                             .text = text,
                             .isExported = true});
  return true;
}

} // namespace tracelsp::generic
