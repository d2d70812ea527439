#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

TEST(Formats, BindPlaceholdersToArguments) {
  const std::pair<std::string, std::string> cases[] = {
      {R"(printf("%-5d%% of %08lx\t%c", a, b, c);)", "{a}% of {b}\t{c}"},
      {R"(printf("%*d %.*s %d", w, a, n, s, b);)", "{a} {s} {b}"},
      {R"(printf("%2$s before %1$d", a, b);)", "{b} before {a}"},
      {R"-(syslog(LOG_ERR, "%s: %m (%d)", a, b);)-", "{a}: {strerror(errno)} ({b})"},
      {R"(printf("%" PRIu64 " at 0x%08"HWADDR_PRIx"!", a, b);)", "{a} at 0x{b}!"},
      {R"(printf("%" SIZE_MODIFIER "d and " ID_FORMAT " then %d", a, b, c);)",
       "{a} and {b} then {c}"},
      {R"(printf(MODULE ": %d", a);)", "{MODULE}: {a}"},
      {R"(printf("%pOF", p);)", "{p}OF"},
      {R"(vol_warn(v, "%d at %pS", a, p);)", "{a} at {p}"},
      {R"(printk("%pOF %luK", p, k);)", "{p} {k}K"},
      {R"(printf("%s: %s %s", __func__, "word", on ? "on" : "off");)", "f: word {on|off}"},
      {R"(app_log("%z of %uz, %04XD in %us", a, b, c, d);)", "{a} of {b}, {c} in {d}s"},
      {R"(app_log("got %" "p\aA" "!", a);)", "got {a}!"},
      {R"(printf("100% sure");)", "100% sure"},
      {R"(std::print("{{{}}} {:>{}} {} 5%d", a, b, w, c);)", "{{a}} {b} {c} 5%d"},
      {R"(fmt::println(stderr, "{1} {0:x}", a, b);)", "{b} {a}\n"},
      {R"(printf(_("no %s"), a);)", "no {a}"},
      {R"-(printf((char *)"no %s", a);)-", "no {a}"},
      {R"(wprintf(L"wide %ls", a);)", "wide {a}"},
      {R"(printf(R"-(raw \n "%d")-", a);)", "raw \\n \"{a}\""},
      {R"(printf("\x41\101\u00e9\e\020");)", "AA\xC3\xA9\x1b\xEF\xBF\xBD"},
      {R"(printf("%{public}s at %I64d", a, b);)", "{a} at {b}"},
      {R"(os_log(log, "for %{public}s", a);)", "for {a}"},
      {R"(LLDB_LOG_ERROR(log, e, "{1}: {0}", a);)", "{a}: {e}"},
      {R"(APP_WARN(sink, "lost " << a << " rows");)", "lost {a} rows"},
      {R"(logger->info("started"); table.info("name");)", "started"},
      {R"(puts("100%d");)", "100%d\n"},
      {"printf(\"v1\"\n#ifdef X\n\" (x)\"\n#endif\n\" %d\"\n#if Y\n\" %s\"\n#endif\n, a\n#if Y\n, "
       "b\n#endif\n);",
       "v1{ (x)|} {a} {b}"},
  };
  for (const auto &[source, text] : cases)
    EXPECT_EQ(listBody(source), Lines{text}) << source;
}

TEST(Formats, SpreadMultiValueMacro) {
  const std::pair<std::string, std::string> cases[] = {
      {R"-("%d %d:%d %d", a, PAIR(p), b)-", "{a} {PAIR(p)}:{PAIR(p)} {b}"},
      {R"-("%d,%d,%d %d %d", Triple(t), ONE(a), b)-",
       "{Triple(t)},{Triple(t)},{Triple(t)} {ONE(a)} {b}"},
      {R"-("%d.%d.%d %d %d", FAR(p), LIMIT, b)-", "{FAR(p)}.{FAR(p)}.{FAR(p)} {LIMIT} {b}"},
      {R"-("%d.%d %d %d.%d", FAR(p), a, FAR(q))-", "{FAR(p)}.{FAR(p)} {a} {FAR(q)}.{FAR(q)}"},
      {R"-("%d %d %d %d %d", FAR(p), a, OTHER(q), b)-", "{FAR(p)} {%d} {%d} {OTHER(q)} {b}"},
      {R"-("%d %d %d", LOOP(p), a)-", "{LOOP(p)} {LOOP(p)} {a}"},
      {R"-("%d %d", a)-", "{a} {%d}"},
  };
  for (const auto &[arguments, text] : cases)
    EXPECT_EQ(listFile("#define PAIR(p) (p).x, (p).y\n#define Triple(t) PAIR(t), (t).z\n"
                       "#define ONE(a) f(a, 1)\n#define LOOP(p) LOOP(p), LOOP(p)\n"
                       "void f() { printf(" +
                           arguments + "); }",
                       "%t"),
              Lines{text})
        << arguments;
}

