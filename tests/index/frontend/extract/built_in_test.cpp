#include "tests/index/support/listing.h"

#include "index/rules/config.h"

namespace tracelsp {
namespace {

TEST(BuiltInRules, ParseWithoutErrors) {
  const Config config = parseConfig("");
  for (const ConfigDiagnostic &problem : config.problems)
    ADD_FAILURE() << problem.line << ": " << problem.field << ": " << problem.message;
  EXPECT_GT(summarizeRules(*config.rules).size(), 100U);
}

TEST(BuiltInRules, RecognizeEachLibrary) {
  const std::pair<std::string, std::string> cases[] = {
      {R"(LDBG("tile", 2) << "n=" << n;)", "debug [-debug-only=tile] n={n}"},
      {R"(LLDB_LOG(log, "pid {0}", p);)", "debug [] pid {p}"},
      {R"(llvm_unreachable("50%d");)", "fatal [] 50%d"},
      {R"(dev_dbg(dev, "irq %d\n", n);)", "debug [file a.cpp line 1 +p] irq {n}\n"},
      {"pr_debug(\"irq %d\",\n n);", "debug [file a.cpp line 1-2 +p] irq {n}"},
      {R"(printk(KERN_WARNING "hot");)", "warning [] hot"},
      {R"(drm_dev_dbg(dev, DRM_UT_KMS, "mode");)", "debug [drm.debug=0x4] mode"},
      {R"(elog(DEBUG2, "page %u", p);)", "debug [log_min_messages=debug2] page {p}"},
      {R"(elog(quiet ? DEBUG1 : LOG, "page");)", "debug [] page"},
      {R"(qemu_log_mask(LOG_UNIMP, "op %x", o);)", "warning [-d unimp] op {o}"},
      {R"(error_setg_errno(errp, e, "no %s", s);)", "error [] no {s}: {strerror(errno)}"},
      {R"(serverLog(LL_VERBOSE | LL_RAW, "hello");)", "debug [loglevel verbose] hello"},
      {R"(syslog(LOG_DAEMON | LOG_NOTICE, "up");)", "info [] up"},
      {R"(g_debug("at %d", n);)", "debug [G_MESSAGES_DEBUG=all] at {n}"},
      {R"(g_log("Net", G_LOG_LEVEL_DEBUG, "at");)", "debug [G_MESSAGES_DEBUG=all] at"},
      {R"(g_log("Net", G_LOG_LEVEL_ERROR, "at");)", "fatal [] at"},
      {R"(VLOG_IF_EVERY_N(3, busy, 10) << "again";)", "debug [--v=3] again"},
      {R"(CHECK_OK(status) << "no table";)", "fatal [] no table"},
      {R"(PLOG_EVERY_N(ERROR, 3) << "open";)", "error [] open: {strerror(errno)}"},
      {R"(LOG_IF(WARNING, n > 1) << "many";)", "warning [] many"},
      {R"(VLOG(2) << "detail";)", "debug [--v=2] detail"},
      {R"(ABSL_PLOG(ERROR) << "open";)", "error [] open: {strerror(errno)}"},
      {R"(spdlog::warn("{:x} left", n);)", "warning [] {n} left"},
      {R"(SPDLOG_LOGGER_TRACE(logger, "in");)", "trace [] in"},
      {R"(BOOST_LOG_TRIVIAL(fatal) << "end";)", "fatal [] end"},
      {R"(qCDebug(net) << "got" << n;)", "debug [] got {n}"},
      {R"(qWarning("got %d", n);)", "warning [] got {n}"},
      {R"(ALOGV("frame %d", n);)", "trace [-DLOG_NDEBUG=0] frame {n}"},
      {R"(ALOGE_IF(name == "a b", "frame %d", n);)", "error [] frame {n}"},
      {R"(ALOG_ASSERT(n > 0, "frame %d", n);)", "fatal [] frame {n}"},
      {R"(__android_log_print(ANDROID_LOG_ERROR, "tag", "x%d", n);)", "error [] x{n}"},
      {R"(LOG_WRN("low");)", "warning [] low"},
      {R"(ESP_LOGI(TAG, "heap %u", n);)", "info [] heap {n}"},
      {R"(perror("open");)", "error [] open: {strerror(errno)}\n"},
      {R"(std::cerr << std::hex << n;)", "print [] {n}"},
      {R"(snprintf(out, size, "%d.%d", a, b);)", "print [] {a}.{b}"},
      {"\n#ifdef WAL_DEBUG\nelog(LOG, \"w\");\n#endif", "info [-DWAL_DEBUG] w"},
  };
  for (const auto &[source, expected] : cases)
    EXPECT_EQ(listBody(source, "%l [%e] %t"), Lines{expected}) << source;
}

TEST(BuiltInRules, ShareRangeAndLevelWithinGroup) {
  EXPECT_EQ(listBody(R"(ereport(WARNING,
                          (errcode(X), errmsg_plural("%d row", "%d rows", n, n),
                           full ? errdetail("It is full.") : 0, errhint(hint)));)",
                     "%n-%N %l %t"),
            (Lines{"1-3 warning {n} row", "1-3 warning {n} rows", "1-3 warning It is full.",
                   "1-3 warning {hint}"}));
}

