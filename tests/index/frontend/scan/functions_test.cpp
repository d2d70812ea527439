#include "tests/index/support/listing.h"

namespace tracelsp {
namespace {

/// Replaces each `@` with a message and returns the names of the enclosing functions.
Lines listMarkedFunctions(std::string source, const std::string &path = "a.cpp") {
  for (size_t offset = source.find('@'); offset != std::string::npos;
       offset = source.find('@', offset))
    source.replace(offset, 1, "puts(\"got here\");");
  return listMessages(SourceTree{{path, source}}, "%f");
}

TEST(FunctionScan, ParsesEveryKindOfHeader) {
  const std::pair<std::string, std::string> cases[] = {
      {"static int *find(int key) { @ }", "find"},
      {"struct node *next(struct node *n)\n{\n@\n}", "next"},
      {"Pool::Pool(int n) : size(n), free{n}, name{} { @ }", "Pool::Pool"},
      {"Pool::Pool(Options o = {}) : Base<int>{o} { @ }", "Pool::Pool"},
      {"Pool::~Pool() noexcept(false) { @ }", "Pool::~Pool"},
      {"bool Pool::operator()(int a) const { @ }", "Pool::operator()"},
      {"Out &operator<<(Out &o, Pool p) { @ }", "operator<<"},
      {"Pool &Pool::operator=(Pool &&) { @ }", "Pool::operator="},
      {"Pool::operator bool() const { @ }", "Pool::operator bool"},
      {"template <class T = int>\nvoid Map<T, Hash<T>>::grow(T t) { @ }", "Map::grow"},
      {"template <> void show<long>(long v) { @ }", "show"},
      {"auto size() const -> decltype(count(1)) { @ }", "size"},
      {"std::function<void(int)> maker() { @ }", "maker"},
      {"template <class T> void put(T t) requires Small<T> { @ }", "put"},
      {"namespace a::b { namespace { struct S final : B<f(1)> { public: void m() { @ } }; } }",
       "a::b::S::m"},
      {"class API_EXPORT Tool { Tool() { @ } };", "Tool::Tool"},
      {"class URL { URL(int x) { @ } };", "URL::URL"},
      {"struct __attribute__((packed)) S { void m() { @ } };", "S::m"},
      {"extern \"C\" { void entry(void) { @ } }", "entry"},
      {"extern \"C\" WEAK int entry(void) { @ }", "entry"},
      {"static __printf(1, 2) int __init setup(char *s) __releases(lock) { @ }", "setup"},
      {"void Queue::pop() LOCKS_EXCLUDED(mutex) { @ }", "Queue::pop"},
      {"REGISTER(thing)\nBEGIN_NAMESPACE\nvoid run() { @ }", "run"},
      {"void (*handler_for(int signal))(int) { @ }", "handler_for"},
      {"int\nold(a, b)\n  int a;\n  char *b;\n{\n@\n}", "old"},
      {"SYSCALL_DEFINE2(resize, size_t, from, int, to)\n{ @ }", "resize"},
      {"TEST_F(PoolTest, Grows) { @ }", "PoolTest::Grows"},
      {"INTERCEPTOR(int, open, const char *path) { @ }", "open"},
      {"void HELPER(rotate)(State *s) { @ }", "rotate"},
      {"static int glue(mix_, TYPE)(int x) { @ }", "mix_TYPE"},
      {"void outer() { auto l = [&](int x) { each(x, [] { @ }); }; }", "outer"},
      {"void outer() { list_for_each(p, head) { @ } }", "outer"},
      {"- (void)drawRect:(Rect)r scale:(int)s { @ }", "drawRect:scale:"},
      {"auto global = [] { @ };", ""},
  };
  for (const auto &[source, name] : cases)
    EXPECT_EQ(listMarkedFunctions(source), Lines{name}) << source;
}

TEST(FunctionScan, IncludesConstructorInitializers) {
  EXPECT_EQ(listFile("A::A() : name(\"two words\") {}\nconst char *s = \"more words\";", "%f:%t"),
            (Lines{"A::A:two words", ":more words"}));
}

TEST(FunctionScan, HandlesConditionalBranchesWithUnbalancedBraces) {
  EXPECT_EQ(listMarkedFunctions(R"(
void opens() {
#if FAST
  if (a) {
#else
  if (b) {
#endif
    @
  }
}
void closes() {
  if (a) {
#ifdef X
  }
#else
  }
#endif
  @
}
#if 0
void dead() { if (x) {
#endif
#ifdef OLD
int headers(int a)
#else
int headers(long a)
#endif
{ @ }
)"),
            (Lines{"opens", "closes", "headers"}));
}

TEST(FunctionScan, IgnoresBracesInCommentsAndLiterals) {
  EXPECT_EQ(
      listMarkedFunctions("void a() { /* } */ // }\n g(R\"x(}\")x\", '}', 1'000, '\\''); @ }\n"
                          "#define CLOSE }\nvoid b() { @ }"),
      (Lines{"a", "b"}));
}

TEST(FunctionScan, RecoversFromMissingOrExtraBrace) {
  EXPECT_EQ(listMarkedFunctions("void a() {\n  if (x) {\n    @\n}\nvoid b() {\n  @\n}\n"),
            (Lines{"a", "b"}));
  EXPECT_EQ(listMarkedFunctions("void a() {\n  @\nvoid b() {\n  @\n}\n"), (Lines{"a", "b"}));
  EXPECT_EQ(listMarkedFunctions("void a() {\n  }\n  @\n}\nvoid b() {\n  @\n}\n"),
            (Lines{"a", "b"}));
}

TEST(FunctionScan, FindsFunctionsInYaccAndLexFiles) {
  EXPECT_EQ(listMarkedFunctions("%{\nvoid before() { @ }\n%}\n%%\nlist: '{' item { @ } ;\n%%\n"
                                "void after() { @ }\n",
                                "g.y"),
            (Lines{"before", "", "after"}));
  EXPECT_EQ(listMarkedFunctions(
                "quote [\"']\n%%\n\\\"[^\"{]* { @ }\n\"{\" { @ }\n%%\nvoid after() { @ }\n", "s.l"),
            (Lines{"", "", "after"}));
}

} // namespace
} // namespace tracelsp
