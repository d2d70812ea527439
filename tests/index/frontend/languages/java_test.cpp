#include "tests/index/frontend/languages/language_listing.h"

namespace tracelsp {
namespace {

TEST(Java, ReadsEachTextForm) {
  EXPECT_THAT(listSource("A.java", R"x(class Mill { void grind() {
    log.warn("ground {} of {}", n, name, error);
    log.log(Level.INFO, "it''s {1} of {0}", new Object[] {a, b});
    log.info("size " + (a + b) + '!' + (hot ? "hot" : "cold"));
    log.info(String.format("%2$s at %,d%n", a, b));
    System.out.println("""
        first
          second""");
    throw new IllegalStateException("no stone " + name);
  } })x"),
              ElementsAre("ground {n} of {name}", "it's {b} of {a}", "size {a + b}!{hot|cold}",
                          "{b} at {a}\n", "first\n  second\n", "no stone {name}"));
}

TEST(Java, KeepsArithmeticAndCastsAsValues) {
  EXPECT_THAT(
      listSource(
          "A.java",
          R"(log.info("took " + ms / 1000 + " s for " + (char) c + " at " + -x + " try " + n++);)"),
      ElementsAre("took {ms / 1000} s for {(char) c} at {-x} try {n++}"));
}

TEST(Java, NamesMethodsAndLoggers) {
  EXPECT_THAT(listSource("Mill.java", R"(package org.grain;
@Table(name = "x") public class Mill<T> extends Base {
  private static final Logger LOG = LoggerFactory.getLogger(Mill.class);
  Mill() throws java.io.IOException, E { if (a) { LOG.debug("a"); } }
  record Stone(int size) { <U> void turn() { run(() -> { LOG.fine("b"); }); } }
  enum Kind { WHEAT(1) { void sift() { LOG.atWarn().log("c"); } } }
})",
                         "%f %l %c %e"),
              ElementsAre("Mill.Mill debug org.grain.Mill org.grain.Mill=DEBUG",
                          "Mill.Stone.turn debug org.grain.Mill org.grain.Mill.level=FINE",
                          "Mill.Kind.sift warning org.grain.Mill "));
}

TEST(Java, TiesBundleEntriesToTheirUses) {
  const SourceTree tree = {
      {"p/A.java", R"(class A { void f() {
    log.warn(strings.getString("mill.stop", n), error);
    throw new IOException(MessageFormat.format(bundle.getString("mill.home"), home));
  } })"},
      {"p/Strings.properties", "mill.stop=The mill stopped after {0} turns\nmill.home=Home: {0}\n"},
      {"p/Strings_de.properties", "mill.stop=Stillstand nach {0} Drehungen\n"}};
  EXPECT_THAT(
      listMessages(tree, "%l %x %t"),
      testing::IsSupersetOf({"warning p/Strings.properties:1 The mill stopped after {n} turns",
                             "error p/Strings.properties:2 Home: {home}"}));
  EXPECT_THAT(listTranslations(indexTree(tree), "%L %t"),
              ElementsAre("de Stillstand nach {n} Drehungen"));
}

TEST(Java, ListsConditions) {
  EXPECT_THAT(listWhen("A.java", R"(class A { void f() {
    if (a) log.info("a"); else synchronized (this) { log.info("b"); }
    switch (k) { case 1 -> g(); case 2 -> log.info("c"); }
    switch (k) { case 1: g(); case 2: log.info("d"); }
    try (var s = open()) { do log.info("e"); while (more); } catch (A | B e) { log.info("f"); }
  } })"),
              ElementsAre("a", "!a", "switch (k) case 2 ->",
                          "switch (k) case 1: case 2:", "do ... while (more)", "catch (A | B e)"));
}

TEST(Java, CountsArguments) {
  EXPECT_THAT(listArgumentMismatches("A.java", R"(class A { void f() {
    log.info("{} of {} in {}", a, b);
    log.info("{} of all", a, error);
    log.info("{} of {}", array);
    String.format("%d of all%n", a, b);
  } })"),
              ElementsAre("2: 3/2", "5: 1/2"));
}

TEST(Java, TakesTheLoggerOfTheInnermostEnclosingClass) {
  EXPECT_THAT(listSource("Mill.java", R"(class Mill {
  static final Logger LOG = LoggerFactory.getLogger("outer");
  class Stone {
    void turn() { LOG.info("a"); }
    final Logger LOG = LoggerFactory.getLogger("inner");
  }
  class Wheel {
    void spin() { LOG.info("b"); }
  }
  void grind() { LOG.info("c"); }
})",
                         "%t %c"),
              ElementsAre("a inner", "b outer", "c outer"));
}

TEST(Java, ReadsTheFluentApiOfSlf4j) {
  EXPECT_THAT(
      listSource("A.java", R"(class A { void f() {
    log.atWarn().setMessage("ground {} of {}").addArgument(n).addArgument(() -> all()).log();
    log.atDebug().addArgument(n).log("turn {} of {}", all);
    log.atInfo().setMessage("stopped").log();
  } })",
                 "%l %t"),
      ElementsAre("warning ground {n} of {all()}", "debug turn {n} of {all}", "info stopped"));
}

TEST(Java, TakesAKeyThatItsBundleLacksForTheText) {
  EXPECT_THAT(listMessages({{"A.java", R"(class A { void f() {
    log.info(texts.getString("mill.start"));
    log.info(texts.getString("mill.stop", name));
    log.info(settings.getString("mill.name"));
  } })"},
                            {"Texts.properties", "mill.start=the mill has started\n"}},
                           "%p %t"),
              testing::IsSupersetOf({"A.java the mill has started", "A.java mill.stop",
                                     R"(A.java {settings.getString("mill.name")})"}));
}

} // namespace
} // namespace tracelsp
