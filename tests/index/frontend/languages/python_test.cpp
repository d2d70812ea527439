#include "tests/index/frontend/languages/language_listing.h"

namespace tracelsp {
namespace {

TEST(Python, ReadsEachTextForm) {
  EXPECT_THAT(listSource("a.py", R"x(class Mill:
    """Grinds the grain."""
    async def grind(self):
        'Turns the stone once.'
        log.info("ground %d of %r, "
                 '100%% done', n, name)
        log.info("100%% as it is")
        log.info("%(a)s and %(b)s", {"a": x, "b": y})
        log.info(f"{n!r:>{w}} {{turns}} {d["k"]} {n=}")
        log.info("{0.size} of {name}".format(s, name=t))
        log.info("tuple %s %s" % (a, b))
        print("stone", n, sep=": ")
        raise ValueError(r"no \d " + name)
)x"),
              ElementsAre("ground {n} of {name}, 100% done", "100%% as it is", "{x} and {y}",
                          R"({n} {turns} {d["k"]} n={n})", "{s.size} of {t}", "tuple {a} {b}",
                          "stone: {n}\n", R"(no \d {name})"));
}

TEST(Python, NamesFunctionsByIndentation) {
  EXPECT_THAT(listSource("a.py", R"(class Mill:
    class Stone:
        def turn(self):
            def inner(): log.info("a")
            log.info(
"b")
    def grind(self): log.info("c")
log.info("d")
)",
                         "%f"),
              ElementsAre("inner", "Mill.Stone.turn", "Mill.grind", ""));
}

TEST(Python, NamesTheLogger) {
  EXPECT_THAT(listMessages({{"lib/mill/__init__.py", ""},
                            {"lib/mill/stone.py", R"(logger = logging.getLogger(__name__)
class A:
    def __init__(self): self.log = logging.getLogger("wire")
    def f(self):
        logger.debug("a")
        self.log.log(logging.WARNING, "b")
)"}},
                           "%l %c %e"),
              ElementsAre("debug mill.stone mill.stone=DEBUG", "warning wire "));
}

TEST(Python, ReadsStructlogAndLoguru) {
  EXPECT_THAT(listFields("a.py", R"(log.bind(peer=p).info("turned", turns=self.turns))"),
              ElementsAre("turned peer=p turns=self.turns"));
  EXPECT_THAT(
      listSource("a.py", "from loguru import logger\nlogger.success('{} of {all}', n, all=m)"),
      ElementsAre("{n} of {m}"));
}

TEST(Python, FollowsVariablesAndImportedWrappers) {
  EXPECT_THAT(
      listMessages({{"app/a.py", R"(from util.output import emit
def f():
    text = "stone %s cracked"
    log.warning(text, n)
    emit("Name: %s", name)
    log.info("is hot" if hot else "is cold")
)"},
                    {"util/output.py", "def emit(msg, *args):\n    logger.info(msg, *args)\n"}},
                   "%n %l %t"),
      ElementsAre("4 warning stone {n} cracked", "5 info Name: {name}", "6 info is hot",
                  "6 info is cold", "2 info {msg}"));
}

TEST(Python, ListsConditions) {
  EXPECT_THAT(listWhen("a.py", R"(def f():
    for x in xs[1:]:
        if not x: log.info("a")
        elif x > 1:
            with lock:
                log.info("b")
        else:
            log.info("c")
    try:
        match = g()
    except OSError as e:
        log.info("d")
    finally:
        log.info("e")
    match x:
        case 1:
            log.info("f")
)"),
              ElementsAre("for x in xs[1:] / not x", "for x in xs[1:] / x / x > 1",
                          "for x in xs[1:] / x / not (x > 1)", "except OSError as e", "",
                          "match x case 1:"));
}

TEST(Python, CountsArguments) {
  EXPECT_THAT(listArgumentMismatches("a.py", R"(log.info("%s of %s", a)
log.info("%s of all", a, exc_info=True)
log.info("%s of %s", *pair)
log.info("%s of %s" % (a, b, c))
log.info("%s of %s" % pair)
log.info("{} of {}".format(a))
)"),
              ElementsAre("1: 2/1", "4: 2/3", "6: 2/1"));
}

TEST(Python, SeparatesModuleAndMemberLoggers) {
  EXPECT_THAT(listSource("a.py", R"(log = getLogger("module")
class Mill:
    def __init__(self):
        self.log = getLogger("mill")
    def grind(self):
        log.info("a")
        self.log.info("b")
class Stone:
    def turn(self):
        self.log.info("c")
        log.info("d")
    log = getLogger("stone")
class MillRace:
    def fill(self):
        self.log.info("e")
)",
                         "%t %c"),
              ElementsAre("a module", "b mill", "c stone", "d module", "e "));
}

TEST(Python, AppliesLoguruRulesOnlyToItsLogger) {
  const std::string source = R"(import logging
from loguru import logger
log = logging.getLogger("mill")
log.info("closed %s", path)
logging.info("opened %s", path)
logger.info("read {}", path)
logger.info("wrote {} of {}", path)
)";
  EXPECT_THAT(listSource("a.py", source),
              ElementsAre("closed {path}", "opened {path}", "read {path}", testing::_));
  EXPECT_THAT(listArgumentMismatches("a.py", source), ElementsAre("7: 2/1"));
}

