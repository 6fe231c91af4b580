package scenario

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/worker/lab"
	"rubble/scripting/sandbox"
)

const touchingPair = `threads { mode = "async", sync = "mutex" }
spawn { vel = { 1, 1, 1 }, color = "red" }
spawn { pos = { 0.55, 0.55, 0.55 } }
`

const holdsTheLock = `function init() hold("collisions") hold("movement") end
function update() if stats().frame == 1 then advance("collisions", "write_back") end end
`

func TestKeysStepAPausedRun(t *testing.T) {
	r := open(t, touchingPair, Options{})
	r.send(frame.HoldWorker{Worker: "collisions"}, frame.HoldWorker{Worker: "movement"})
	r.step(1)
	r.send(frame.TogglePause{}, frame.AdvanceWorker{Worker: "collisions"}, frame.AdvanceWorker{Worker: "movement"})
	f := r.drawn()
	want(t, "the collision worker's point", f.Collisions.Hold.Point, frame.PointRead)
	want(t, "whom the mover waits for", f.Movement.Hold.Blocked.From, "collisions")
	r.send(frame.ReleaseWorker{Worker: "collisions"}, frame.ReleaseWorker{Worker: "movement"})
	f = r.drawn()
	want(t, "held", f.Collisions.Hold.On || f.Movement.Hold.On, false)
}

func TestSteppingOutsideAsyncModeSaysWhyNot(t *testing.T) {
	r := open(t, "spawn {}", pictured)
	r.send(frame.AdvanceWorker{Worker: "collisions"}, frame.AdvanceWorker{Worker: "collisions"})
	r.wantError("")
	want(t, "notices", strings.Count(r.errors.String(), "only in async mode"), 1)
	r.wantNotice("only in async mode")
}

func TestNoWorkerStaysHeldByAScriptThatIsGone(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"reload":  func(r *rig) { r.save(strings.Replace(touchingPair, "red", "blue", 1)) }, // which needs the lock
		"restart": func(r *rig) { r.set("holds", "false"); r.send(frame.Restart{}) },
	} {
		r := open(t, touchingPair+holdsTheLock+`param("holds", true) local first = init function init() if params.holds then first() end end`, Options{})
		r.step(2)
		r.try("broken(")
		want(t, "the point after a failed reload", r.drawn().Collisions.Hold.Point, frame.PointWriteBack)
		end(r)
		f := r.drawn()
		want(t, "held after a "+name, f.Collisions.Hold.On || f.Movement.Hold.On, false)
	}
}

func TestAnEndlessLoopOfWorkerCallsEndsAtTheTimeLimit(t *testing.T) {
	for _, calls := range []string{`replace("movement")`, `advance("movement", "wait")`, `hold("collisions") release("collisions")`} {
		r := open(t, `threads { mode = "async" } function init() while true do `+calls+` end end`,
			Options{Limits: sandbox.Limits{Time: 100 * time.Millisecond}})
		r.wantError("without returning")
	}
}

func TestWaitingForASlowWorkerIsNotTheScriptsTime(t *testing.T) {
	// The passes take longer than the time limit in all, however fast the machine is.
	r := open(t, `threads { mode = "async" } collisions { search = "all_pairs" } world { size = 200 }
		field { count = 3000, radius = 0.1, dispersion = 1 }
		function update()
			local ends = stats().real_time + 0.6
			while stats().frame == 2 and stats().real_time < ends do advance("collisions", "wait") end
		end`, Options{Limits: sandbox.Limits{Time: 500 * time.Millisecond}})
	r.step(3)
	r.wantError("")
}

func TestSleepsShowInTheMainLane(t *testing.T) {
	w := openWindow(newRig(t), "spawn {}", Options{})
	w.link.Send(frame.TogglePause{})
	w.until("the pause", func(f *frame.Frame) bool { return f.Paused })
	paused := w.Sim().Now()
	w.link.Send(frame.MoveCamera{})
	w.until("the main loop waking", func(f *frame.Frame) bool {
		marks := f.Timeline[0].Marks
		return len(marks) > 1 && marks[len(marks)-1].At > paused && marks[len(marks)-2].Activity == frame.Waiting
	})
}

func TestAWorkersCrashEndsEvenAWatchedRun(t *testing.T) {
	r := open(t, "spawn {}", Options{})
	crash := &lab.CrashError{Thread: "movement"}
	want(t, "it is passed on", errors.Is(r.stage.AfterHook(crash), crash), true)
}

func TestADeadlockIsLoggedAndDrawnButMakesNoNotice(t *testing.T) {
	r := open(t, touchingPair+`threads { sync = "per_body", fault = "lock_order" }
		function init() hold("collisions") hold("movement") end
		function update()
			advance("collisions", "lock") advance("movement", "wait") advance("collisions", "wait")
		end`, pictured)
	r.step(2)
	f := r.drawn()
	at := slices.IndexFunc(f.Console, func(line frame.Line) bool { return line.Kind == frame.DeadlockLine })
	want(t, "logged", at >= 0 && strings.Contains(r.errors.String(), f.Console[at].Text), true)
	want(t, "waits and notices", [2]int{len(f.Deadlock.Waits), len(f.Notices)}, [2]int{2, 0})
}
