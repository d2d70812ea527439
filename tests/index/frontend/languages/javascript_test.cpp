#include "tests/index/frontend/languages/language_listing.h"

namespace tracelsp {
namespace {

TEST(JavaScript, ReadsEachTextForm) {
  EXPECT_THAT(listSource("a.js", R"x(console.log('ground %s of %j', n, name, 'and', rest)
console.error(`stone ${ids.map((id) => `#${id}`)} \u{e9} ${hot ? 'hot' : 'cold'}`)
console.log('100%% as it is')
throw new TypeError("no stone " + name))x"),
              ElementsAre("ground {n} of {name} and {rest}",
                          "stone {ids.map((id) => `#${id}`)} é {hot|cold}", "100%% as it is",
                          "no stone {name}"));
}

TEST(JavaScript, IsNotDerailedByRegexLiteralsOrJsx) {
  EXPECT_THAT(listSource("a.tsx",
                         R"x(const quote = /["'`/{]/g, half = a / 2; console.log('a'); b = c / 3;
const pick = <T,>(x: T) => { console.log('b'); };
function View() {
  return <p title="it's {">Don't // "stop <b onClick={() => console.log('c')} /> http://x {n < 3 && <>`</>}</p>;
}
function last() { console.log('d'); })x",
                         "%f %t"),
              ElementsAre(" a", "pick b", "View c", "last d"));
}

TEST(JavaScript, NamesFunctions) {
  EXPECT_THAT(listSource("a.ts", R"(export class Mill<T> extends mix(Base) {
  private async grind<U>(a: U): Promise<{ n: number }> { if (a) { console.log('a'); } }
  #turn = (n: number): void => { run(function () { console.log('b'); }); };
}
Stone.prototype.sift = function inner() { console.log('c'); };
const handlers = { open() { console.log('d'); }, close: async () => console.log('e') };
const typed: Handler<A, B> = (x) => { const y = <Foo>x; console.log('f'); };)",
                         "%f"),
              ElementsAre("Mill.grind", "Mill.#turn", "Stone.sift", "open", "close", "typed"));
}

TEST(JavaScript, NamesDebugChannels) {
  EXPECT_THAT(listSource("a.js", R"(import createDebug from 'debug';
const wire = createDebug('mill:wire');
const say = require('debug')('mill:say');
let trace = util.debuglog('pool', (fn) => { trace = fn; });
const frames = wire.extend('frames');
wire('open'); say(n); trace('close', n); frames('sent');)",
                         "%l %e %t"),
              ElementsAre("debug DEBUG=mill:wire open", "debug DEBUG=mill:say {n}",
                          "debug NODE_DEBUG=pool close {n}", "debug DEBUG=mill:wire:frames sent"));
}

TEST(JavaScript, ReadsPinoAndWinstonFields) {
  EXPECT_THAT(listFields("a.js", R"(log.child({ id }).info({ peer: p.name }, 'turned %d times', n);
logger.warn('slow stone', { took }))"),
              ElementsAre("turned {n} times id=id peer=p.name", "slow stone took=took"));
}

TEST(JavaScript, SkipsMinifiedFiles) {
  std::string bundle;
  for (int count = 0; count < 200; ++count)
    bundle += "a(b),console.log('turned'),";
  EXPECT_THAT(listSource("app.js", bundle), IsEmpty());
}

TEST(JavaScript, SkipsCompiledCopiesOfTheTreesSources) {
  const std::string source = "console.log('turned');\n";
  const std::string compiled = source + "//# sourceMappingURL=a.js.map\n";
  EXPECT_THAT(listMessages({{"p/lib/a.js", compiled},
                            {"p/lib/b.js", compiled},
                            {"p/lib/esm/a.js", compiled},
                            {"p/src/a.js", compiled},
                            {"p/src/a.ts", source},
                            {"p/test/a.js", source}},
                           "%p"),
              ElementsAre("p/lib/b.js", "p/src/a.ts", "p/test/a.js"));
}

TEST(JavaScript, ListsConditions) {
  EXPECT_THAT(listWhen("a.js", R"(function f() {
    if (a) return
    verbose && console.log('a')
    for await (const x of xs) x.on('end', () => { if (x.bad) console.log('b') })
    ok ? g() : console.log('c')
  })"),
              ElementsAre("verbose", "for await (const x of xs) / x.bad", "!ok"));
}

TEST(JavaScript, ReadsTheLevelOfWinstonsLog) {
  const std::string source = R"(const winston = require('winston');
logger.log('error', 'lost %s', x);
logger.log({ level: 'warn', message: 'slow', turns });
this.log('ground %d', n);
)";
  EXPECT_THAT(listSource("a.js", source, "%l"), ElementsAre("error", "warning", "info"));
  EXPECT_THAT(listFields("a.js", source),
              ElementsAre("lost {x}", "slow turns=turns", "ground {n}"));
}

TEST(JavaScript, AChoiceWithAFormatFieldIsAPlaceholder) {
  EXPECT_THAT(listSource("a.js",
                         R"(console.log("job " + (ok ? "done" : "at %d") + " of %s", n, q);)",
                         "%t"),
              testing::ElementsAre(R"(job {ok ? "done" : "at %d"} of {q})"));
}

} // namespace
} // namespace tracelsp
