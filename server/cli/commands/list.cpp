// `tracelsp list`: prints the messages of files, directories or a function, in source order.
#include "server/cli/empty_result.h"
#include "server/cli/output/print_messages.h"
#include "server/cli/parallel_resolver.h"

namespace tracelsp::cli {
namespace {

Result<LogSummary> summarizeLogs(std::span<File> logs, const Snapshot &snapshot,
                                 unsigned threadCount) {
  ParallelResolver resolver(snapshot, {.values = false}, threadCount);
  std::vector<LogSummary> summaries(resolver.getWorkerLimit());
  const auto addChunk = [&](Resolver &chunkResolver, const LogBatch &chunk, size_t /*chunkIndex*/,
                            unsigned workerIndex) {
    chunkResolver.resolve(chunk.lines, chunk.first, chunk.count,
                          [&](size_t /*index*/, const ResolvedLine &line) {
                            summaries[workerIndex].addLine({}, "", line);
                          });
  };
  for (File &log : logs)
    if (const Result<> result = resolver.resolveLog(std::move(log), addChunk,
                                                    [](size_t /*chunkIndex*/) { return true; });
        !result)
      return std::unexpected(result.error());
  LogSummary total;
  for (const LogSummary &summary : summaries)
    total.merge(summary);
  if (total.getStatements().empty())
    printWarning("no line of the log matches a statement; check --root");
  return total;
}

Result<ExitStatus> runList(const ParsedArguments &arguments, StandardOutput &output) {
  Result<MessageQuery> query = readMessageQuery(arguments, arguments.operands);
  if (!query)
    return std::unexpected(query.error());
  if (arguments.hasOption("--log") && arguments.format == "opengrok")
    return makeError("--log has no opengrok format; use --format text or json");
  Result<std::vector<File>> logs = openLogOperands(arguments.getValues("--log"));
  if (!logs)
    return std::unexpected(logs.error());
  const IndexSet indexes(query->roots, arguments);
  const std::vector<Message> messages = listMessages(indexes.getSnapshot(), query->filter);
  explainEmptyPaths(indexes, !messages.empty());
  if (messages.empty())
    explainEmptyResult(indexes, query->filter);
  if (logs->empty())
    return printMessages(messages, indexes, arguments.format, output);
  return summarizeLogs(*logs, indexes.getSnapshot(), arguments.threadCount)
      .transform([&](const LogSummary &summary) {
        return printMessages(messages, indexes, arguments.format, output, &summary);
      });
}

} // namespace

Subcommand makeListCommand() {
  return {.name = "list",
          .operands = "[PATH...]",
          .summary = "list messages in source order",
          .syntax = makeMessageSyntax(
              {{"--log", "FILE", "show how often each message printed in this log"}}, 0),
          .examples = "  tracelsp list --function Cache::evict\n"
                      "  tracelsp list --level error,fatal drivers/usb\n"
                      "  tracelsp list --log run.log src/cache.c\n"
                      "  tracelsp list --category licm --format json\n",
          .run = runList};
}

} // namespace tracelsp::cli
