#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

TEST(WrapperMacros, RecognizeByDefinition) {
  EXPECT_EQ(
      listFile(
          R"(#define NOTE(...) do { if (FLAG_trace_loop_peeling) PrintF(__VA_ARGS__); } while (0)
#define TRACE(x) (x)
void f() {
  NOTE("peeling #%d\n", id);
  TRACE("word");
  if (v8_flags.trace_gc && !FLAG_quiet) { PrintF("gc\n"); }
})",
          "%n %l %e %t"),
      (Lines{"4 trace --trace-loop-peeling peeling #{id}\n", "6 trace --trace-gc gc\n"}));
}

TEST(WrapperMacros, AddTextAndValuesAtEveryDepth) {
  EXPECT_EQ(
      listFile(
          R"(#define base(level, fmt, args...) printk(KERN_##level "%s: " fmt "\n", __func__, ##args)
#define card(c, level, fmt, ...) base(level, "card%d: " fmt, (c)->id __VA_OPT__(,) __VA_ARGS__)
#define card_hiccup(...) card(self, WARNING, __VA_ARGS__)
#define hiccup card_hiccup
void reset() { hiccup("retry %d", n); hiccup("stuck"); })",
          "%l %t"),
      (Lines{"warning reset: card{(self)->id}: retry {n}\n",
             "warning reset: card{(self)->id}: stuck\n"}));
}

TEST(WrapperMacros, SelectPrintingBranch) {
  EXPECT_EQ(listFile(R"(#ifndef DEBUG_DISK
#define SAY(x)
#else
#define SAY(x) printf x
#endif
void f() { SAY(("read %d", n)); })",
                     "%e %t"),
            Lines{"-DDEBUG_DISK read {n}"});
}

TEST(WrapperMacros, PropagateLevelAndCondition) {
  EXPECT_EQ(
      listFile(R"(#define dprintk(n, ...) do { if (debug >= n) pr_info(__VA_ARGS__); } while (0)
#define put(level, ...) do { if (!verbose) break; fprintf(stderr, __VA_ARGS__); } while (0)
#define must(ok, text) if (!(ok)) syslog(LOG_ERR, "%s", text)
void f() { dprintk(2, "a"); put(LOG_WARNING, "b"); must(debug_ready, "c"); })",
               "%l [%e] %t"),
      (Lines{"debug [debug >= 2] a", "warning [verbose] b", "error [] c"}));
}

TEST(WrapperMacros, VisitStatementArguments) {
  EXPECT_EQ(listFile("#define IF_DEBUG(x) do { if (debugging) { x; x; } } while (0)\n"
                     "void f() { IF_DEBUG(\nprintf(\"a\")); }",
                     "%g:%n %l %e %t"),
            Lines{"2:3 debug debugging a"});
}

TEST(WrapperMacros, ListCompleteMessageAtDefinition) {
  EXPECT_EQ(listFile("#define give_up(n) \\\n  syslog(LOG_ERR, \"giving up after %d\", n)\n"
                     "#define SAY(f, ...) printf(\"some long tag: \" f, __VA_ARGS__)\n"
                     "void f() { give_up(3); }",
                     "%n %l %t"),
            Lines{"2 error giving up after {n}"});
}

TEST(WrapperMacros, PreferNearestDefinition) {
  const auto says = [](const std::string &tag) {
    return "#define SAY(f) printf(\"" + tag + ": \" f)\n";
  };
  const std::string call = "void f() { SAY(\"x\"); }";
  EXPECT_EQ(listMessages({{"a/folder.h", says("folder")},
                          {"a/1.c", "#include <far.h>\n" + says("file") + call},
                          {"a/2.c", "#include \"via.h\"\n" + call},
                          {"a/3.c", call},
                          {"a/via.h", "#include \"far.h\""},
                          {"b/c/4.c", call},
                          {"b/c/private.c", says("private")},
                          {"b/c/stub.h", "#define SAY(f) do {} while (0)"},
                          {"b/far.h", says("far")}},
                         "%t"),
            (Lines{"file: x", "far: x", "folder: x", "far: x"}));
}

