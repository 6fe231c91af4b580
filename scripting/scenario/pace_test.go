package scenario

import (
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
)

func (r *rig) wantPeriod(what string, period time.Duration) {
	r.t.Helper()
	want(r.t, what, r.drawn().Period.Round(time.Microsecond), period.Round(time.Microsecond))
}

func TestEveryStepGetsAPaceThatCanBeWatched(t *testing.T) {
	r := open(t, ``, windowed())
	for keys, period := range map[string]time.Duration{
		"dt = 86400": time.Second / 60, "dt = 1": time.Second / 60, "dt = 1e-12": time.Second / 60,
		"dt = 0.1": time.Second / 10, "dt = 0.002": time.Second / 500, "pace = 0.5": time.Second / 30,
		"dt = 86400, pace = 864000": time.Second / 10, "dt = 1e-6, pace = 1": time.Microsecond,
	} {
		r.save("world { " + keys + " }")
		r.wantPeriod(keys, period)
	}
}

func TestPaceIsASettingLikeAnyOther(t *testing.T) {
	r := open(t, `world { dt = 2 } print(world().pace) function on_key() world { pace = 8 } end`, windowed())
	r.wantPrinted("120")
	r.send(frame.Key{Name: "k", Down: true})
	r.wantPeriod("from a hook", time.Second/4)
	r.set("world.pace", "0.001")
	r.wantControl("world.pace", "0.001", true)

	r.lastDue = time.Now()
	r.main.inbox.arrived.commands = []frame.Command{frame.SetControl{Name: "world.pace", Value: "20"}}
	_, err := r.turn()
	r.must(err)
	r.wantPeriod("a slider does not wait for a far frame", time.Second/10)
	r.send(frame.SetTimeScale{Scale: 2})
	r.wantPeriod("hastened", time.Second/20)
	r.try(`world { pace = 0 }`)
	r.wantError("main.lua:1: world: pace is 0")
}

func TestPaceYieldsToTheFlagAndNeverSlowsAHeadlessRun(t *testing.T) {
	const script = `world { dt = 0.1, pace = 0.01 }`
	flagged := windowed()
	flagged.FPS = 4
	open(t, script, flagged).wantPeriod("--fps", time.Second/4)
	open(t, script, Options{}).wantPeriod("lockstep", 0)
	open(t, script, Options{Mode: world.Async}).wantPeriod("async", time.Second/10)
	open(t, `world { dt = 86400 }`, Options{Mode: world.Async}).wantPeriod("async, by days", time.Second/60)
}

func TestAFastPaceMakesUpForALateTimer(t *testing.T) {
	r, start := open(t, `world { dt = 0.01, pace = 50 }`, windowed()), time.Now()
	r.pace(start)
	r.pace(start.Add(time.Millisecond))
	want(t, "the third frame is due", r.due().Sub(start).Round(time.Microsecond), 400*time.Microsecond)
}
