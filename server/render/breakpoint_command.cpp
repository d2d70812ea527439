#include "server/render/breakpoint_command.h"

#include "server/render/escaping.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <format>
#include <utility>

namespace tracelsp {
namespace {

/// Debuggers match a path by its suffix and have no portable escapes, so this returns the longest
/// suffix of `path` that needs no escape.
llvm::StringRef getSafePathSuffix(llvm::StringRef path) {
  while (path.find_first_of("\"'`\\") != llvm::StringRef::npos || escapeText(path) != path)
    path = path.split('/').second;
  return path;
}

std::string quoteDebuggerPath(llvm::StringRef path) {
  const bool isBareWord = !path.starts_with("-") && std::ranges::all_of(path, [](char byte) {
    return llvm::isAlnum(byte) || !llvm::isASCII(byte) || llvm::StringRef("-_./").contains(byte);
  });
  return isBareWord ? path.str() : '"' + path.str() + '"';
}

// Both debuggers give a line one location for each lexical block in each copy of its function, and
// an ignore count applies to all of them. To count passes, the commands below use the debugger's
// Python, and count only the first location in each copy of the function.
// `plan.condition` contains no quote or backslash.

std::string formatGdbCommand(llvm::StringRef path, const BreakpointPlan &plan) {
  const std::string linespec = std::format("{}:{}", quoteDebuggerPath(path), plan.line);
  // The breakpoint must be pending if its shared library is not loaded yet, as Python's always are.
  if (plan.passNumber == 1)
    return std::format("with breakpoint pending on -- break {}{}{}", linespec,
                       plan.condition.empty() ? "" : " if ", plan.condition);
  return std::format(
      "python type('Hit', (gdb.Breakpoint,), {{'stop': lambda _, entry={{}}, hits=[]: "
      "(f := gdb.selected_frame()).pc() == entry.setdefault(int(f.function().value().address), "
      "f.pc()) {}and (hits.append(0) or len(hits) >= {})}})('{}')",
      plan.condition.empty() ? ""
                             : std::format("and bool(gdb.parse_and_eval('{}')) ", plan.condition),
      plan.passNumber, linespec);
}

std::string formatLldbCommand(llvm::StringRef path, const BreakpointPlan &plan) {
  if (plan.passNumber == 1)
    return std::format("breakpoint set --file {} --line {}{}", quoteDebuggerPath(path), plan.line,
                       plan.condition.empty() ? "" : " --condition '" + plan.condition + "'");
  // lldb sometimes skips a Python callback just after a launch, so this uses its own ignore count.
  // The locations of a library that `dlopen` loads later all stay enabled.
  return std::format("script b = lldb.debugger.GetSelectedTarget().BreakpointCreateByLocation("
                     "lldb.SBFileSpec('{}', False), {}); _ = [l.SetEnabled(False) for l in b]; "
                     "_ = [l.SetEnabled(True) for l in {{l.GetAddress().function.addr.file_addr: l "
                     "for l in reversed(list(b))}}.values()]; {}b.SetIgnoreCount({})",
                     std::string_view(path), plan.line,
                     plan.condition.empty() ? ""
                                            : std::format("b.SetCondition('{}'); ", plan.condition),
                     plan.passNumber - 1);
}

} // namespace

Result<std::string> formatBreakpointCommand(Debugger debugger, const BreakpointPlan &plan) {
  const llvm::StringRef path = getSafePathSuffix(plan.path);
  if (path.empty())
    return makeError("the file name contains a quote, a backslash or a control character, which a "
                     "debugger command cannot represent");
  return debugger == Debugger::Gdb ? formatGdbCommand(path, plan) : formatLldbCommand(path, plan);
}

std::string_view getBreakpointNote(BreakpointCaveat caveat) {
  switch (caveat) {
  case BreakpointCaveat::None:
    return "It needs the same run of a -O0 -g build: in optimized code it may stop elsewhere.";
  case BreakpointCaveat::UnsureCount:
    return "It may stop at another hit: another statement may have printed some of these lines.";
  case BreakpointCaveat::UntestedBranch:
    return "It may stop earlier: the debugger may be unable to evaluate the condition on the "
           "statement's line.";
  case BreakpointCaveat::Loop:
    return "It stops before the loop that prints this line, or before an earlier run of that loop.";
  case BreakpointCaveat::UnknownFlow:
    return "It may stop at another hit: how often the statement's line runs is not known.";
  }
  std::unreachable();
}

} // namespace tracelsp