TEST(WrapperMacros, DoNotCacheSilenceForNonLiteralFormat) {
  EXPECT_EQ(listFile(R"(#define say(to, ...) syslog(LOG_ERR, __VA_ARGS__)
#define SHOW(spec, value) say(out, "is " spec, value)
void f() { say(out, "no disk"); })",
                     "%l %t"),
            Lines{"error no disk"});
}

TEST(WrapperMacros, PreferPublicHeaderAndOmitAmbiguousEnable) {
  EXPECT_EQ(
      listMessages({{"card/card.h", R"(#define SAY(f) if (card_debug) printf("card: " f))"},
                    {"include/net/say.h", R"(#define SAY(f) if (net_debug) printf("net: " f))"},
                    {"src/a.c", R"(void f() { SAY("x"); })"}},
                   "[%e] %t"),
      Lines{"[] net: x"});
}

TEST(WrapperFunctions, PropagateAffixesAndLevel) {
  EXPECT_EQ(listFile(R"(static inline void Note(const char* text, ...) {
  if (FLAG_trace_turbo_scheduler) {
    va_list arguments;
    va_start(arguments, text);
    base::OS::VPrint(text, arguments);
    va_end(arguments);
  }
}
void Scheduler::Run() { Note("block B%d\n", id); })",
                     "%f %l %e %t"),
            Lines{"Scheduler::Run trace --trace-turbo-scheduler block B{id}\n"});
}

TEST(WrapperFunctions, TrackFormatThroughBuffersAndVaLists) {
  EXPECT_EQ(
      listMessages(
          {{"log.c", R"(
static void emit(int line, const char *fmt, va_list list) {
  char text[99];
  vsnprintf(text, sizeof text, fmt, list);
  syslog(LOG_WARNING, "line %d: %s!", line, text);
}
void grumble(int line, const char *fmt, ...) { va_list list; emit(line, fmt, list); }
void chip_say(struct chip *c, const char *fmt, ...) {
  struct va_format vaf = { .fmt = fmt, .va = &args };
  dev_err(c->dev, "%pV", &vaf);
})"},
           {"use.c", R"(void f() { grumble(n, "odd %s", s); chip_say(c, "at %pI4", ip); })"}},
          "%l %t (%o)"),
      (Lines{"warning line {line}: {text}! (built-in (standard))",
             "error {&vaf} (built-in (linux))", "warning line {n}: odd {s}! (defined in log.c)",
             "error at {ip} (defined in log.c)"}));
}

TEST(WrapperFunctions, RejectParameterQuotedInError) {
  EXPECT_EQ(listFile(R"(int load(const char *fmt, ...) {
  vsnprintf(name, 9, fmt, args);
  if (!find(name)) syslog(LOG_ERR, "cannot load the module %s", name);
}
void f() { load("net-%d", n); })",
                     "%l %t"),
            (Lines{"error cannot load the module {name}", "print net-{n}"}));
}

TEST(WrapperFunctions, AcceptMultiArgumentMacro) {
  EXPECT_EQ(listFile(R"(void note(const char *file, int line, int code, const char *fmt, ...) {
  vsyslog(LOG_ERR, fmt, list);
}
void f() { note(HERE, code, "lost %d rows", n); })",
                     "%t"),
            Lines{"lost {n} rows"});
}

TEST(WrapperFunctions, RejectFunctionsThatComputeResult) {
  EXPECT_EQ(listMessages({{"lib.c", R"(struct node *make(int level, const char *fmt, ...) {
  vsnprintf(name, 9, fmt, args);
  syslog(LOG_DEBUG, "%s", name);
  return lookup(name);
}
int moan(const char *fmt, ...) {
  vsnprintf(text, 9, fmt, args);
  syslog(LOG_ERR, "tape drive: %s", text);
  return -EIO;
})"},
                          {"use.c", R"(void f() { make(LOG_ERR, "tty%d", n); moan("jammed"); })"}},
                         "%l %t"),
            (Lines{"debug {name}", "error tape drive: {text}", "print tty{n}",
                   "error tape drive: jammed"}));
}