TEST(BuiltInRules, ApplyPerFileFormatMacro) {
  EXPECT_EQ(
      listMessages({{"include/linux/printk.h",
                     "#define pr_fmt(f) f\n#define pr_err(...) printk(__VA_ARGS__)"},
                    {"net/own.h", R"(#define pr_fmt(fmt) KBUILD_MODNAME ": %s: " fmt, __func__)"},
                    {"net/a.c", "#include <linux/printk.h>\n#include \"own.h\"\n"
                                R"(void f() { pr_err("bad %d", n); pr_cont("more"); })"},
                    {"net/b.c", R"(void f() { pr_err("plain"); })"}},
                   "%t"),
      (Lines{"{KBUILD_MODNAME}: f: bad {n}", "more", "plain"}));
}

TEST(BuiltInRules, ResolveTraceEventFormat) {
  EXPECT_EQ(
      listMessages({{"hw/trace-events", "# disk.c\nvcpu disk_read(uint64_t at) \"at 0x%\"PRIx64\n"
                                        "disk_idle(void)\n"},
                    {"hw/disk.c",
                     "void f() { trace_disk_read(req->at); trace_disk_idle(); trace_other(); }"}},
                   "%l [%e] %t"),
      (Lines{"trace [-trace disk_read] disk_read at 0x{req->at}",
             "trace [-trace disk_idle] disk_idle"}));
}

TEST(BuiltInRules, MatchRedefinedPgFatal) {
  EXPECT_EQ(listMessages({{"pg_dump/pg_backup_utils.h",
                           "#define pg_fatal(...) if (verbosity) printf(__VA_ARGS__)"},
                          {"pg_dump/a.c", R"(void f() { pg_fatal("no table"); })"}},
                         "%l [%e] %t"),
            Lines{"fatal [] no table"});
}

TEST(BuiltInRules, AddPanicPrefix) {
  EXPECT_EQ(listMessages({{"kernel/panic.c", "void panic(const char *fmt, ...) {}"},
                          {"init/a.c", R"(void f() { panic("no init"); })"}},
                         "%t"),
            Lines{"Kernel panic - not syncing: no init"});
}

TEST(BuiltInRules, PreferSystemRuleToDistantDefinition) {
  const std::string macro = "#define dprintf(level, ...) printf(__VA_ARGS__)";
  EXPECT_EQ(listMessages({{"bios/a.h", macro},
                          {"bios/a.c", R"(void f() { dprintf(1, "up"); })"},
                          {"tool/c.c", R"(void f() { dprintf(fd, "up"); })"}},
                         "%l"),
            (Lines{"debug", "print"}));
}

TEST(BuiltInRules, SelectRuleByVisibleDefinition) {
  EXPECT_EQ(
      listMessages(
          {{"ssh/log.h", "#define debug2_fr(r, ...) sshlog(SYSLOG_LEVEL_DEBUG2, __VA_ARGS__)\n"
                         "#define debug(...) sshlog(SYSLOG_LEVEL_DEBUG1, __VA_ARGS__)"},
           {"ssh/a.c", R"(void f() { debug2_fr(r, "key %d", k); debug("up"); })"},
           {"tool/log.h", R"(#define debug(...) fprintf(stderr, "tool: " __VA_ARGS__))"},
           {"tool/b.c", R"(void f() { debug("up"); })"},
           {"x/clangd/support/Logger.h",
            "template <class... T> void elog(const char *Fmt, T &&...V) { emit(Fmt); }"},
           {"x/clangd/c.cpp", "#include \"support/Logger.h\"\n"
                              R"(void f() { elog("lost {0}", n); })"}},
          "%l [%e] %t"),
      (Lines{"debug [LogLevel=DEBUG2] f: key {k}: {ssh_err(r)}", "debug [LogLevel=DEBUG1] up",
             "debug [] tool: up", "error [] lost {n}"}));
}

} // namespace
} // namespace tracelsp
