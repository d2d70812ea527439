#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

TEST(Levels, InferFromArguments) {
  const std::pair<std::string, std::string> cases[] = {
      {R"(app_log(APP_LOG_DEBUG(3), "so far");)", "debug"},
      {R"(app_log(PTR_ERR(p), "so far");)", "info"},
      {R"(app_log(state == LINK_ERROR, "so far");)", "info"},
      {R"(app_log(app_log_warn, "so far");)", "warning"},
      {R"(app_log(DISK_ERRORS | WITH_ERRNO, "so far");)", "error"},
      {R"(app_log(APP_TRACE_ROUTES, "so far");)", "trace"},
      {R"(app_log(APP_TRACE_ROUTES, LOG_ERR, "so far");)", "error"},
      {R"(app_log(ctx, "warning", "so far");)", "warning"},
      {R"(sink->info(LogLevel::Error, "so far");)", "error"},
      {R"(tell(peer, LOG_NOTICE, "so far");)", "info"},
      {R"(finish(Status::Error, "so far");)", "text"},
      {R"(choice(LogLevel::Error, "error", "so far");)", "text"},
      {R"(app_vlog(ctx, "so far", list);)", "info"},
      {R"(run_and_log(job, "so far");)", "text"},
      {R"(LOGW("so far");)", "warning"},
      {R"(report("so far", node);)", "print"},
      {R"(TEST_MESSAGE("so far");)", "print"},
      {R"(make_report("so far");)", "text"},
      {"\n#define NET_IO channel(7, AS_DEBUG)\napp_log(NET_IO, \"so far\");", "debug"},
      {R"(dprintf(fd, "so far");)", "print"},
      {R"(dprintf("so far");)", "debug"},
  };
  for (const auto &[source, level] : cases)
    EXPECT_EQ(listBody(source, "%l %t"), Lines{level + " so far"}) << source;
}

TEST(Levels, InferFromFirstStreamOperand) {
  EXPECT_EQ(listBody(R"(journal << app::Logger::Warning << "slow by " << n;
                        out << Colour::Error << "red";)",
                     "%l %t"),
            (Lines{"warning slow by {n}", "print {Colour::Error}red"}));
}

TEST(Levels, AssignErrorToThrownText) {
  EXPECT_EQ(listBody(R"(throw BadInput("no field " + name + quote(name, "in quotes"));
                        throw Wrapped(fmt::format("row {}", n));
                        keep(BadInput("not thrown"));)",
                     "%l %t"),
            (Lines{"error no field {name}{quote(name, \"in quotes\")}", "text in quotes",
                   "error row {n}", "text not thrown"}));
}

TEST(Levels, DefaultToDebugUnderDebugMacro) {
  EXPECT_EQ(listFile(R"(#ifdef TAPE_DEBUG
#define say(level, ...) syslog(level, __VA_ARGS__)
#else
#define say(level, ...)
#endif
void f() { say(REWIND, "a"); say(LOG_ERR, "b"); })",
                     "%l %e %t"),
            (Lines{"debug -DTAPE_DEBUG a", "error -DTAPE_DEBUG b"}));
}

} // namespace
} // namespace tracelsp
