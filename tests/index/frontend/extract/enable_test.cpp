#include "tests/index/support/listing.h"

#include "index/query/enable_commands.h"
#include "index/query/filter.h"

namespace tracelsp {
namespace {

TEST(Enable, UsesWrapperGuardCondition) {
  const std::pair<std::string, std::string> cases[] = {
      {"if (!sink || n > verbosity) break;", "!(n > verbosity)"},
      {"if (!sink || !sink->debug) break;", "sink->debug"},
      {"if (log_level >= 2)", "log_level >= 2"},
      {"if (log_callback)", ""},
      {"if (IS_ENABLED(CONFIG_TAPE))", "CONFIG_TAPE=y"},
      {"if (n <= CONFIG_TAPE_NOISE)", ""},
      {"if (DYNAMIC_DEBUG_BRANCH(site))", "file a.cpp line 2 +p"},
  };
  for (const auto &[guard, enable] : cases)
    EXPECT_EQ(listFile("#define SAY(text) do { " + guard + " puts(text); } while (0)\n" +
                           R"(void f() { SAY("x"); })",
                       "%e"),
              Lines{enable})
        << guard;
}

TEST(Enable, IsEmptyIfEveryBranchPrintsError) {
  EXPECT_EQ(listFile(R"(#ifdef TAPE_TRACING
#define tape_err(text) (record(text), puts(text))
#else
#define tape_err(text) puts(text)
#endif
void f() { tape_err("x"); })",
                     "%l [%e]"),
            Lines{"error []"});
}

TEST(Enable, RejectsNumericCategory) {
  EXPECT_EQ(
      listMessages({{"src/debug_utils.h", "void Debug(const char *format, ...) {}"},
                    {"src/a.cc", R"(void f() { Debug(env, Area::DISK, "a"); Debug("b", 0); })"},
                    {"tool/b.cc", R"(void Dump::Debug(const char *format, ...) {}
void f() { per_process::Debug(Area::NET, "c"); })"}},
                   "[%e] %t"),
      (Lines{"[NODE_DEBUG_NATIVE=DISK] a", "[] b", "[NODE_DEBUG_NATIVE=NET] c"}));
}

TEST(Enable, TracesGuardsToSettings) {
  const std::string declarations =
      R"(static cl::opt<unsigned> Depth("walk-depth", cl::desc("How deep"));
MODULE_PARM_DESC(debug, "The debug level");
#define DEBUG_TYPE "pick"
void init() { tracing = getenv("APP_TRACE") != NULL; quiet = !getenv("APP_LOUD"); }
)";
  const std::pair<std::string, std::string> cases[] = {
      {R"(getenv("WIRE_LOG"))", "WIRE_LOG=1"},
      {"tracing && n > 0", "APP_TRACE=1"},
      {R"(getenv("MODE") && !strcmp(getenv("MODE"), "trace"))", "MODE=trace"},
      {R"(tracing && strcasecmp("all", tracing) == 0)", "APP_TRACE=all"},
      {"quiet", "quiet"},
      {"Depth > 2", "-walk-depth=3"},
      {"unlikely((2) <= debug)", "debug=2"},
      {"debug && debug_mask & n", "debug=1; debug_mask & n"},
      {"llvm::DebugFlag && (isCurrentDebugType(DEBUG_TYPE) || (other() && Match))",
       "-debug-only=pick"},
      {"n || FLAG_show_code", "--show-code"},
      {"FLAG_enable_armv7.has_value()", ""},
      {"v8_flags.trace_lazy", "-DDEBUG; --trace-lazy"},
      {"CONFIG_DEBUG_LEVEL", "CONFIG_DEBUG_LEVEL"},
      {"qemu_loglevel_mask(CPU_LOG_INT)", "-d int"},
  };
  for (const auto &[guard, enable] : cases)
    EXPECT_THAT(listFile(declarations + "#define SAY(text) if (" + guard +
                             ") puts(text)\nvoid f() { SAY(\"x\"); }",
                         "%t[%e]"),
                testing::Contains("x\n[" + enable + "]"))
        << guard;
}

TEST(Enable, ALocalSettingAppliesOnlyInItsFunction) {
  EXPECT_THAT(listFile(R"(void net() { int debug = !!getenv("NET_DEBUG"); if (debug) puts("net"); }
void disk() { int debug = !!getenv("DISK_DEBUG"); if (debug) puts("disk"); }
void tape(int debug) { if (debug) puts("tape"); })",
                       "%t[%e]"),
              testing::IsSupersetOf({"net\n[NET_DEBUG=1]", "disk\n[DISK_DEBUG=1]", "tape\n[]"}));
}

