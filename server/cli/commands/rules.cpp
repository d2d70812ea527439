// `tracelsp rules`: explains why a call is or is not recognized as a message.
#include "index/query/rule_uses.h"
#include "protocol/json_writer.h"
#include "server/cli/command.h"
#include "server/cli/loaded_index.h"
#include "server/render/escaping.h"
#include "server/render/message_text.h"

namespace tracelsp::cli {
namespace {

std::string formatRuleLocation(const Message &message, const RootDirectory &root) {
  return escapeText(root.getDisplayPath(message.getPath())) + ":" +
         std::to_string(message.getLine());
}

void printRuleText(const RuleUse &use, const RootDirectory &root, bool withExample,
                   StandardOutput &output) {
  std::string row;
  output.appendColored(row, TerminalColor::Function, escapeText(use.rule.name));
  row +=
      ": " + formatCount(use.messageCount, "message") + "; " + escapeText(use.rule.origin) + "; ";
  output.appendColored(row, TerminalColor::Dim, escapeText(use.rule.description));
  output << row << '\n';
  if (withExample && use.firstMessage)
    output << "  " << formatRuleLocation(*use.firstMessage, root) << ": "
           << formatMessageLabel(*use.firstMessage) << '\n';
}

void printRuleJson(const RuleUse &use, StandardOutput &output) {
  std::string line;
  JsonWriter json(line);
  json.writeObject([&] {
    json.writeKey("name").writeString(use.rule.name);
    json.writeKey("origin").writeString(use.rule.origin);
    json.writeKey("description").writeString(use.rule.description);
    json.writeKey("messages").writeNumber(use.messageCount);
  });
  output << line << '\n';
}

void explainMissingRule(const std::string &name, const RootDirectory &root) {
  std::string rule;
  JsonWriter json(rule);
  json.writeObject([&] {
    json.writeKey("names").writeArray([&] { json.writeString(name); });
    json.writeKey("format").writeNumber(1);
    json.writeKey("level").writeString("debug");
  });
  printWarning("if '" + name + "' logs, add a rule to " + root.getDisplayPath(configFileName) +
               R"(, such as {"rules":[)" + rule + "]}");
}

Result<ExitStatus> runRules(const ParsedArguments &arguments, StandardOutput &output) {
  const Result<std::vector<RootDirectory>> roots = findRootDirectories(arguments);
  if (!roots)
    return std::unexpected(roots.error());
  if (roots->size() > 1)
    return makeError("rules takes one --root, because each root has its own rules");
  const RootDirectory &root = roots->front();
  const std::string name = arguments.operands.empty() ? "" : arguments.operands.front();
  const LoadedIndex &index = loadIndex(root, arguments);
  std::optional<RuleUse> unmatchedUse;
  bool found = false;
  for (const RuleUse &use : collectRuleUses(index.snapshot, *index.config.rules, name)) {
    found = found || !use.rule.origin.empty();
    if (use.rule.origin.empty())
      unmatchedUse = use;
    else if (arguments.format == "json")
      printRuleJson(use, output);
    else
      printRuleText(use, root, !name.empty(), output);
  }
  output.flush();
  if (!found)
    printWarning("no rule names '" + name +
                 "', and no call of it was followed to something that prints");
  if (unmatchedUse && unmatchedUse->firstMessage)
    printWarning("calls of '" + name + "' that no rule matches have " +
                 formatCount(unmatchedUse->messageCount, "literal") +
                 " at level text, the first at " +
                 formatRuleLocation(*unmatchedUse->firstMessage, root));
  if (!found)
    explainMissingRule(name, root);
  return found ? ExitStatus::Found : ExitStatus::NotFound;
}

} // namespace

Subcommand makeRulesCommand() {
  return {.name = "rules",
          .operands = "[NAME]",
          .summary = "show the rules in force, where each came from and what it found",
          .syntax = {.maxOperands = 1},
          .examples = "  tracelsp rules dprintk\n"
                      "  tracelsp rules | head\n",
          .run = runRules};
}

} // namespace tracelsp::cli
