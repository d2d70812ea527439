#include "index/frontend/flow/control_flow_reader.h"
#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

namespace tracelsp {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Returns the context of the only message in `body`, written `@`. `body` starts on line 2.
MessageContext readBodyContext(std::string body) {
  body.replace(body.find('@'), 1, "printf(\"some text\")");
  const Snapshot snapshot = indexTree({{"a.cpp", "void run() {\n" + body + "\n}\n"}});
  return ControlFlowReader().readContext(Message(*snapshot.find("a.cpp"), 0)).value();
}

std::vector<std::string> listConditions(const std::string &body) {
  std::vector<std::string> texts;
  for (const EnclosingCondition &condition : readBodyContext(body).conditions)
    texts.push_back(condition.text);
  return texts;
}

std::string getInnermostExpression(const std::string &body) {
  return readBodyContext(body).conditions.back().expression;
}

TEST(MessageContext, ListsBranchesOutermostFirst) {
  EXPECT_THAT(listConditions("if (a) return; @;"), IsEmpty());
  EXPECT_THAT(listConditions("if (a.b()) { if (c /* d */ &&\n    e) @; }"),
              ElementsAre("a.b()", "c && e"));
  EXPECT_THAT(listConditions("x = a > 1 ? 0 : @;"), ElementsAre("!(a > 1)"));
  EXPECT_THAT(listConditions("a || b && @;"), ElementsAre("!a", "b"));
  EXPECT_THAT(listConditions("if (@) return;"), IsEmpty());
}

TEST(MessageContext, NegatesForElse) {
  EXPECT_THAT(listConditions("if (p->f(1)) ; else if (!b) ; else if (!c && d) ; else @;"),
              ElementsAre("!p->f(1)", "b", "!(!c && d)"));
  EXPECT_THAT(listConditions("if (!(a | b)) ; else @;"), ElementsAre("a | b"));
  EXPECT_THAT(listConditions("if (int n = f(); n > 0) ; else @;"), ElementsAre("!(n > 0)"));
}

TEST(MessageContext, ListsLoopsAndHandlers) {
  EXPECT_THAT(listConditions("for (T &t : all) while (more) do @; while (again);"),
              ElementsAre("for (T &t : all)", "while (more)", "do ... while (again)"));
  EXPECT_THAT(listConditions("do { @; } while (0);"), IsEmpty());
  EXPECT_THAT(listConditions("for_each_cpu(cpu) { IF_VERBOSE(2) { @; } }"),
              ElementsAre("for_each_cpu(cpu)", "IF_VERBOSE(2)"));
  EXPECT_THAT(listConditions("try { f(); } catch (const E &e) { @; }"),
              ElementsAre("catch (const E &e)"));
}

TEST(MessageContext, ListsTheCaseLabelsThatFallThrough) {
  EXPECT_THAT(listConditions("switch (k) { case A: break; case B: f(); case C: @; case D: ; }"),
              ElementsAre("switch (k) case B: case C:"));
  EXPECT_THAT(listConditions("switch (k) { case A: { if (x) return; else break; } default: @; }"),
              ElementsAre("switch (k) default:"));
  EXPECT_THAT(listConditions("switch (k) { case A:\n#if X\ncase B:\n#endif\n@; }"),
              ElementsAre("switch (k) case A: case B:"));
}

TEST(MessageContext, ListsPreprocessorBranches) {
  EXPECT_THAT(listConditions("#ifdef FAST\nif (a) @;\n#endif"), ElementsAre("#ifdef FAST", "a"));
  EXPECT_THAT(listConditions("#ifndef A\nf();\n#elif B > 1\ng();\n#else\n@;\n#endif"),
              ElementsAre("#if defined(A) && !(B > 1)"));
}

TEST(MessageContext, ReportsAJumpIntoABranch) {
  const std::string body = "if (a) goto fail; if (b) { fail: @; }";
  EXPECT_THAT(listConditions(body), ElementsAre("b", "or after goto fail"));
  EXPECT_EQ(readBodyContext(body).conditions[0].expression, "");
}

TEST(MessageContext, GivesOnlyPureExpressionsToADebugger) {
  EXPECT_EQ(getInnermostExpression("if (p->n[1] >= 2) ; else @;"), "!(p->n[1] >= 2)");
  EXPECT_EQ(getInnermostExpression("switch (k & 3) { case 1: case 2: @; }"),
            "(k & 3) == 1 || (k & 3) == 2");
  for (const char *body : {"if (next()) @;", "if (isa<T>(p)) @;", "if (n--) @;", "if (T *p = q) @;",
                           "switch (k) { case 1: default: @; }", "while (n) @;"})
    EXPECT_EQ(getInnermostExpression(body), "") << body;
}

TEST(MessageContext, ReportsAConditionOnTheSameLine) {
  const MessageContext context = readBodyContext("if (a)\n  if (b &&\n      c) @;");
  EXPECT_FALSE(context.conditions[0].sharesLine);
  EXPECT_TRUE(context.conditions[1].sharesLine);
  EXPECT_EQ(context.conditions[1].line, 3U);
  EXPECT_FALSE(context.followsStatement);
  EXPECT_TRUE(readBodyContext("a = f(); if (a) @;").followsStatement);
}

TEST(MessageContext, ReportsBranchesInAMacroCall) {
  const MessageContext context = readBodyContext("if (a)\n  GUARD({\n    if (b)\n      @;\n  });");
  EXPECT_EQ(context.macroLine, 3U);
  EXPECT_FALSE(context.conditions[0].isInMacroCall);
  EXPECT_TRUE(context.conditions[1].isInMacroCall);
  EXPECT_FALSE(context.followsStatement);
  EXPECT_TRUE(readBodyContext("GUARD({\n  b = f();\n  if (b)\n    @;\n});").followsStatement);
}

TEST(MessageContext, ReportsALambda) {
  const MessageContext context = readBodyContext("visit([&] {\n  @;\n});");
  EXPECT_TRUE(context.isInClosure);
  EXPECT_EQ(context.macroLine, 0U);
}

} // namespace
} // namespace tracelsp