TEST(Enable, OmitsNeedlessAndInvalidBuildFlags) {
  const auto listGuarded = [](const std::string &prologue, const std::string &macro) {
    return listFile(prologue + "\n#ifdef " + macro +
                        "\n#define SAY(text) puts(text)\n#else\n#define SAY(text)\n#endif\nvoid "
                        "f() { SAY(\"x\"); }",
                    "%e");
  };
  EXPECT_EQ(listGuarded("", "NDEBUG"), Lines{""});
  EXPECT_EQ(listGuarded("", "LLVM_DEBUG"), Lines{""});
  EXPECT_EQ(listGuarded("", "CONFIG_DEBUG_TCG"), Lines{"CONFIG_DEBUG_TCG=y"});
  EXPECT_EQ(listGuarded("#include \"qemu/osdep.h\"", "CONFIG_DEBUG_TCG"),
            Lines{"./configure --enable-debug-tcg"});
}

TEST(Enable, SelectsDynamicDebugByFileName) {
  EXPECT_EQ(listMessages(SourceTree{{"drivers/link/a.c", R"(#define pr_fmt(fmt) "PM: " fmt
#define dev_fmt pr_fmt
#ifdef CONFIG_LINK_DEBUG
#define LINK_DBG(text) printk(text)
#else
#define LINK_DBG(text) pr_debug(text)
#endif
#define emit(rate, type, text) if ((type) & FYI && linkFYI & INFO) pr_debug_##rate(text); else if ((type) & VFS) pr_err(text)
#define link_dbg(type, text) if ((type) & ONCE) emit(once, type, text); else emit(ratelimited, type, text)
void f() { dev_dbg(dev, "a"); LINK_DBG("b"); link_dbg(FYI, "c"); link_dbg(VFS, "d"); })"}},
                         "%t [%e]"),
            (Lines{"PM: a [file a.c line 10 +p]", "PM: b [file a.c line 10 +p]",
                   "PM: c [linkFYI & INFO; file a.c line 10 +p]", "PM: d []"}));
}

TEST(Enable, IgnoresDefinitionsThatOnlyCheckTheFormat) {
  const std::string real = "#define SAY(text) if (debug) puts(text)\n";
  const std::string stub = "#define SAY(text) if (0) pr_debug(text)\n";
  for (const std::string &branches : {"#ifdef TAPE_DEBUG\n" + real + "#else\n" + stub,
                                      "#ifndef TAPE_DEBUG\n" + stub + "#else\n" + real})
    EXPECT_EQ(listFile(branches + "#endif\nvoid f() { SAY(\"x\"); }", "%e"),
              Lines{"-DTAPE_DEBUG; debug"});
}

TEST(Enable, DependsOnTheProgramOfTheFile) {
  const std::string source = R"(void f() { debug("up"); })";
  EXPECT_EQ(listMessages({{"log.h", "#define debug(...) sshlog(SYSLOG_LEVEL_DEBUG1, __VA_ARGS__)"},
                          {"ssh-agent.c", source},
                          {"sshd.c", source}},
                         "%e"),
            (Lines{"-d", "LogLevel=DEBUG1"}));
}

TEST(EnableCommands, MergeOptionsAndSeparateConditions) {
  const auto getCommands = [](const std::string &body) {
    const Snapshot snapshot = indexTree({{"a.cpp", "void f() {\n" + body + "\n}"}});
    return getEnableCommands(listMessages(snapshot, Filter()));
  };
  EXPECT_EQ(getCommands(R"(DEBUG_WITH_TYPE("a", dbgs() << "x"); LLVM_DEBUG(dbgs() << "y");)").lines,
            Lines{"-debug"});
  EXPECT_EQ(
      getCommands(
          R"(OptimizationRemark("a", "n", I) << "x"; OptimizationRemark("b", "n", I) << "y";)")
          .lines,
      Lines{"-pass-remarks='a|b'"});
  EXPECT_EQ(getCommands(R"x(if (getenv("$(id)")) puts("x");)x").lines, Lines{});
  const EnableCommands commands =
      getCommands("#define SAY(text) if (port->debug) puts(text)\nSAY(\"x\");");
  EXPECT_EQ(commands.lines, Lines{});
  EXPECT_EQ(commands.conditions, Lines{"port->debug"});
  EXPECT_EQ(commands.messageCount, 0U);
}

} // namespace
} // namespace tracelsp
