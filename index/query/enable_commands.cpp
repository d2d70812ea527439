#include "index/query/enable_commands.h"

#include "index/support/string_search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace tracelsp {
namespace {

/// An enable term with its location expanded and its words quoted.
struct CommandTerm {
  EnableKind kind = EnableKind::Condition;
  std::string text;
  std::string_view option;
  MergePolicy merge;
};

/// Replaces a category that needs quoting while a flag is split into words.
constexpr char categoryMarker = '\x01';

bool isCommandLineFlag(EnableKind kind) {
  return kind == EnableKind::CompilerFlag || kind == EnableKind::ProgramFlag;
}

/// Returns true if `text` is valid UTF-8 without control or formatting characters.
bool isPrintableText(llvm::StringRef text) {
  return llvm::sys::unicode::columnWidthUTF8(text) >= 0;
}

std::string quoteShellWord(llvm::StringRef word, llvm::StringRef category) {
  if (isPlainShellWord(word))
    return word.str();
  const std::string expanded = llvm::join(llvm::split(word, categoryMarker), category);
  return "'" + llvm::join(llvm::split(expanded, '\''), "'\\''") + "'";
}

/// Returns the terms of `message`, or no terms if source text in one of them cannot be quoted.
std::vector<CommandTerm> getCommandTerms(const Message &message) {
  const llvm::StringRef category = message.getCategory();
  std::vector<CommandTerm> terms;
  for (const EnableTerm &term : message.getEnableTerms()) {
    const std::string text = message.expandLocation(term.text);
    const auto needsQuoting = [&](std::string_view part) {
      return !part.empty() && !isPlainShellWord(part) && text.contains(part);
    };
    const bool hasUnsafeCategory = needsQuoting(category);
    const bool hasUnsafeFileName =
        needsQuoting(message.getPath()) || needsQuoting(getFileName(message.getPath()));
    // The name of an environment variable comes from the source, and `NAME=1` cannot be quoted.
    const bool isUnsafeSetting =
        term.kind == EnableKind::Setting &&
        (hasUnsafeCategory || text.find_first_of("$`'\"\\;&|<>(){}*?!#~") != std::string::npos);
    if (!isPrintableText(text) || hasUnsafeFileName || isUnsafeSetting)
      return {};
    if (!isCommandLineFlag(term.kind)) {
      terms.push_back({term.kind, text, term.option, term.merge});
      continue;
    }
    const std::string marked = hasUnsafeCategory ? llvm::join(llvm::split(text, category),
                                                              llvm::StringRef(&categoryMarker, 1))
                                                 : text;
    const size_t firstFlag = terms.size();
    for (const llvm::StringRef word : llvm::split(marked, ' ')) {
      if (word.starts_with("-") || terms.size() == firstFlag)
        terms.push_back({term.kind, quoteShellWord(word, category)});
      else if (!word.empty())
        terms.back().text += ' ' + quoteShellWord(word, category);
    }
    if (terms.back().text == text) {
      terms.back().option = term.option;
      terms.back().merge = term.merge;
    }
  }
  return terms;
}

/// Combines `added` into `existing`; both set the same option.
void mergeValues(CommandTerm &existing, const CommandTerm &added) {
  if (added.merge.rank > existing.merge.rank)
    existing = added;
  if (added.merge.rank < existing.merge.rank || added.text == existing.text)
    return;
  const llvm::StringRef existingValue = llvm::StringRef(existing.text).substr(added.option.size());
  const llvm::StringRef addedValue = llvm::StringRef(added.text).substr(added.option.size());
  uint64_t existingBits = 0;
  uint64_t addedBits = 0;
  if (added.merge.kind == MergeKind::List) {
    if (!llvm::is_contained(llvm::split(existingValue, added.merge.separator), addedValue))
      existing.text.append(1, added.merge.separator).append(addedValue);
  } else if (added.merge.kind == MergeKind::BitMask &&
             !existingValue.getAsInteger(0, existingBits) &&
             !addedValue.getAsInteger(0, addedBits)) {
    existing.text = std::string(added.option) + "0x" +
                    llvm::utohexstr(existingBits | addedBits, /*LowerCase=*/true);
  }
}

/// Returns the text of `term`, with a merged list quoted if the shell would split it.
std::string formatCommandTerm(const CommandTerm &term) {
  if (term.merge.kind != MergeKind::List || !term.text.starts_with(term.option))
    return term.text;
  return std::string(term.option) +
         quoteShellWord(llvm::StringRef(term.text).substr(term.option.size()), {});
}

void addCommandTerm(std::vector<CommandTerm> &terms, const CommandTerm &added) {
  const auto existing = std::ranges::find_if(terms, [&](const CommandTerm &term) {
    return added.option.empty() ? term.text == added.text : term.option == added.option;
  });
  if (existing == terms.end())
    terms.push_back(added);
  else if (!added.option.empty())
    mergeValues(*existing, added);
}

} // namespace

bool isPlainShellWord(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char byte) {
    return llvm::isAlnum(byte) || !llvm::isASCII(byte) ||
           std::string_view("-_=+,./:@%").contains(byte);
  });
}

EnableCommands getEnableCommands(std::span<const Message> messages) {
  EnableCommands commands;
  std::vector<CommandTerm> merged;
  for (const Message &message : messages) {
    const std::vector<CommandTerm> terms = getCommandTerms(message);
    if (llvm::any_of(terms,
                     [](const CommandTerm &term) { return term.kind != EnableKind::Condition; }))
      ++commands.messageCount;
    for (const CommandTerm &term : terms)
      addCommandTerm(merged, term);
  }
  for (const EnableKind kind : {EnableKind::CompilerFlag, EnableKind::ProgramFlag}) {
    std::string line;
    for (const CommandTerm &term : merged)
      if (term.kind == kind)
        line.append(line.empty() ? "" : " ").append(formatCommandTerm(term));
    if (!line.empty())
      commands.lines.push_back(std::move(line));
  }
  for (const CommandTerm &term : merged)
    if (!isCommandLineFlag(term.kind))
      (term.kind == EnableKind::Condition ? commands.conditions : commands.lines)
          .push_back(formatCommandTerm(term));
  return commands;
}

} // namespace tracelsp
