package scripts_test

import (
	"fmt"
	"testing"

	"rubble/scripting/scenario"
)

func TestThrottleTunnelsAndASlowPassLosesSignals(t *testing.T) {
	for _, want := range []struct{ skip, quickGap, slowGap, lost, tunnelled float64 }{{0, 1, 7, 51, 0}, {5, 6, 12, 5, 9}, {6, 7, 7, 0, 10}} {
		r := play(t, "05-throttling", fmt.Sprint("skip=", want.skip))
		r.want("quick pass: frames between passes", want.quickGap)
		r.want("quick pass: signals lost", 0)
		r.want("quick pass: pairs tunnelled", want.tunnelled)
		r.want("slow pass: frames between passes", want.slowGap)
		r.want("slow pass: signals lost", want.lost)
	}
}

func TestTornReadBendsThePathAndKeepsTheTotals(t *testing.T) {
	for _, sync := range []string{"none", "mutex", "per_body"} {
		r := play(t, "07-torn-reads", "sync="+sync)
		r.wantShown("momentum error", "0 %")
		r.wantShown("energy error", "0 %")
		if hits := r.Stats().Collisions; hits != 1 {
			t.Errorf("%s: %d hits", sync, hits)
		}
		if sync == "none" {
			r.want("torn reads", 19)
			r.wantAtLeast("centre of mass off its line", 0.5)
		} else {
			r.want("torn reads", 0)
			r.wantShown("centre of mass off its line", "0 radii")
		}
	}
}

func TestKicksAreLostOnlyWithoutAGuard(t *testing.T) {
	for sync, want := range map[string]struct{ lost, waits float64 }{"none": {8, 0}, "mutex": {0, 8}, "per_body": {0, 8}, "snapshot": {0, 0}} {
		r := play(t, "08-lost-updates", "sync="+sync)
		r.want("upward momentum given", 64)
		r.want("upward momentum found", 64-8*want.lost)
		r.want("lost updates", want.lost)
		r.want("kicks that had to wait", want.waits)
	}
}

func TestEachGuardLocksItsShareOfTheBodies(t *testing.T) {
	for sync, want := range map[string]struct{ locked, lost float64 }{"none": {0, 2}, "mutex": {300, 0}, "per_body": {2, 0}, "snapshot": {0, 0}} {
		r := play(t, "09-granularity", "sync="+sync, "count=300")
		r.want("held bounce: bodies locked", want.locked)
		r.want("held bounce: lost updates", want.lost)
		r.wantShown("held bounce: momentum lost", fmt.Sprint(want.lost/10))
		if sync != "none" {
			r.want("running: lost updates", 0)
		}
	}
}

func TestOnlyOppositeLockOrdersDeadlock(t *testing.T) {
	broken, mended := play(t, "10-deadlock", "order=opposite"), play(t, "10-deadlock", "order=same")
	broken.wantAtLeast("deadlocks", 1)
	broken.want("bounces", 0)
	mended.want("deadlocks", 0)
	mended.want("waits for a lock", 1)
	mended.want("bounces", 1)
	broken.wantShown("the collision worker locks", "white, then blue")
	broken.wantShown("the movement worker locks", "blue, then white")
	mended.wantShown("the movement worker locks", "white, then blue")
	if through, back := broken.outcome("the balls").Text, mended.outcome("the balls").Text; through != "passed through" || back != "bounced" {
		t.Errorf("the balls %s, and mended they %s", through, back)
	}
}

func TestEachSwapHangsItsOwnKindOfStop(t *testing.T) {
	const asleep, beforeReset = "hung joins of 6, stopped asleep", "hung joins of 6, stopped before the reset"
	for order, want := range map[string]float64{"correct": 0, "check_before_reset": 6} {
		r := play(t, "11-stop-flag", "order="+order)
		r.want(asleep, 0)
		r.want(beforeReset, want)
	}
	// Stop runs on the thread that does the holding, so this one gap is widened and cannot be forced.
	waitUntil(t, "a sleeper misses its flag", func() bool {
		r := play(t, "11-stop-flag", "order=signal_first")
		r.want(beforeReset, 0)
		return r.number(asleep) > 0
	})
}

func TestOnlyLockstepEndsTheSameTwice(t *testing.T) {
	same := play(t, "14-determinism", "mode=lockstep", "count=200")
	same.want("bodies that ended elsewhere", 0)
	if same.Stats().Collisions == 0 {
		t.Error("a gas without hits proves nothing")
	}

	// The only difference between the takes is which worker goes first in a frame.
	turns := write(t, "turns.lua", `return function() return { update = function()
		if threads().mode ~= "async" then return end
		local first, second = "collisions", "movement"
		if stats().frame > 60 then first, second = second, first end
		hold(second)
		advance(first, "wait")
		advance(second, "wait")
	end } end`)
	r := open(t, "14-determinism", scenario.Options{FPS: hurried, Use: []string{turns}}, "mode=async", "count=200").toTheEnd()
	r.wantAtLeast("bodies that ended elsewhere", 100)
	if races := r.Stats().Races; races.TornReads+races.LostUpdates > 0 {
		t.Errorf("the locks let races through: %+v", races)
	}
}
