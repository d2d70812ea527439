#include "index/resolve/location/location_resolver.h"
#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

const Snapshot &getFrameTree() {
  static const Snapshot snapshot = indexTree(
      {{"net/util.c", "static int\nsend_packet(int fd)\n{\n  return fd;\n}\nvoid init(void) {}\n"},
       {"disk/util.c",
        "int write_block(int fd) {\n  return fd;\n}\nint old_style(a)\nint a;\n{\n}\n"},
       {"abort.c", "void stop_all(void) {\n}\nvoid start_thread(void) {}\nvoid abort(void) {}\n"},
       {"raise.c", "void raise_limit(void) {\n}\n"},
       {"include/util.h", "static inline int write_block(int fd) { return 0; }\n"},
       {"tools/dump/dump.c", "int main(void) {}\n"},
       {"tools/load/load.c", "int main(void) {}\n"},
       {"check.cpp", "TEST(Cache, Evicts) {\n  run();\n}\n"},
       {"lib/cache.cpp", R"(namespace store {
namespace {
struct Entry final {
  Entry(int size) : size_{size} {}
  ~Entry() {}
  bool operator<(const Entry &other) const { return true; }
  void operator()(int key) const {}
};
}
void Cache::evict(int count) {
  each([&] {
    drop();
  });
}
void Cache::evict(const char *name) {}
void Cache::evict(int count, bool force) {}
template <typename T> T *Table<T>::find(T key) { return nullptr; }
void Queue::evict(int count) {}
}
)"}},
      IndexMode::Disk);
  return snapshot;
}

/// Returns `path:line function` for the match and each alternative, or `none`.
std::string locate(std::string_view line, const Snapshot &snapshot = getFrameTree()) {
  const std::optional<Match> match = resolve::LocationResolver(snapshot).resolve(line);
  if (!match)
    return "none";
  std::string text = std::string(match->message.getPath()) + ":" +
                     std::to_string(match->message.getLine()) + " " +
                     std::string(match->message.getFunction());
  for (const Message &alternative : match->alternatives)
    text += " | " + std::string(alternative.getPath());
  return text;
}

void expectLocations(std::string_view expected, std::initializer_list<std::string_view> lines) {
  for (const std::string_view line : lines)
    EXPECT_EQ(locate(line), expected) << line;
}

TEST(LocationResolver, ParsesFramesWithAFileAndALine) {
  expectLocations("net/util.c:4 send_packet",
                  {"    #1 0x55d4c1 in send_packet /build/net/util.c:4:10",
                   "    #0 send_packet /build/net/util.c:4 (server+0x12a4) (BuildId: 1f)",
                   "SUMMARY: AddressSanitizer: SEGV /build/net/util.c:4:10 in send_packet",
                   "#3  0x00007f3a in send_packet (fd=0x1 \"disk/util.c:2\") at net/util.c:4",
                   "#0  send_packet (fd=1) at ../net/util.c:4\r",
                   "  * frame #0: 0x0000555 server`send_packet(fd=1) at util.c:4:10",
                   "frame #2: 0x555 server`init [inlined] send_packet(fd=1) at util.c:4:10 [opt]",
                   "==71==    by 0x109151: send_packet (util.c:4)",
                   " #4 0x000055 send_packet(int) C:\\src\\net\\util.c:4:0",
                   "Jan 2 10:11:12 host app[7]:     #1 0x55d4c1 in send_packet net/util.c:4",
                   "[ 1.5]  send_packet+0x3a/0xc0 net/util.c:4", " send_packet util.c:4 [inline]",
                   "app: util.c:4: send_packet: Assertion `fd' failed."});
}

TEST(LocationResolver, ParsesFramesWithOnlyAFunction) {
  expectLocations(
      "net/util.c:2 send_packet",
      {"[  101.123458]  send_packet+0x3a/0xc0", "[ 1.5]  ? send_packet.isra.0+0x3a/0xc0 [net]",
       "RIP: 0010:send_packet.cold+0x3/0x9", " [<ffffffff8105>] send_packet+0x3a/0xc0",
       "#1  0x00007f3a in send_packet () from /opt/lib/libnet.so.1",
       "#1  0x00007f3a in send_packet ()", "#2 0x55 in send_packet (/bin/server+0x12)",
       "#2 0x55 in send_packet /build/net/util.c", "frame #1: 0x00007f server`send_packet + 211",
       "==71==    at 0x109151: send_packet (in /bin/server)",
       "3  server          0x00007f3a send_packet + 54", "./server(send_packet+0x1a) [0x55d4c1]"});
  EXPECT_EQ(locate(" old_style+0x1/0x2"), "disk/util.c:4 old_style");
}

TEST(LocationResolver, MatchesTheLongestPathSuffix) {
  expectLocations("disk/util.c:2 write_block",
                  {"/a/b/disk/util.c:2:3: runtime error: overflow", "x [disk/util.c(2)] y",
                   "File \"disk/util.c\", line 2", "db.example.com:80 failed in ../disk/util.c:2"});
  EXPECT_EQ(locate("see util.c:2"), "disk/util.c:2 write_block | net/util.c");
  expectLocations("none", {"see video/util.c:2", "see net/util.c:700", "see net/util.c:4x"});
}

TEST(LocationResolver, UsesTheFunctionIfTheFileChanged) {
  expectLocations("net/util.c:2 send_packet", {"#1 0x5 in send_packet /old/net/util.c:6",
                                               "#1 0x5 in send_packet /old/net/util.c:900",
                                               "#1 0x5 in send_packet /old/network/util.c:900"});
  EXPECT_EQ(locate("#1 0x5 in store::Queue::evict(int) /old/queue.cpp:3"),
            "lib/cache.cpp:18 store::Queue::evict");
}

