#include "server/render/expression_label.h"

#include <gtest/gtest.h>

namespace tracelsp {
namespace {

TEST(ExpressionLabel, ShowsTheNameOfANamedArgument) {
  EXPECT_EQ(formatExpressionLabel(R"(ore::NV("Callee", &Callee))"), "Callee");
  EXPECT_EQ(formatExpressionLabel(R"(fmt::arg("size", max(a, b)))"), "size");
}

TEST(ExpressionLabel, KeepsOtherShortExpressions) {
  for (const char *expression :
       {"E.name()", R"(Hot ? "hot" : "cold")", R"(strcmp("on", mode))", R"(format("%d", n))",
        R"(get("a", 1) + get("b", 2))", R"(pick("a", b, c))", "f(\"", ")(", ""})
    EXPECT_EQ(formatExpressionLabel(expression), expression);
}

TEST(ExpressionLabel, ShortensLongExpressions) {
  EXPECT_EQ(formatExpressionLabel(R"((ctx->valid ? describe(ctx->user) : "is it invalid?"))"),
            "ctx->valid ? …");
  EXPECT_EQ(formatExpressionLabel("printReg(Assignment.getPhysicalRegister(), TRI).str()"),
            "printReg(…).str()");
  EXPECT_EQ(formatExpressionLabel(std::string(50, 'a')), std::string(40, 'a') + "…");
}

} // namespace

} // namespace tracelsp