TEST(Formats, IgnoreCudaKernelLaunch) {
  EXPECT_EQ(listBody(R"(log_sums<<<grid, block>>>(p); puts("done");)"), Lines{"done\n"});
}

TEST(Formats, IncludeValuesFromNestedMacros) {
  EXPECT_EQ(listFile(R"(#define NAMED(fmt) "%s: " fmt, name
#define PLACED(fmt) NAMED("line %d: " fmt), line
void f() { printf(PLACED("got %d"), n); })",
                     "%t"),
            Lines{"{name}: line {line}: got {n}"});
}

TEST(Formats, PreserveSpecs) {
  const Snapshot snapshot = indexTree({{"a.c", R"(void f() { printf("%08" PRIx64, n); })"}});
  const Message message(*snapshot.find("a.c"), 0);
  EXPECT_EQ(message.getParts().at(0).spec, "%08llx");
  EXPECT_EQ(message.getPattern(), std::string(1, marker::hex));
}

TEST(Formats, YieldMessageForEachBranch) {
  EXPECT_EQ(listBody(R"(printf(ok ? "kept %d" : "lost %d", n);)"), (Lines{"kept {n}", "lost {n}"}));
  EXPECT_EQ(listBody(R"(printf(ngettext("%d file", "%d files", n), n);)"),
            (Lines{"{n} file", "{n} files"}));
}

TEST(Formats, ExpandKnownStringMacros) {
  EXPECT_EQ(
      listMessages({{"inc/types.h", "#define ADDR_FORMAT \"%016\" PRIx64\n#define NAME \"disk\""},
                    {"other/x.h", "#define NAME \"wrong\""},
                    {"src/a.c", R"(#include "types.h"
#define PFX NAME ": "
#define STR_(x) #x
#define STR(x) STR_(x)
#ifdef BIG
#define KIND "big"
#else
#define KIND "small"
#endif
void f() { printf(PFX KIND " at " ADDR_FORMAT " line " STR(__LINE__), a); })"}},
                   "%t"),
      Lines{"disk: {KIND} at {a} line {STR(__LINE__)}"});
}

TEST(Formats, FollowEachDialect) {
  const std::pair<std::string, std::string> cases[] = {
      {R"(printf("%Id of %w32d or %wf8x", a, b, c);)", "{a} of {b} or {c}"},
      {R"(printf("%d ends\0 here", n);)", "{n} ends"},
      {R"(errs() << formatv("{{{ 1 }}} {0,-4}", a, b);)", "{{b}}} {a}"},
      {R"(qInfo().nospace() << "got[" << n;)", "got[{n}"},
      {R"(qInfo() << QString("%2 of %1%").arg(a, 4).arg(b);)", "{b} of {a}%"},
      {R"(label->setText(tr("copied %1 files to %2").arg(n, path));)",
       "copied {n} files to {path}"},
      {R"(std::cerr << boost::format("%1% of %2%") % a % b;)", "{a} of {b}"},
      {R"(log_info("%s", absl::StrCat("took ", n, " ms").c_str());)", "took {n} ms"},
      {R"(log_info(translate("took %d ms"), n);)", "took {n} ms"},
  };
  for (const auto &[source, text] : cases)
    EXPECT_EQ(listBody(source), Lines{text}) << source;
}

TEST(Formats, InheritTheLevelOfTheCallThatPrintsThem) {
  EXPECT_EQ(listFile(R"(#define app_debug_if(on, text) if (on) write(decorate(text))
void f() {
  log_warn(fmt("lost %d rows", n));
  log_error(compose("lost %d columns", n));
  app_debug_if(on, fmt::format("lost {} pages", fmt::format("{}", n)));
})",
                     "%l %t"),
            (Lines{"warning lost {n} rows", "error lost {n} columns", "debug lost {n} pages"}));
}

} // namespace
} // namespace tracelsp