TEST(LocationResolver, AKernelWarningMayBeInlinedInItsFunction) {
  const Snapshot snapshot = indexTree(
      {{"mm/pool.c",
        "void check(int n) {\n  WARN(n, \"the pool leaks\\n\");\n}\nvoid release(void) {\n}\n"}},
      IndexMode::Disk);
  EXPECT_EQ(locate("WARNING: at mm/pool.c:2 release+0x1/0x2", snapshot), "mm/pool.c:2 check");
  EXPECT_EQ(locate("WARNING: at mm/pool.c:3 release+0x1/0x2", snapshot), "mm/pool.c:4 release");
  EXPECT_EQ(locate("WARNING: at mm/pool.c:90 release+0x1/0x2", snapshot), "mm/pool.c:4 release");
  EXPECT_EQ(locate("WARNING: at mm/pool.c:3 elsewhere+0x1/0x2", snapshot), "mm/pool.c:3 check");
}

TEST(LocationResolver, ParsesCppNames) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"store::Cache::evict(int)", "10"},
      {"store::Cache::evict(char const*)", "15"},
      {"store::Cache::evict(int, bool)", "16"},
      {"_ZN5store5Cache5evictEib", "16"},
      {"store::v2::Cache::evict(int) [clone .cold]", "10"},
      {"store::Cache::evict(int)::{lambda()#1}::operator()() const", "10"},
      {"store::Cache::evict(int)::$_0::operator()() const", "10"},
      {"store::(anonymous namespace)::Entry::Entry(int)", "4"},
      {"store::(anonymous namespace)::Entry::~Entry()", "5"},
      {"store::(anonymous namespace)::Entry::operator<(Entry const&) const", "6"},
      {"store::(anonymous namespace)::Entry::operator()(int) const", "7"},
      {"std::pair<int, int (*)()>* store::Table<std::pair<int, int (*)()>>::find[abi:cxx11](int)",
       "17"},
      {"non-virtual thunk to store::Queue::evict(int)", "18"}};
  for (const auto &[symbol, line] : cases)
    EXPECT_THAT(locate(" #3 0x00007f " + symbol + " (/usr/lib/libstore.so.1+0x12)"),
                testing::StartsWith("lib/cache.cpp:" + line + " "))
        << symbol;
  EXPECT_EQ(locate("#1  0x55 in operator() (__closure=0x7) at cache.cpp:12"),
            "lib/cache.cpp:12 store::Cache::evict");
  EXPECT_THAT(locate("#1 0x55 in Cache_Evicts_Test::TestBody() /src/check.cpp:2"),
              testing::StartsWith("check.cpp:2"));
}

TEST(LocationResolver, RejectsFramesOutsideTheTree) {
  expectLocations(
      "none",
      {"#2  0x7f in __GI_abort () at ./stdlib/abort.c:2",
       "#2  0x7f in abort () at ./stdlib/abort.c:4",
       "./stdlib/abort.c:2: No such file or directory", "==7==    by 0x48: raise (raise.c:1)",
       "#1  0x7f in __GI_raise (sig=6) at ../sysdeps/posix/raise.c:1",
       "#5  0x7f in start_thread (arg=0) at ./nptl/pthread_create.c:442",
       "#5 0x7f start_thread (/lib/x86_64-linux-gnu/libc.so.6+0x891f5)",
       "frame #1: 0x7f libc.so.6`abort + 211", "#1 0x7f in init () from /usr/lib/libother.so",
       "#1 0x7f in png_read /home/libpng/net/util.c:4",
       "#7  0x7f in main () at /elsewhere/main.c:1",
       "#3 0x7f other::Cache::evict(int) (/bin/a+0x1)", "#3 0x7f evict(int) (/bin/a+0x1)",
       "#3 0x7f (/bin/init+0x1)", "#4 0x7f in ?? ()"});
}

TEST(LocationResolver, RejectsOrdinaryLines) {
  expectLocations("none", {"", "12:30:01 init done", "job #3 init (fast)", "mapped 0x1000 in init",
                           "write at 0x10: init", "offset init+0x10 is invalid", "# 1 init"});
  EXPECT_EQ(locate("retry #3 failed at net/util.c:4"), "net/util.c:4 send_packet");
}

TEST(LocationResolver, RanksDefinitionsOfOneName) {
  EXPECT_EQ(locate(" write_block+0x1/0x2"), "disk/util.c:1 write_block");
  EXPECT_EQ(locate("#9 0x55 main (/usr/bin/load-19+0x12)"), "tools/load/load.c:1 main");
  EXPECT_EQ(locate("#9 0x55 in main ()"), "tools/dump/dump.c:1 main | tools/load/load.c");
}

TEST(LocationResolver, MessagesOutliveTheResolverAndKeepTheirRoot) {
  const Snapshot combined = Snapshot::combineRoots(std::array{Snapshot(), getFrameTree()});
  const auto resolveOnce = [&] {
    return resolve::LocationResolver(combined).resolve("at net/util.c:4 now").value();
  };
  const Match match = resolveOnce();
  EXPECT_EQ(match.message, resolveOnce().message);
  EXPECT_EQ(combined.getRootIndex(match.message.getFile()), 1U);
  EXPECT_EQ(std::pair(match.begin, match.end), std::pair(3U, 15U));
}

} // namespace
} // namespace tracelsp
