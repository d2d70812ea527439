#include "server/cli/argument_parser.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <ranges>

namespace tracelsp::cli {
namespace {

/// Above the core count of any machine, and below its thread limit.
constexpr unsigned maxThreadCount = 1024;

const OptionSpec *findOption(std::string_view name, const CommandSyntax &syntax) {
  for (const auto options : {std::span<const OptionSpec>(syntax.options), getCommonOptions()})
    for (const OptionSpec &option : options)
      if (option.name == name || option.shortName == name)
        return &option;
  return nullptr;
}

/// Returns true if `arg` starts like the search term `-level:debug`, as no option does.
bool isNegatedTerm(llvm::StringRef arg) {
  return arg.consume_front("-") && arg.drop_while(llvm::isLower).starts_with(":");
}

/// Splits `--limit=5` or `-j4` into the name and the value.
std::pair<std::string_view, std::optional<std::string_view>> splitOption(std::string_view arg) {
  const bool isLong = arg.starts_with("--");
  const size_t end = isLong ? arg.find('=') : 2;
  if (end >= arg.size())
    return {arg, std::nullopt};
  return {arg.substr(0, end), arg.substr(isLong ? end + 1 : end)};
}

Result<> readCommonOptions(ParsedArguments &arguments, const CommandSyntax &syntax) {
  if (arguments.hasOption("--format"))
    arguments.format = arguments.getValue("--format");
  if (!std::ranges::contains(syntax.formats, arguments.format))
    return makeError(std::format("unknown format '{}'; use one of: {}", arguments.format,
                                 llvm::join(syntax.formats, ", ")));
  return arguments.getNumber("--jobs", 0).transform([&](unsigned count) {
    arguments.threadCount = std::min(count, maxThreadCount);
  });
}

} // namespace

std::span<const OptionSpec> getCommonOptions() {
  static constexpr auto options = std::to_array<OptionSpec>({
      {"--root", "DIR", "the tree, or one of several (default: the enclosing repository)"},
      {"--format", "FORMAT", "how to print the results"},
      {"--no-cache", "", "neither read nor write the cache"},
      {"--jobs", "N", "use N threads (default: one for each core)", "-j"},
      {"--help", "", "show this help", "-h"},
  });
  return options;
}

std::string ParsedArguments::getValue(std::string_view name) const {
  return hasOption(name) ? std::prev(options.upper_bound(name))->second : std::string();
}

std::vector<std::string> ParsedArguments::getValues(std::string_view name) const {
  const auto [first, end] = options.equal_range(name);
  return {std::from_range, std::views::values(std::ranges::subrange(first, end))};
}

Result<unsigned> ParsedArguments::getNumber(std::string_view name, unsigned defaultValue) const {
  unsigned number = defaultValue;
  if (hasOption(name) && !llvm::to_integer(getValue(name), number, 10))
    return makeError(
        std::format("{} takes a non-negative integer, not '{}'", name, getValue(name)));
  return number;
}

Result<ParsedArguments> parseArguments(std::span<const std::string_view> args,
                                       const CommandSyntax &syntax) {
  ParsedArguments arguments;
  for (auto arg = args.begin(); arg != args.end(); ++arg) {
    if (*arg == "--") {
      arguments.operands.insert(arguments.operands.end(), arg + 1, args.end());
      break;
    }
    if (arg->size() < 2 || arg->front() != '-' || isNegatedTerm(*arg)) {
      arguments.operands.emplace_back(*arg);
      continue;
    }
    auto [name, value] = splitOption(*arg);
    const OptionSpec *option = findOption(name, syntax);
    if (option == nullptr || (value && option->valueName.empty()))
      return makeError(std::format(
          "unknown option '{}' (put -- before an operand that starts with a dash)", *arg));
    if (!value && !option->valueName.empty()) {
      if (arg + 1 == args.end())
        return makeError(std::format("{0} needs a value: {0} {1}", name, option->valueName));
      value = *++arg;
    }
    arguments.options.emplace(option->name, value.value_or(""));
  }
  return readCommonOptions(arguments, syntax).transform([&] { return std::move(arguments); });
}

} // namespace tracelsp::cli