TEST(Python, ListsEachTextThatReachesACall) {
  EXPECT_THAT(listSource("a.py", R"(def f():
    text = "overwritten before its use"
    if local:
        text = "Reading %s"
        log.debug(text, first)
    else:
        text = "Fetching %s"
    log.info(text, name)
def g():
    text = "first attempt failed"
    if again: text = "retry failed"
    log.error(text)
    text = "stone is hot"
    if very:
        text += " and smokes"
    log.warning(text)
)",
                         "%n %l %t"),
              testing::IsSupersetOf({"5 debug Reading {first}", "8 info Reading {name}",
                                     "8 info Fetching {name}", "12 error first attempt failed",
                                     "12 error retry failed", "16 warning stone is hot",
                                     "16 warning stone is hot and smokes"}));
}

TEST(Python, IgnoresTheAssignmentsBeforeAnUnconditionalOne) {
  EXPECT_THAT(listSource("a.py", R"(def f():
    if hot:
        text = "is hot"
        raise ValueError(text)
    if cold:
        text = "is cold"
        raise ValueError(text)
)",
                         "%n %t"),
              ElementsAre("4 is hot", "7 is cold"));
}

TEST(Python, IgnoresTheAssignmentsOfAnotherBranchOrBeforeAReturn) {
  EXPECT_THAT(listSource("a.py", R"(def f(x, y):
    text = "copy failed"
    if x:
        text = "source is missing"
        log.error(text)
        return
    if y:
        text = "target is full"
        log.warning(text)
    else:
        log.info(text)
    log.debug(text)
)",
                         "%n %t"),
              ElementsAre("5 source is missing", "9 target is full", "11 copy failed",
                          "12 copy failed", "12 target is full"));
}

TEST(Python, InlinesWrappersWithOneWordTexts) {
  EXPECT_THAT(listSource("a.py", R"(def emit(msg, *args):
    log.info(msg, *args)
class Task:
    def update(self, state):
        log.info("%s: %s", self.title, state)
    def open(self, path):
        log.info("opening %s", path)
    def run(self):
        emit("Files:")
        self.update("started")
        self.open("stone")
)",
                         "%n %t"),
              ElementsAre("2 {msg}", "5 {self.title}: {state}", "7 opening {path}",
                          "9 Files:", "10 {self.title}: started"));
}

TEST(Python, DedentsAndStripsTexts) {
  EXPECT_THAT(listSource("a.py", R"(def f():
    text = textwrap.dedent("""
        Sacks: {count}

          Grain: rye
    """).format(count=n).strip()
    log.info(text)
)"),
              ElementsAre("Sacks: {n}\n\n  Grain: rye"));
}

} // namespace
} // namespace tracelsp
