#include "tests/index/resolve/result_text.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

TEST(LanguageLogs, JavaExceptionHeadersAreNoSentence) {
  const Snapshot snapshot = indexTree({{"org/mill/Stone.java", R"(class Stone { void turn() {
  throw new IllegalStateException("the stone has cracked: " + name);
} })"}});
  for (const std::string header :
       {"", "Exception in thread \"main\" ", "Caused by: ", "\tSuppressed: "})
    EXPECT_EQ(
        resolveLine(snapshot, header + "java.lang.IllegalStateException: the stone has cracked: a"),
        "exact org/mill/Stone.java:2 name=[a]");
}

TEST(LanguageLogs, AJavaExceptionIsFromTheFileOfItsFirstFrame) {
  const Snapshot snapshot = indexTree({{"org/mill/Stone.java", R"(class Stone { void turn() {
  throw new IOException("Stream is already closed");
} })"}});
  const std::string header = "java.io.IOException: Stream is already closed";
  EXPECT_THAT(resolveLines(snapshot, {header, "\tat org.mill.Stone.turn(Stone.java:2)"}),
              ElementsAre("exact org/mill/Stone.java:2", StartsWith("location")));
  EXPECT_THAT(resolveLines(snapshot, {header, "\tat java.base/java.io.Reader.read(Reader.java:9)"}),
              ElementsAre("none", "none"));
}

TEST(LanguageLogs, ATracebackSelectsTheRaiseAndItsSourceIsNoHit) {
  const Snapshot snapshot = indexTree({{"mill/stone.py", R"(def turn():
    raise ValueError("the stone is not mounted")
def stop():
    raise ValueError(
        "the stone is not mounted")
)"}});
  EXPECT_THAT(
      resolveLines(snapshot, {R"(  File "/srv/mill/stone.py", line 4, in stop)",
                              "    raise ValueError(", R"(        "the stone is not mounted"))",
                              "ValueError: the stone is not mounted"}),
      ElementsAre(StartsWith("location"), "none", "none", "exact mill/stone.py:4"));
}

TEST(LanguageLogs, TheFramesOfDependenciesAreOutsideTheTree) {
  const Snapshot snapshot =
      indexTree({{"app/http/client.py", "def send():\n    pass\n"},
                 {"app/util/List.java", "class List {\n  void get() {}\n}\n"},
                 {"app/lib/index.js", "function next() {\n  run();\n}\n"},
                 {"app/srv/server.go", "package srv\nfunc Serve() {\n\trun()\n}\n"},
                 {"src/net/pool.rs", "fn get() {\n  run();\n}\n"}});
  for (const Lines &frame : std::vector<Lines>{
           {R"(  File "/usr/lib/python3.11/http/client.py", line 2, in send)"},
           {R"(  File "/v/lib/python3.11/site-packages/web/http/client.py", line 2, in send)"},
           {R"(  File "/v/lib/python3.11/site-packages/http/client.py", line 2, in read)"},
           {"\tat java.base/java.util.List.get(List.java:2)"},
           {"    at next (/srv/node_modules/router/lib/index.js:2:3)"},
           {"x.org/y/srv.Serve()", "\t/go/pkg/mod/x.org/y@v1.2.0/srv/server.go:3 +0x1d"},
           {"   5: other::net::pool::run",
            "      at /c/registry/src/index-6f/other-0.14.1/src/net/pool.rs:2:3"}})
    EXPECT_THAT(resolveLines(snapshot, frame), testing::Each("none")) << frame.back();
}

TEST(LanguageLogs, TheFramesOfAnInstalledCopyAreInTheTree) {
  const Snapshot snapshot = indexTree({{"src/mill/stone.py", "def turn():\n    pass\n"},
                                       {"mill-io/src/lib.rs", "fn read() {\n  run();\n}\n"}});
  EXPECT_THAT(
      resolveLine(snapshot,
                  R"(  File "/v/lib/python3.11/site-packages/mill/stone.py", line 2, in turn)"),
      StartsWith("location src/mill/stone.py:2"));
  EXPECT_THAT(resolveLine(snapshot, R"(  File "/app/registry/src/mill/stone.py", line 2, in turn)"),
              StartsWith("location src/mill/stone.py:2"));
  EXPECT_THAT(resolveLines(snapshot,
                           {"   5: mill_io::read",
                            "      at /c/registry/src/index-6f/mill-io-1.2.0-rc.1/src/lib.rs:2:3"}),
              testing::Each(StartsWith("location mill-io/src/lib.rs:2")));
}

TEST(LanguageLogs, AValueDoesNotSuggestTheNameOfItsOpposite) {
  const std::string source = "def run():\n    log.error('no device was given to %s', self.name)\n";
  const Snapshot snapshot = indexTree({{"a/command.py", source}, {"b/unmount.py", source}});
  EXPECT_THAT(resolveLine(snapshot, "no device was given to mount"), StartsWith("ambiguous a/"));
  EXPECT_THAT(resolveLine(snapshot, "no device was given to unmount"), StartsWith("ambiguous b/"));
}

TEST(LanguageLogs, TheFunctionOfAValuesTextIsANeighbour) {
  const std::string start = "def build():\n    log.debug('target directory is %s', path)\n";
  const Snapshot snapshot =
      indexTree({{"a.py", start},
                 {"b.py", start + "    run(f'Packing the archive for {name} in isolation')\n"},
                 {"c/task.py", "def run(title):\n    log.info('%s: task has started', title)\n"}});
  EXPECT_THAT(resolveLines(snapshot, {"target directory is /a",
                                      "Packing the archive for x in isolation: task has started"})
                  .front(),
              testing::ContainsRegex("^[a-z]+ b.py:2"));
}

TEST(LanguageLogs, TheWordsOfAPathDoNotOrderDuplicates) {
  const std::string statement = "    log.debug('reading the archive at %s', path)\n";
  const Snapshot snapshot = indexTree(
      {{"a.py", "def f():\n" + statement}, {"b.py", "def f():\n    user = home\n" + statement}});
  EXPECT_THAT(resolveLine(snapshot, "reading the archive at /home/user/x"),
              StartsWith("ambiguous a.py:2"));
}

TEST(LanguageLogs, APrintStatementDoesNotContinueALoggedValue) {
  const Snapshot snapshot = indexTree({{"src/a.rs", R"(fn load() {
  debug!("loaded the sack {:#?}", sack);
})"},
                                       {"src/b.rs", R"(fn grind() {
  eprintln!("{:>12} into flour {}", "Grinding", sack);
})"}});
  EXPECT_THAT(resolveLines(snapshot, {"[DEBUG mill] loaded the sack Sack {", "    weight: 3,",
                                      "    Grinding into flour rye"}),
              ElementsAre(StartsWith("exact src/a.rs:2"), StartsWith("continuation src/a.rs:2"),
                          StartsWith("exact src/b.rs:2")));
}

TEST(LanguageLogs, ADebugNamespaceAndAnElapsedTimeAreAffixes) {
  const Snapshot snapshot = indexTree({{"a.js", R"(const debug = require("debug")("mill");
debug("the stone has stopped");)"}});
  EXPECT_EQ(resolveLine(snapshot, "  mill the stone has stopped +3ms"), "exact a.js:2");
}

} // namespace
} // namespace tracelsp
