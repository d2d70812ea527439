// `tracelsp resolve`: annotates each line of a log with the statement that printed it.
#include "index/log/log_filter.h"
#include "server/cli/command.h"
#include "server/cli/empty_result.h"
#include "server/cli/interrupt.h"
#include "server/cli/message_query.h"
#include "server/cli/output/resolve_csv.h"
#include "server/cli/output/resolve_summary.h"
#include "server/cli/parallel_resolver.h"
#include "server/render/empty_reasons.h"
#include "server/render/escaping.h"

#include <deque>
#include <unistd.h>

namespace tracelsp::cli {
namespace {

enum class ResolveOutput : uint8_t { Lines, Summary, Table };

struct ResolveSettings {
  std::vector<std::string> logPaths;
  ResolveOutput output = ResolveOutput::Lines;
  LineFormatOptions lineFormat;
  LogFilter filter;
  unsigned threadCount = 0;

  bool needsValues() const {
    return lineFormat.showsValues || output == ResolveOutput::Table ||
           (output == ResolveOutput::Lines && lineFormat.format == LogFormat::Json);
  }
};

/// Prints the selected lines of any number of logs, or their joint summary or table.
class ResolvePrinter {
public:
  ResolvePrinter(const ResolveSettings &settings, const IndexSet &indexes, StandardOutput &output)
      : settings_(settings), indexes_(indexes), output_(output),
        resolver_(indexes.getSnapshot(),
                  {.values = settings.needsValues(), .explain = settings.lineFormat.showsFeatures},
                  settings.threadCount),
        chunks_(resolver_.getChunkLimit()) {
    for (size_t index = 0; index < resolver_.getWorkerLimit(); ++index)
      workers_.emplace_back(settings.lineFormat, indexes, output);
  }

  Result<> printLog(File file, size_t logIndex) {
    const auto processChunk = [&](Resolver &resolver, const LogBatch &batch, size_t chunkIndex,
                                  unsigned workerIndex) {
      const LogFilter &filter = settings_.filter;
      const bool keepsAllLines = filter.isEmpty();
      bool isKept = keepsAllLines || isPreviousLineKept(filter, resolver, batch.lines, batch.first);
      resolver.resolve(batch.lines, batch.first, batch.count,
                       [&](size_t index, const ResolvedLine &line) {
                         isKept = keepsAllLines || filter.acceptsLine(line, isKept);
                         if (isKept)
                           addLine({logIndex, batch.firstLineNumber + index}, batch.lines[index],
                                   line, workers_[workerIndex], chunks_[chunkIndex]);
                       });
    };
    return resolver_.resolveLog(std::move(file), processChunk, [&](size_t chunkIndex) {
      ChunkOutput &chunk = chunks_[chunkIndex];
      (output_ << chunk.text).flush();
      for (const auto &[position, line] : chunk.tableLines)
        table_.addLine(position, line);
      chunk.text.clear();
      chunk.tableLines.clear();
      return output_.isWritable();
    });
  }

  ExitStatus finish() {
    LogSummary summary;
    bool hasResult = false;
    for (const WorkerState &worker : workers_) {
      summary.merge(worker.summary);
      hasResult |= worker.hasResult;
    }
    if (settings_.output == ResolveOutput::Summary)
      printLogSummary(summary, settings_.logPaths, settings_.lineFormat.format,
                      workers_.front().formatter, output_);
    else if (settings_.output == ResolveOutput::Table)
      printValueTable(table_, settings_.logPaths, indexes_, output_);
    return hasResult ? ExitStatus::Found : ExitStatus::NotFound;
  }

private:
  // Both are aligned to a cache line, because a thread writes to its element for every log line.
  struct alignas(64) WorkerState {
    WorkerState(LineFormatOptions options, const IndexSet &indexes, const StandardOutput &output)
        : formatter(options, indexes, output) {}

    LineFormatter formatter;
    LogSummary summary;
    bool hasResult = false;
  };
  struct alignas(64) ChunkOutput {
    std::string text;
    std::vector<std::pair<LogPosition, ResolvedLine>> tableLines;
  };

  void addLine(LogPosition position, std::string_view text, const ResolvedLine &line,
               WorkerState &worker, ChunkOutput &chunk) const {
    worker.hasResult |= line.status != Status::None || !settings_.filter.statuses.empty();
    if (settings_.output == ResolveOutput::Summary) {
      std::string storage;
      worker.summary.addLine(
          position, line.status == Status::None ? getPlainLogText(text, storage) : "", line);
    } else if (settings_.output == ResolveOutput::Table) {
      ResolvedLine &selected = chunk.tableLines.emplace_back(position, line).second;
      if (line.matches.size() > 1)
        std::erase_if(selected.matches, [&](const Match &match) {
          return !settings_.filter.selectsMatch(line, match);
        });
    } else {
      const std::string_view logPath = settings_.logPaths[position.logIndex];
      worker.formatter.appendLine(
          chunk.text, {settings_.logPaths.size() > 1 ? logPath : "", position.lineNumber, text},
          line);
    }
  }