TEST(UnknownCallees, RecognizeByNameAndLiteral) {
  EXPECT_EQ(listBody(R"(app_log(ctx, APP_LOG_WARNING, "slow by %d ms", n);
                        logger->debug("read {} bytes", n);
                        reportError("no field ", name, " here");
                        MY_LOG(Level::kError) << "lost " << n;
                        render(out, "row %d of", n);
                        EXPECT_ERROR(call(), "bad input given");
                        TypeInfo("two words");
                        debugfs_create("two words");)",
                     "%l %t"),
            (Lines{"warning slow by {n} ms", "debug read {n} bytes", "error no field {name} here",
                   "error lost {n}", "print row {n} of", "text bad input given", "text two words",
                   "text two words"}));
}

TEST(WrapperMacros, InferEnableFromConfigMacro) {
  EXPECT_EQ(listFile(R"(#if IS_ENABLED(CONFIG_POOL_DEBUG)
#define note(...) printf(__VA_ARGS__)
#else
#define note(...)
#endif
void f() { note("pool %d", n); })",
                     "%e %t"),
            Lines{"CONFIG_POOL_DEBUG=y pool {n}"});
}

TEST(Wrappers, MergeFunctionBranchPrefixes) {
  EXPECT_EQ(listFile(R"(void vol_msg(Volume *v, const char *fmt, ...) {
  struct va_format vaf = {fmt, &args};
  if (v) printk("VOL-fs (%s): %pV\n", v->id, &vaf); else printk("VOL-fs: %pV\n", &vaf);
}
void f() { vol_msg(v, "mounted %d", n); })",
                     "%t")
                .back(),
            "VOL-fs{...}: mounted {n}\n");
}

TEST(Wrappers, MergeMacroBranchPrefixes) {
  const std::pair<std::string, std::string> cases[] = {
      {R"(if (p) g_debug("bus%d.%d: " fmt, b, p, n); else g_debug("bus%d: " fmt, b, n))",
       "bus{b}{...}: link up at {n}"},
      {R"(if (p) g_debug("[port] " fmt, n); else g_debug(fmt, n))", "link up at {n}"},
      {R"(if (p) g_debug(fmt " on the port", n); else g_debug(fmt " via the port", n))",
       "link up at {n} on the port"},
      {R"(if (p) g_debug("a " fmt " b: done", n); else g_debug(fmt ": done", n))",
       "a link up at {n} b: done"},
      {R"(if (p) g_debug("UP: " fmt, n); else g_debug("DOWN: " fmt, n))", "link up at {n}"},
      {R"(note_printk("%s: ", 0, fmt); g_debug(fmt, n))", "link up at {n}"},
  };
  for (const auto &[body, text] : cases)
    EXPECT_EQ(
        listFile("#define SAY(fmt, n) " + body + "\nvoid f() { SAY(\"link up at %d\", n); }", "%t"),
        Lines{text})
        << body;
}

TEST(Wrappers, SelectBranchByCallerConstant) {
  EXPECT_EQ(listFile(R"(#ifdef NET_DEBUG
#define net_dbg(kind, fmt) do { if ((kind) & CHAT) g_debug("chat: " fmt); \
  else if ((kind) & FAULT) g_warning("fault: " fmt); } while (0)
#else
#define net_dbg(kind, fmt)
#endif
void f() { net_dbg(FAULT | ONCE, "lost it"); net_dbg(CHAT, "got it"); })",
                     "%l %t [%e]"),
            (Lines{"warning fault: lost it []",
                   "debug chat: got it [-DNET_DEBUG; G_MESSAGES_DEBUG=all]"}));
}

TEST(Wrappers, SubstituteNumericArgumentInCondition) {
  EXPECT_EQ(listFile(R"(void say(int level, const char *fmt, ...) {
  if (options.verbosity >= level) vfprintf(stderr, fmt, args);
}
void f() { say(3, "one two"); say(n, "three four"); VLOG(Depth::DEEP) << "five"; })",
                     "%t [%e]"),
            (Lines{"one two [options.verbosity >= 3]", "three four []", "five []"}));
}

TEST(Wrappers, DispatchOnArgumentCount) {
  EXPECT_EQ(listFile(R"(#define THIRD(a, b, c, ...) c
#define COUNT(...) THIRD(__VA_ARGS__, 2, 1)
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define SAY1(text) printf("1 " text)
#define SAY2(text, n) printf("2 " text, n)
#define SAY(...) JOIN(SAY, COUNT(__VA_ARGS__))(__VA_ARGS__)
void f() { SAY("all done"); SAY("%d left", n); })",
                     "%t"),
            (Lines{"1 all done", "2 {n} left"}));
}

