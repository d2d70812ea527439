// Microbenchmarks of the index's hot paths on generated sources, for profiling without a disk.
#include "index/indexer/incremental_update.h"
#include "index/query/search.h"
#include "index/resolve/resolver.h"
#include "index/rules/config.h"

#include <benchmark/benchmark.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>
#include <random>

namespace tracelsp {
namespace {

constexpr unsigned fileCount = 500;
constexpr unsigned functionsPerFile = 40;

/// Sources in two styles, and a log that they could have printed.
struct Project {
  std::map<std::string, std::string> files;
  std::vector<std::string> phrases;
  std::vector<std::string> log;
  Config config = parseConfig("");
};

/// As in real messages, a few words are common and most are rare.
std::string generatePhrase(std::mt19937 &random) {
  std::string phrase;
  for (int word = 0; word < 4; ++word) {
    phrase += word == 0 ? "re" : " re";
    for (auto rank = random() % (2U << random() % 13); rank > 0; rank /= 20)
      phrase += {static_cast<char>('b' + rank % 20), 'o'};
  }
  return phrase;
}

Project generateProject() {
  constexpr const char *function = R"(
/* Moves the finished requests of one queue to the free list. */
static int drain{0}(struct queue *queue, int limit) {{
  for (struct request *request = queue->head; request && limit > 0; request = request->next)
    limit -= release(&queue->pool[request->slot], request->size, (flags & DIRTY) != 0);
  {1};
  return limit < 0 ? -EINVAL : 0;
}
)";
  std::mt19937 random(1);
  Project project;
  for (unsigned file = 0; file < fileCount; ++file) {
    std::string &text = project.files[llvm::formatv("src/file{0}.cpp", file)];
    text = "#define DEBUG_TYPE \"queue\"\n"
           "#define note(format, ...) fprintf(stderr, \"note: \" format, __VA_ARGS__)\n";
    for (unsigned number = 0; number < functionsPerFile; ++number) {
      const std::string &phrase = project.phrases.emplace_back(generatePhrase(random));
      const bool chain = number % 2 == 0;
      text += llvm::formatv(function, number,
                            chain ? "LLVM_DEBUG(dbgs() << \"" + phrase + R"(: " << limit << "\n"))"
                                  : "note(\"" + phrase + R"(: %d\n", limit))");
      project.log.push_back(
          llvm::formatv("[{0}] {1}{2}: {3}", file, chain ? "" : "note: ", phrase, random() % 4096));
    }
  }
  std::shuffle(project.log.begin(), project.log.end(), random);
  return project;
}

const Project &getProject() {
  static const Project generated = generateProject();
  return generated;
}

Snapshot applyChanges(const Snapshot &previous, FileChanges changes) {
  const auto read = [](const std::string &path, std::string &) {
    return SourceFile{.text = getProject().files.at(path)};
  };
  return *updateSnapshot(previous, std::move(changes), *getProject().config.rules, read,
                         {.threads = 1});
}

Snapshot indexAll() {
  FileChanges changes;
  for (const auto &[path, text] : getProject().files)
    changes.changed.push_back(path);
  return applyChanges({}, std::move(changes));
}

void updateAllFiles(benchmark::State &state) {
  int64_t bytes = 0;
  for (const auto &[path, text] : getProject().files)
    bytes += static_cast<int64_t>(text.size());
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(indexAll());
  state.SetBytesProcessed(bytes * state.iterations());
}
BENCHMARK(updateAllFiles)->Unit(benchmark::kMillisecond);

void updateOneFile(benchmark::State &state) {
  const Snapshot snapshot = indexAll();
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(applyChanges(snapshot, {.changed = {"src/file0.cpp"}}));
}
BENCHMARK(updateOneFile)->Unit(benchmark::kMicrosecond);

void searchPhrase(benchmark::State &state, bool regex) {
  const Snapshot snapshot = indexAll();
  const std::vector<std::string> &phrases = getProject().phrases;
  size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const SearchQuery query = {.text = phrases[next++ % phrases.size()], .regex = regex};
    if (search(snapshot, query).value().total == 0) {
      state.SkipWithError("a phrase of the sources was not found");
      break;
    }
  }
}
BENCHMARK_CAPTURE(searchPhrase, words, false)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(searchPhrase, regex, true)->Unit(benchmark::kMicrosecond);

void resolveLog(benchmark::State &state) {
  const Snapshot snapshot = indexAll();
  const std::vector<std::string_view> lines(getProject().log.begin(), getProject().log.end());
  Resolver resolver(snapshot);
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(resolver.resolve(lines));
  state.SetItemsProcessed(std::ssize(lines) * state.iterations());
}
BENCHMARK(resolveLog)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tracelsp
