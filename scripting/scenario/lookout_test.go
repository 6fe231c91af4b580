package scenario

import (
	"slices"
	"strings"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
)

// The first step of this would take minutes.
const bullets = `world { size = 30 } field { count = 1000, dispersion = 3e8 }
	state.updates = state.updates or 0
	function update() state.updates = state.updates + 1 print("update") end
	function finish() print("finish", state.updates) end`

// recordedWindow runs the loop of a recorded scenario.
func recordedWindow(t *testing.T, script string) (*window, *recordedRig) {
	s := newRecordedRig(t)
	return openWindow(s.rig, script, Options{Record: func(file []byte, _ error) { s.file = file }}), s
}

func (w *window) untilNotice(text string) {
	w.t.Helper()
	w.until(text, func(f *frame.Frame) bool {
		return slices.ContainsFunc(f.Notices, func(line frame.Line) bool { return strings.Contains(line.Text, text) })
	})
}

func TestTheEndOfARunBreaksOffASlowStep(t *testing.T) {
	w, s := recordedWindow(t, bullets)
	w.untilNotice("step 1 is very slow: 1000 of the 1000 bodies")
	w.must(w.close())
	want(t, "printed", s.console.String(), "update\nfinish\t1\n")
	want(t, "the hash", s.Sim().Hash(), open(t, bullets, Options{}).Sim().Hash())
	s.wantSameReplay(s.recording())
}

func TestSavesAndAPauseActDuringASlowStep(t *testing.T) {
	w, s := recordedWindow(t, bullets)
	w.untilNotice("very slow")
	w.write("main.lua", bullets+" broken")
	w.until("the error", func(f *frame.Frame) bool { return f.Error != "" })
	w.link.Send(frame.TogglePause{})
	w.until("the pause", func(f *frame.Frame) bool { return f.Paused })
	w.link.Send(frame.Evaluate{Line: `print(state.updates, stats().bodies, stats().time)`})
	w.link.Send(frame.TogglePause{})
	w.until("the run", func(f *frame.Frame) bool { return !f.Paused })
	w.write("main.lua", strings.Replace(bullets, "3e8", "3", 1)+` function on_collision() hud("hit") end`)
	w.untilHUD("hit")
	w.must(w.close())
	wantIn(t, s.console.String(), "update\n1\t1000\t0\n")
	want(t, "notices", strings.Count(s.errors.String(), "very slow"), 1)
	s.wantSameReplay(s.recording())
}

func TestSlowHooksForHitsSayWhyAndCanBeBrokenOff(t *testing.T) {
	w, s := recordedWindow(t, `world { size = 30 } field { count = 6000, dispersion = 100 }
		function on_collision(a)
			for _ = 1, 1e5 do end
			spawn { pos = a.pos }
		end`)
	w.untilNotice("has spawned")
	w.link.Send(frame.TogglePause{})
	w.until("the pause", func(f *frame.Frame) bool { return f.Paused })
	w.must(w.close())
	recorded := s.recording()
	if recorded.Cuts[0] == nil {
		t.Fatal("the first frame was not cut")
	}
	want(t, "the bodies", s.Sim().Len(), 6000+recorded.Cuts[0].Calls)
	want(t, "the first line", string(s.file[:19]), "rubble recording 2\n")
	s.wantSameReplay(recorded)
}

func TestASlowForceInLuaSaysSoAndCanBeBrokenOff(t *testing.T) {
	w, s := recordedWindow(t, `field { count = 20000, radius = 0.1 }
		force(function() for _ = 1, 1e5 do end return vec3(math.random(), 0, 0) end)`)
	w.untilNotice("functions in Lua have been called")
	w.must(w.close())
	want(t, "the steps", s.Sim().Frame(), 0)
}

// cutInputs breaks frames off at chosen places, as the lookout would.
type cutInputs struct {
	inputs
	cut *recording.Cut
}

func (c *cutInputs) plannedCut() (cut *recording.Cut) {
	cut, c.cut = c.cut, nil
	return cut
}

func TestABrokenSaveDuringAFrameLosesNothing(t *testing.T) {
	const script = `world { size = 8 } field { count = 100, dispersion = 30 }
		response { kind = "merge" }
		function update() print("update") end
		function on_wall(a) print(a.id) end
		function on_collision(a, b) print(a.id, b.id, b.alive) end`
	plain := open(t, script, Options{})
	plain.step(3)
	for _, cut := range []recording.Cut{{}, {AfterStep: true}, {AfterStep: true, Calls: 3}} {
		s := record(t, script)
		s.main.inputs = &cutInputs{s.main.inputs, &cut}
		s.step(1)
		want(t, "the frames", s.main.frames, 0)
		s.saveThen(3, "main.lua", "broken")
		want(t, "printed", s.console.String(), plain.console.String())
		want(t, "the hash", s.Sim().Hash(), plain.Sim().Hash())
		s.wantSameReplay(s.end())
	}
}

func TestAReplayRepeatsWhatLuaDidInAStepThatWasUndone(t *testing.T) {
	s := record(t, `world { size = 8 } field { count = 100, dispersion = 30 }
		force(function() return vec3(math.random(), 0, 0) end)
		response { restitution = function() return math.random() end }`)
	cuts := &cutInputs{inputs: s.main.inputs}
	s.main.inputs = cuts
	for _, calls := range []int{1, 50, 103} {
		cuts.cut = &recording.Cut{Calls: calls}
		s.step(2)
	}
	want(t, "the frames", s.main.frames, 3)
	s.wantSameReplay(s.end())
}

func TestASaveEndsAHookThatKeepsItWaiting(t *testing.T) {
	const stuck = `field { count = 1000 }
		function update() state.reached = true print("busy") while true do end end`
	r, busy := newRig(t), make(chan struct{})
	r.must(r.open(stuck, Options{Watch: true, Limits: sandbox.Limits{Time: time.Hour}}))
	r.stage.Console.Out = writerFunc(func() { close(busy) })
	ended := make(chan error)
	go func() { ended <- r.Run(t.Context()) }()
	<-busy
	r.write("main.lua", `field { count = 1000 } function update() if state.reached then quit() end end`)
	r.must(<-ended)
	wantIn(t, r.errors.String(), "main.lua:2: the script was stopped here, because it kept a newer save waiting")
	want(t, "the last id", r.ids()[999], 1000)
}