  const ResolveSettings &settings_;
  const IndexSet &indexes_;
  StandardOutput &output_;
  ParallelResolver resolver_;
  std::deque<WorkerState> workers_;
  std::vector<ChunkOutput> chunks_;
  ValueTable table_;
};

Result<ResolveSettings> readResolveSettings(const ParsedArguments &arguments,
                                            std::span<const RootDirectory> roots) {
  const Result<LineFormatOptions> lineFormat = readLineFormatOptions(arguments);
  if (!lineFormat)
    return std::unexpected(lineFormat.error());
  const bool isTable = arguments.format == "csv";
  if (isTable && arguments.hasOption("--summary"))
    return makeError("--summary has no csv format; use --format json");
  return readLogFilter(arguments, roots).transform([&](LogFilter filter) {
    return ResolveSettings{.logPaths = arguments.operands.empty() ? std::vector<std::string>{"-"}
                                                                  : arguments.operands,
                           .output = isTable                            ? ResolveOutput::Table
                                     : arguments.hasOption("--summary") ? ResolveOutput::Summary
                                                                        : ResolveOutput::Lines,
                           .lineFormat = *lineFormat,
                           .filter = std::move(filter),
                           .threadCount = arguments.threadCount};
  });
}

Result<ExitStatus> runResolve(const ParsedArguments &arguments, StandardOutput &output) {
  const Result<std::vector<RootDirectory>> roots = findRootDirectories(arguments);
  if (!roots)
    return std::unexpected(roots.error());
  const Result<ResolveSettings> settings = readResolveSettings(arguments, *roots);
  if (!settings)
    return std::unexpected(settings.error());
  if (arguments.operands.empty() && ::isatty(STDIN_FILENO) != 0)
    printWarning("paste log lines, then press Ctrl-D");

  // Created once a log is open, so that a mistyped path is reported without indexing.
  std::optional<IndexSet> indexes;
  std::optional<ResolvePrinter> printer;
  bool hasFailed = false;
  for (size_t index = 0;
       index < settings->logPaths.size() && output.isWritable() && !isInterrupted(); ++index) {
    const Result<> result = openLogOperand(settings->logPaths[index]).and_then([&](File file) {
      if (!printer) {
        printer.emplace(*settings, indexes.emplace(*roots, arguments), output);
        if (settings->output != ResolveOutput::Lines)
          deferInterrupt();
      }
      return printer->printLog(std::move(file), index);
    });
    if (!result)
      printWarning(result.error().toString());
    hasFailed |= !result;
  }
  const ExitStatus status = printer ? printer->finish() : ExitStatus::Failed;
  output.flush();
  if (status == ExitStatus::NotFound) {
    for (const std::string &reason :
         formatUnknownLocations(indexes->getSnapshot(), settings->filter.onlyLocations))
      printWarning(reason);
    explainEmptyResult(*indexes, settings->filter.messageFilter.value_or(Filter()));
  }
  raiseDeferredInterrupt();
  return hasFailed ? ExitStatus::Failed : status;
}

} // namespace

Subcommand makeResolveCommand() {
  std::vector<OptionSpec> options = {
      {"--values", "", "show what each expression printed, and the statements that passed it on"},
      {"--summary", "", "list the statements by their number of hits"},
      {"--context", "N",
       "show each statement with N source lines on each side, its conditions and its switch", "-C"},
      {"--explain", "", "show each feature's share of a match's score"},
      {"--status", "STATUS,...",
       "only exact, ambiguous, continuation, approximate, location or none"},
      {"--only", "WHERE", "only from this directory, file or FILE:LINE"},
      {"--hide", "WHERE", "not from this directory, file or FILE:LINE"}};
  options.append_range(getFilterOptions());
  return {.name = "resolve",
          .operands = "[LOG...]",
          .summary = "name the statement that printed each line of a log",
          .syntax = {.options = std::move(options), .formats = {"text", "json", "quickfix", "csv"}},
          .examples = "  ./server 2>&1 | tracelsp resolve\n"
                      "  tracelsp resolve --values --level warning+ crash.log\n"
                      "  tracelsp resolve --summary server.log.2.gz server.log.1 server.log\n"
                      "  tracelsp resolve --only cache.c:88 --format csv run.log\n"
                      "  vim -q <(tracelsp resolve --format quickfix run.log)\n",
          .run = runResolve};
}

} // namespace tracelsp::cli
