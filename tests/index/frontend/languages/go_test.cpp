#include "tests/index/frontend/languages/language_listing.h"

namespace tracelsp {
namespace {

TEST(Go, FormatsVerbsAndJoinsOperands) {
  EXPECT_THAT(listSource("a.go", R"x(package mill
func (m *Mill[T]) grind() interface{} {
	log.Printf("ground %+v of %q, 100%% at %[1]d", n, name)
	log.Println("stone", m.id, "stopped")
	fmt.Fprint(os.Stderr, `raw \n `, n)
	return fmt.Errorf("grinding %s: %w", name, err)
})x",
                         "%f %l %t"),
              ElementsAre("Mill.grind info ground {n} of {name}, 100% at {n}",
                          "Mill.grind info stone {m.id} stopped", R"(Mill.grind print raw \n {n})",
                          "Mill.grind error grinding {name}: {err}"));
}

TEST(Go, ReadsTheFieldsOfEachLibrary) {
  EXPECT_THAT(listFields("a.go", R"(package mill
func run() {
	lg.With(zap.Int("id", id)).Warn("zap", zap.String("peer name", p.peer), zap.Error(err))
	slog.InfoContext(ctx, "slog", "turns", n, slog.Bool("ok", ok))
	logrus.WithFields(logrus.Fields{"size": size}).WithError(err).Errorf("logrus %d", n)
	log.Debug().Str("grain", g).Err(err).Msg("zerolog")
	klog.ErrorS(err, "klog", "pod", pod)
	level.Warn(logger).Log("msg", "go-kit", "err", err)
	log.Info("joined:", err)
})"),
              ElementsAre("zap id=id peer name=p.peer error=err", "slog turns=n ok=ok",
                          "logrus {n} size=size error=err", "zerolog grain=g error=err",
                          "klog pod=pod", "go-kit err=err", "joined:{err}"));
}

TEST(Go, TakesTheLevelFromTheChain) {
  EXPECT_THAT(listSource("a.go", R"(package mill
func run() {
	klog.V(4).Infof("a")
	log.Warn().Msg("b")
	level.Error(l).Log("msg", "c")
	_ = err.Error()
})",
                         "%l %e"),
              ElementsAre("debug -v=4", "warning ", "error "));
}

TEST(Go, FollowsWrappersAndConstants) {
  EXPECT_THAT(listMessages({{"mill/a.go", "package mill\nfunc f() {\n\temit(\"stone %d cracked\", "
                                          "n)\n\tlog.Printf(stopFormat, n)\n}\n"},
                            {"mill/b.go", R"(package mill
const stopFormat = "stopped at %d"
func emit(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	log.Print("[mill] " + line)
})"}},
                           "%p %x %t"),
              testing::IsSupersetOf(
                  {"mill/a.go  [mill] stone {n} cracked", "mill/a.go mill/b.go:2 stopped at {n}"}));
}

TEST(Go, ListsConditions) {
  EXPECT_THAT(listWhen("a.go", R"(package mill
func run() {
	if err := open(); err != nil {
		log.Print("a")
	}
	for _, x := range []int{1, 2} {
		switch x {
		case 1:
			log.Print("b")
		case 2:
			fallthrough
		default:
			log.Print("c")
		}
	}
})"),
              ElementsAre("err != nil", "for _, x := range []int{1, 2} / switch x case 1:",
                          "for _, x := range []int{1, 2} / switch x case 2: default:"));
}

TEST(Go, CountsArguments) {
  EXPECT_THAT(listArgumentMismatches("a.go", R"(package mill
func run() {
	log.Printf("%d of %d", n)
	log.Printf("done", n)
	log.Printf("%d of %d", pair())
	log.Printf("%d of %d", values...)
	log.Printf("%[1]d of %[1]d %*d", n, w, m)
	log.Printf(prefix+"%d", n, m)
})"),
              ElementsAre("3: 2/1", "4: 0/1"));
}

TEST(Go, ReadsGoKitBesideSlog) {
  EXPECT_THAT(listFields("a.go", R"(package mill
import (
	"log/slog"
	"github.com/go-kit/log/level"
)
func run() {
	level.Info(l).Log("msg", "go-kit", "blocks", n)
	s.Log(ctx, slog.LevelWarn, "slog", "turns", n)
})"),
              ElementsAre("go-kit blocks=n", "slog turns=n"));
}

TEST(Go, DefaultsZerologsErrToTheErrorLevel) {
  EXPECT_THAT(listSource("a.go", R"(package mill
import "github.com/rs/zerolog/log"
func run() {
	log.Err(err).Msg("a")
	log.Info().Err(err).Msg("b")
})",
                         "%l"),
              ElementsAre("error", "info"));
}

TEST(Go, AppliesTheVerbosityOfAGuard) {
  EXPECT_THAT(listSource("a.go", R"(package mill
func run() {
	if klog.V(5).Enabled() {
		klog.Info("a")
		klog.V(6).Info("b")
	} else {
		klog.Info("c")
	}
	if v := klog.V(3); v.Enabled() {
		klog.Warning("d")
	}
	if ready && glog.V(2) { glog.Info("e") }
	if hot || klog.V(4).Enabled() { klog.Info("f") }
	if !klog.V(4).Enabled() { klog.Info("g") }
})",
                         "%t %l %e"),
              ElementsAre("a debug -v=5", "b debug -v=6", "c info ", "d warning -v=3",
                          "e debug -v=2", "f info ", "g info "));
}

TEST(Go, SeparatesOperandsThatAreNotStrings) {
  EXPECT_THAT(listSource("a.go", R"(package mill
func run(turns, load int, name string) {
	speed := 1.5
	log.Print("stopped:", turns, load, name, speed, len(name), err, "now")
	log.Print("stopped:", other, turns)
})"),
              ElementsAre("stopped:{turns} {load}{name}{speed} {len(name)} {err}now",
                          "stopped:{other}{turns}"));
}

} // namespace
} // namespace tracelsp
