#include "tests/index/frontend/languages/language_listing.h"

namespace tracelsp {
namespace {

TEST(Rust, FormatsFields) {
  EXPECT_THAT(listSource("a.rs", R"x(fn run() {
    info!("turned {} of {total} at {:>8.2?} {{rpm}} {name}", n, speed, name = self.name);
    println!(r#"raw "{1}" \n {0}"#, a, b);
    warn!("first \
           second {}", if hot { "hot" } else { "cold" });
    log::error!("outer {}", format!("inner {x}"));
  })x"),
              ElementsAre("turned {n} of {total} at {speed} {rpm} {self.name}",
                          "raw \"{b}\" \\n {a}\n", "first second {hot|cold}", "outer inner {x}"));
}

TEST(Rust, LexesLifetimesCharactersAndNestedComments) {
  EXPECT_THAT(listSource("a.rs",
                         R"x(impl<'a, T: Fn() -> u8> Turn<T> for mill::Stone<'a> where T: Send {
    fn turn(&'a self) -> &'a str { let q = '"'; /* a /* b */ info!("no text"); */ 'x: loop { info!("turning"); } }
  })x",
                         "%f %t"),
              ElementsAre("Stone::turn turning"));
}

TEST(Rust, ReadsTracingFields) {
  EXPECT_THAT(
      listFields("a.rs", R"(fn run() {
    tracing::info!(turns = self.turns, %peer, a.b = ?c, "ground {}", grain);
    debug!(load = 3, ?state);
  })"),
      ElementsAre("ground {grain} turns=self.turns peer=peer a.b=c", "load={3} state={state}"));
}

TEST(Rust, NamesTheModuleFromTheManifest) {
  EXPECT_THAT(listMessages({{"mill/Cargo.toml", "[package]\nname = \"grain-mill\"\n"},
                            {"mill/src/bin/tool.rs", R"(fn main() { trace!("a"); })"},
                            {"mill/src/lib.rs", R"(fn f() { debug!(target: "wire", "b"); })"},
                            {"mill/src/stone/mod.rs", R"(mod inner { fn f() { debug!("c"); } })"},
                            {"other.rs", R"(fn f() { log!(Level::Debug, "d"); debug!("e"); })"}},
                           "%l %e"),
              ElementsAre("trace RUST_LOG=tool=trace", "debug RUST_LOG=wire=debug",
                          "debug RUST_LOG=grain_mill::stone::inner=debug", "debug ",
                          "debug RUST_LOG=debug"));
}

TEST(Rust, ReadsErrors) {
  EXPECT_THAT(
      listSource("a.rs",
                 R"(#[doc = "not a message"] enum E { #[error("no stone at {path}")] A { path: P } }
fn f() {
  open(p)
    .with_context(|| format!("cannot open {}", p))?;
  bail!("out of grain");
  x.expect("a stone");
})",
                 "%n %l %t"),
      ElementsAre("1 error no stone at {path}", "4 error cannot open {p}", "5 error out of grain",
                  "6 fatal a stone"));
}

TEST(Rust, InlinesMacroRules) {
  const Lines lines = listMessages(
      {{"a.rs", R"(fn f() { note!(conn, "closed after {} bytes", n); shout!("at {}", t); })"},
       {"m/macros.rs", R"(
macro_rules! note { ($c:expr, $($arg:tt)*) => { log::warn!("[{}] {}", $c, format_args!($($arg)*)) }; }
macro_rules! shout { ($fmt:literal $(, $v:expr)*) => { error!(concat!("mill: ", $fmt) $(, $v)*) }; })"}},
      "%p %l %t");
  EXPECT_THAT(lines, testing::IsSupersetOf({"a.rs warning [{conn}] closed after {n} bytes",
                                            "a.rs error mill: at {t}"}));
}

TEST(Rust, ListsConditions) {
  EXPECT_THAT(listWhen("a.rs", R"(fn f() {
    if let Stone { size } = s { info!("a"); } else if !ready { info!("b"); } else { info!("c"); }
    for x in all { let y = match x { Some(1) => { info!("d") } None => info!("e"), _ => continue }; }
    loop { info!("f"); }
  })"),
              ElementsAre("let Stone { size } = s", "!(let Stone { size } = s) / !ready",
                          "!(let Stone { size } = s) / ready", "for x in all / match x Some(1) =>",
                          "for x in all / match x None =>", ""));
}

TEST(Rust, OmitsTheLevelArgumentFromFields) {
  EXPECT_THAT(listFields("a.rs", R"(fn run() { event!(Level::WARN, turns = n, "slow"); })"),
              ElementsAre("slow turns=n"));
}

TEST(Rust, PadsLiteralValues) {
  EXPECT_THAT(listSource("a.rs", R"(fn f() {
  println!("{:>8} {:6}|{:<4}|{:>8}", "Ground", "rye", "barley", n);
  shell.status("Grinding", &sack)?;
})"),
              ElementsAre("  Ground rye   |barley|{n}\n", "    Grinding {sack}\n"));
}

TEST(Rust, KeepsThePiecesOfABuiltStringApart) {
  EXPECT_THAT(listSource("a.rs", R"(fn f() {
  let mut text = format!("no stone for {}", mill);
  text.push_str(&describe(mill));
  text.push_str(" was found");
  bail!(text);
  let mut line = String::from("out of grain");
  line.push_str(&hint);
  panic!(line);
})",
                         "%n %t"),
              ElementsAre("2 no stone for {mill}", "4  was found", "8 out of grain{hint}"));
}

TEST(Rust, TakesATestsExpectedOutputForText) {
  const std::string source = R"(fn f() { run().with_stderr("out of grain"); })";
  EXPECT_THAT(listSource("src/a.rs", source, "%l"), ElementsAre("print"));
  EXPECT_THAT(listSource("tests/a.rs", source, "%l"), ElementsAre("text"));
}

} // namespace
} // namespace tracelsp
