// `tracelsp diff`: compares the logs of two runs by statement.
#include "index/support/parallel_for.h"
#include "server/cli/command.h"
#include "server/cli/empty_result.h"
#include "server/cli/output/print_log_diff.h"
#include "server/cli/parallel_resolver.h"

#include <array>
#include <format>

namespace tracelsp::cli {
namespace {

constexpr unsigned defaultDiffContext = 3;

Result<> recordRun(File log, const Snapshot &snapshot, unsigned threadCount, RunTrace &trace) {
  // Both are aligned to a cache line, because a thread writes to its element for every log line.
  struct alignas(64) ChunkTrace {
    RunTrace trace;
  };
  struct alignas(64) WorkerHasher {
    StableValueHasher hasher;
  };
  ParallelResolver resolver(snapshot, {}, threadCount);
  std::vector<ChunkTrace> chunks(resolver.getChunkLimit());
  std::vector<WorkerHasher> workers(resolver.getWorkerLimit());
  const auto recordChunk = [&](Resolver &chunkResolver, const LogBatch &chunk, size_t chunkIndex,
                               unsigned workerIndex) {
    chunkResolver.resolve(
        chunk.lines, chunk.first, chunk.count, [&](size_t index, const ResolvedLine &line) {
          chunks[chunkIndex].trace.addLine(chunk.firstLineNumber + index, chunk.lines[index], line,
                                           workers[workerIndex].hasher);
        });
  };
  return resolver.resolveLog(std::move(log), recordChunk, [&](size_t chunkIndex) {
    trace.takeLines(chunks[chunkIndex].trace);
    return true;
  });
}

Result<ExitStatus> runDiff(const ParsedArguments &arguments, StandardOutput &output) {
  const Result<unsigned> contextLineCount = arguments.getNumber("--context", defaultDiffContext);
  if (!contextLineCount)
    return std::unexpected(contextLineCount.error());
  const Result<std::vector<RootDirectory>> roots = findRootDirectories(arguments);
  if (!roots)
    return std::unexpected(roots.error());
  if (arguments.operands[0] == "-" && arguments.operands[1] == "-")
    return makeError("only one of the logs can be standard input");
  Result<std::vector<File>> logs = openLogOperands(arguments.operands);
  if (!logs)
    return std::unexpected(logs.error());

  const IndexSet indexes(*roots, arguments);
  ComparedRuns runs = {{{arguments.operands[0]}, {arguments.operands[1]}}};
  // Reading a log and merging its chunks are serial, so the two logs run side by side.
  const unsigned threadCountPerLog = (getWorkerCount(arguments.threadCount) + 1) / 2;
  std::array<Result<>, 2> results;
  parallelFor(runs.size(), arguments.threadCount, [&](size_t side, unsigned /*workerIndex*/) {
    results[side] = recordRun(std::move((*logs)[side]), indexes.getSnapshot(), threadCountPerLog,
                              runs[side].trace);
  });
  for (const Result<> &result : results)
    if (!result)
      return std::unexpected(result.error());
  const RunTrace &first = runs[0].trace;
  const RunTrace &second = runs[1].trace;
  const size_t uncomparedCount = first.getUncomparedLineCount() + second.getUncomparedLineCount();
  if (first.getHits().empty() && second.getHits().empty() && uncomparedCount > 0) {
    explainEmptyResult(indexes);
    return makeError("no line of either log matches a statement; check --root");
  }

  const LogDiff diff = compareRuns(first, second);
  StatementFormatter formatter(indexes, output, *contextLineCount);
  if (arguments.format == "json")
    printDiffAsJson(diff, runs, indexes.makeJsonExtensions(), formatter, output);
  else
    printDiffAsText(diff, runs, formatter, output);
  output.flush();
  if (uncomparedCount > 0)
    printWarning(
        std::format("unsure or unresolved lines were not compared: {} of {} in {}, {} of {} in {}",
                    first.getUncomparedLineCount(), first.getLineCount(), runs[0].logPath,
                    second.getUncomparedLineCount(), second.getLineCount(), runs[1].logPath));
  // As in diff(1), the status is 0 for no difference and 1 for any.
  return diff.divergence || !diff.changes.empty() ? ExitStatus::NotFound : ExitStatus::Found;
}

} // namespace

Subcommand makeDiffCommand() {
  return {.name = "diff",
          .operands = "FIRST.log SECOND.log",
          .summary = "compare two runs by statement, and show where they first diverge",
          .syntax = {.options = {{"--context", "N",
                                  "show N source lines on each side of the divergence (default: 3)",
                                  "-C"}},
                     .minOperands = 2,
                     .maxOperands = 2},
          .examples = "  tracelsp diff good.log bad.log\n"
                      "  ./server 2>&1 | tracelsp diff yesterday.log.gz -\n",
          .run = runDiff};
}

} // namespace tracelsp::cli
