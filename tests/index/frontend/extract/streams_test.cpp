#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

TEST(Streams, JoinLiteralsAndKeepExpressions) {
  EXPECT_EQ(listBody(R"(dbgs().indent(2) << "evicting " "100% {of} " << E.name()
                          << ' ' << (Hot ? "hot" : "cold") << get<A, B>(x) << std::endl;)"),
            Lines{"evicting 100% {of} {E.name()} {hot|cold}{get<A, B>(x)}\n"});
}

TEST(Streams, ParseFormatOperands) {
  EXPECT_EQ(listBody(R"(errs() << format("%5d of ", n) << llvm::formatv("{1}/{0,4:x}", a, b);)"),
            Lines{"{n} of {b}/{a}"});
  EXPECT_EQ(listBody(R"(errs() << "no " + Twine(n) + " files";)"), Lines{"no {Twine(n)} files"});
}

TEST(Streams, IgnoreArithmeticShifts) {
  EXPECT_EQ(listBody("int a = b << c; mask |= x << y; return n << shift;"), Lines{});
}

TEST(Streams, ContinuePastLambdasAndBraces) {
  EXPECT_EQ(listBody(R"(StdoutStream{} << "at " << Point{1, 2} << " end";)"),
            Lines{"at {Point{1, 2}} end"});
}

TEST(Guards, VisitLambdaInAnyMacro) {
  EXPECT_EQ(listFile(R"(#define DEBUG_TYPE "alloc"
void f() {
  LDBG_OS([&](raw_ostream &OS) {
    if (n) { OS << "left " << n; }
    OS << "done";
  });
  outs() << "after";
})",
                     "%f %l %g %t"),
            (Lines{"f debug 3 left {n}", "f debug 3 done", "f print 0 after"}));
}

TEST(Guards, AssignRangeAndCategoryToEachStream) {
  EXPECT_EQ(
      listFile(R"(#define NAME "alloc"
#define DEBUG_TYPE NAME
void f() {
  LLVM_DEBUG({
    OS << DEBUG_TYPE ": first"
       << "\n";
    for (auto *N : Nodes)
      N->dump();
  });
  LLVM_DEBUG(verify(N));
  // LLVM_DEBUG(dbgs() << "a comment");
}
#undef DEBUG_TYPE
#define DEBUG_TYPE "late"
void g() {
  LLVM_DEBUG(if (x) dbgs() << "a"; dbgs() << *X);
  DEBUG_WITH_TYPE("own", errs() << "b");
  DEBUG(dbgs() << "older style");
})",
               "%g:%n-%N %l %c %e %t"),
      (Lines{"4:5-6 debug alloc -debug-only=alloc alloc: first\n",
             "4:8-8 debug alloc -debug-only=alloc {N->dump()}",
             "10:10-10 debug alloc -debug-only=alloc {verify(N)}",
             "16:16-16 debug late -debug-only=late a", "16:16-16 debug late -debug-only=late {*X}",
             "17:17-17 debug own -debug-only=own b",
             "18:18-18 debug late -debug-only=late older style"}));
}

TEST(Guards, IgnoreCategoryInUnincludedFile) {
  EXPECT_EQ(listMessages({{"a.cpp", "void f() { LLVM_DEBUG(dbgs() << \"x\"); }"},
                          {"b.h", "#define DEBUG_TYPE \"other\""}},
                         "%e"),
            Lines{"-debug"});
}

TEST(Guards, RejectCallsWithFormat) {
  EXPECT_EQ(listBody(R"(DEBUG("got %d\n", n); DEBUG(3, ("sent %s\n", s));)", "%l %t"),
            (Lines{"debug got {n}\n", "debug sent {s}\n"}));
}

TEST(Streams, ExpandStreamMacros) {
  EXPECT_EQ(listFile(R"(#define DEBUG_TYPE "tile"
#define DBGS() (llvm::dbgs() << '[' << DEBUG_TYPE << "] ")
#define LDBG(X) LLVM_DEBUG(DBGS() << X << "\n")
void f() {
  LLVM_DEBUG(DBGS() << "size " << n);
  LDBG("rank " << r);
})",
                     "%n %e %t"),
            (Lines{"5 -debug-only=tile [tile] size {n}", "6 -debug-only=tile [tile] rank {r}\n"}));
}

TEST(UnclaimedLiterals, KeepNaturalLanguageText) {
  EXPECT_EQ(listFile(R"(static cl::opt<bool> Fast("fast", cl::desc("Skip the slow checks"));
const char *names[] = {"one", "a %s was lost", "x = y; {z};"};
void f() { assert(p && "must not be null"); asm volatile("mov eax ebx"); })",
                     "%l %t"),
            (Lines{"text Skip the slow checks", "text a {%s} was lost",
                   "fatal p && \"must not be null\"", "text must not be null"}));
}

} // namespace
} // namespace tracelsp