TEST(Wrappers, ListValueHeavyMessageAtDefinition) {
  EXPECT_EQ(
      listFile(
          R"-(#define STATE(q) g_debug("(%s:%s) fill: %u/%u-%u, %u/%u-%u, [%u..%u] => %u bytes, [%u..%u] max", ALL(q))
#define SAY(text) g_debug("state: %s", text))-",
          "%n %l"),
      Lines{"1 text"});
}

TEST(Levels, ResolveCompositeConstants) {
  EXPECT_EQ(listFile(R"(#define KEYS CHANNEL(7, LEVEL_DEBUG)
void f() { app_log(KEYS, "key %d", n); })",
                     "%l"),
            Lines{"debug"});
}

TEST(Prefixes, RequireReachableHeader) {
  EXPECT_EQ(
      listMessages(
          {{"demo/one.h", "#define UNIT_NAME \"demo\""},
           {"include/sleep.h", "#ifndef pr_fmt\n#define pr_fmt(text) \"sleep: \" text\n#endif"},
           {"mm/a.c", "#include <sleep.h>\nvoid f() { pr_info(\"zones ready\"); }"},
           {"mm/b.c", "#define pr_fmt(text) UNIT_NAME \": \" text\nvoid g() { pr_info(\"up\"); }"}},
          "%t"),
      (Lines{"zones ready", "{UNIT_NAME}: up"}));
}

TEST(Events, SkipDisabledEvents) {
  EXPECT_EQ(listMessages({{"trace-events", "disable off(int n) \"n=%d\"\non(int n) \"n=%d\"\n"},
                          {"a.c", "void f() { trace_off(1); trace_on(k); }"}},
                         "%t"),
            Lines{"on n={k}"});
}

TEST(WrapperFunctions, WithoutVariadicParameterPropagateLevelAndEnable) {
  EXPECT_THAT(
      listFile(R"(#define DEBUG_TYPE "widen"
void show(StringRef Prefix, StringRef Msg) { dbgs() << "W: " << Prefix << Msg; }
void reportFailure(StringRef DebugMsg, StringRef UserMsg) {
  LLVM_DEBUG(show("skip: ", DebugMsg));
  errs() << "not widened: " << UserMsg;
}
void f() { reportFailure("may throw here", "it has a call"); reportFailure("tag", "name"); })",
               "%n %l %c [%e] %t"),
      testing::IsSupersetOf(Lines{"7 debug widen [-debug-only=widen] W: skip: may throw here",
                                  "7 error  [] not widened: it has a call"}));
}

TEST(WrapperFunctions, AreNotHiddenByStubs) {
  const std::string logger =
      R"(void tell(const char *fmt, ...) { va_list a; syslog(LOG_WARNING, fmt, a); })";
  for (const std::string stub :
       {"#define tell(...) do { } while (0)", "static inline void tell(const char *fmt, ...) {}"})
    EXPECT_EQ(listMessages({{"lib/tell.c", logger},
                            {"tell.h", "#ifdef QUIET\n" + stub + "\n#endif"},
                            {"a.c", "#include \"tell.h\"\nvoid f() { tell(\"no broom\"); }"}},
                           "%l %t"),
              Lines{"warning no broom"})
        << stub;
}

TEST(WrapperFunctions, OmitAffixesIfTheLinkerChoosesTheDefinition) {
  const auto define = [](const std::string &prefix) {
    return "void complain(const char *fmt, ...) { char text[9]; vsprintf(text, fmt, a); printf(\"" +
           prefix + ": %s\", text); }";
  };
  const std::string caller = R"(void f() { complain("no stamp"); })";
  EXPECT_THAT(
      listMessages({{"a.c", caller}, {"fake.c", define("fake")}, {"log.c", define("real")}}, "%t"),
      testing::Contains("no stamp"));
  EXPECT_THAT(
      listMessages(
          {{"app/a.c", caller}, {"test/fake.c", define("fake")}, {"util/log.c", define("real")}},
          "%t"),
      testing::Contains("real: no stamp"));
}

} // namespace
} // namespace tracelsp
