package scenario

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/internal/machine"
)

const crowd = `
param("bounce", 0.9)
world { size = 20 }
local ship = spawn { radius = 2 }
field { count = 60, dispersion = 5 }
response { restitution = params.bounce }
function on_key(key, down)
  if key == "w" and down then ship:push { 0, 9, 0 } end
  if key == "r" then restart() end
end
`

func holds[C frame.Command](e *recording.Event) bool {
	return e.Input != nil && slices.ContainsFunc(e.Input.Commands, func(c frame.Command) bool { _, is := c.(C); return is })
}

func TestEveryRecordedInputCounts(t *testing.T) {
	s := record(t, crowd)
	s.step(10)
	s.saveThen(10, "main.lua", crowd+"world { gravity = { 0, -3, 0 } }")
	s.then(10, frame.SetControl{Name: "bounce", Value: "0.5"})
	s.then(10, frame.Key{Name: "w", Down: true})
	s.then(2, frame.Grab{Body: 1}, frame.SetTimeScale{Scale: 0.25})
	s.then(5, frame.Drag{To: world.Vec3{X: 4, Y: 1}})
	s.then(10, frame.Throw{Velocity: world.Vec3{Z: 3}})
	s.then(3, frame.MoveCamera{Camera: camera.Camera{Position: world.Vec3{Z: 1}}})
	recorded := s.end()
	s.wantSameReplay(recorded)

	for name, isDropped := range map[string]func(*recording.Event) bool{
		"reload": func(e *recording.Event) bool { return e.Input != nil && e.Input.Saved },
		"param":  holds[frame.SetControl], "key": holds[frame.Key], "drag": holds[frame.Drag],
	} {
		again := replayOf(t, rewritten(t, recorded, func(e *recording.Event) bool { return !isDropped(e) }), Options{})
		if again.err != nil || again.hash == recorded.End.Hash || again.differs == nil {
			t.Fatalf("without the %s: %+v", name, again)
		}
		wantIn(t, again.differs.Error(), "They have the same physics")
	}
	unseen := rewritten(t, recorded, func(e *recording.Event) bool { return !holds[frame.MoveCamera](e) })
	want(t, "hash without a camera that nothing used", replayOf(t, unseen, Options{}).hash, recorded.End.Hash)
}

func TestReplayGoesThroughPausesErrorsAndOtherScenarios(t *testing.T) {
	s := newRecordedRig(t)
	s.write("main.params", "bounce = 0.7")
	s.write("wind.lua", "return 1")
	s.write("stars.csv", "x,y,z,radius\n8,8,8,0.5")
	plugin := s.write("stir.lua", `return function() return { update = function() for b in bodies() do b:push { 0.01, 0, 0 } end end } end`)
	other := s.write("other.lua", crowd+`function init() print("other", stats().real_time) end`)
	script := crowd + `use("drag") field { file = "stars.csv" } world { gravity = { require("wind"), 0, 0 } }
		function on_reload() print(stats().kinetic_energy, params.bounce) end function finish() print("finish") end`
	written, energy := 0, frame.Evaluate{Line: `print(stats().kinetic_energy, math.random())`}
	s.must(s.begin(script, Options{
		Watch: true, OwnParams: true, Seed: new(int64(7)), Use: []string{plugin},
		WriteFile: func(string, string) error { written++; return nil },
	}))
	s.step(3)
	s.saveThen(3, "wind.lua", "return 2 +")
	s.saveThen(3, "wind.lua", "")
	s.saveThen(3, "wind.lua", "return 3")
	s.then(3, frame.TogglePause{}, energy)
	s.then(3, frame.Key{Name: "r"})
	s.then(3, frame.StepOnce{}, frame.StepOnce{})
	s.then(3, frame.Grab{Body: 1}, frame.Drag{To: world.Vec3{Y: 3}}, frame.Throw{}, frame.TogglePause{})
	s.then(3, frame.Evaluate{Line: `function update() spawn { pos = { 1, 1, 9 } } error("late") end`})
	s.then(3, energy, frame.SaveParams{})
	s.saveThen(3, "main.lua", script+" ")
	s.then(3, energy, frame.SetControl{Name: "world.dt", Value: "0.01"}, frame.Restart{}, frame.Open{Name: "nowhere.lua"})
	s.then(3, energy, frame.Open{Name: other})
	s.then(3, energy, frame.Open{Name: "cradle"})
	recorded := s.end()
	again := s.wantSameReplay(recorded)
	for _, notice := range []string{"wind.lua:1:", "wind.lua is empty", "late", "Cannot open nowhere.lua", "Not saved: a replay writes no"} {
		wantIn(t, again.notices, notice)
	}
	replayOf(t, recorded, Options{WriteFile: s.options.WriteFile})
	want(t, "files written: the save, and the unsaved dt", written, 2)
}

func TestReplayReadsNothingButTheRecording(t *testing.T) {
	s := newRecordedRig(t)
	s.write("lib.lua", `print("recorded")`)
	s.must(s.begin(`use("drag") print(pcall(require, "lib")) print(pcall(require, "lid"))`, Options{}))
	recorded := s.end()
	s.must(os.Mkdir(s.dir, 0o700))
	s.write("lib.lua", `print("secret")`)
	s.write("lid.lua", `print("secret")`)
	s.write("lit.lua", "")
	again := replayOf(t, rewritten(t, recorded, func(e *recording.Event) bool {
		if e.Answer != nil && e.Answer.Name == "plugins/drag.lua" {
			e.Answer.Text = `print("an older drag") return function() end`
		}
		return e.Answer == nil || filepath.Base(e.Answer.Name) != "lib.lua"
	}), Options{})
	wantIn(t, again.printed, "an older drag")
	if strings.Contains(again.printed, "secret") || strings.Contains(again.printed, "did you mean") {
		t.Fatalf("the replay saw the folder: %s", again.printed)
	}
}

func TestReplayHasTheTimingsThatTheScriptRead(t *testing.T) {
	s := record(t, `
		local probe = spawn {}
		local function sum(t)
		  local total = 0
		  for _, v in pairs(t) do total = total + (type(v) == "table" and sum(v) or type(v) == "number" and v or 0) end
		  return total
		end
		print(stats().cores, threads().workers)
		function update()
		  local began = stats().real_time
		  repeat probe:push { 1e-6, 0, 0 } until stats().real_time > began + 0.0002
		  probe:push { 0, sum(stats()) * 1e-6, 0 }
		  print(sum(stats()))
		end
		function finish() print(stats().real_time, #stats().threads.movement.threads) end`)
	s.step(5)
	s.then(5, frame.SetControl{Name: "threads.workers", Value: "3"})
	recorded := s.end()
	s.wantSameReplay(recorded)

	recorded.Header.Machine.Workers = 41
	wantIn(t, replayOf(t, recorded, Options{Frames: 1}).printed, "\t41\n")
}

func TestManyCallsOfStatsMakeFewEvents(t *testing.T) {
	s := record(t, `function update() for _ = 1, 500 do stats() end end`)
	s.step(10)
	events, clockTicks := 0, int(s.Stats().RealTime*1000)
	rewritten(t, s.end(), func(*recording.Event) bool { events++; return true })
	if most := 10*(machine.ExactAsks+4) + clockTicks; events > most {
		t.Fatalf("%d events, want at most %d", events, most)
	}
}

func TestReplayHasTheCameraThatThePhysicsAndTheScriptUsed(t *testing.T) {
	for _, use := range []string{`collisions { visible_only = true }`, `function update() ship:push(camera().position) end`} {
		s := record(t, crowd+use)
		s.then(20, frame.MoveCamera{Camera: camera.Camera{Position: world.Vec3{X: 0.1}, Target: world.Vec3{X: 1}}})
		s.then(20, frame.Follow{Body: 2})
		recorded := s.end()
		s.wantSameReplay(recorded)
		if replayOf(t, rewritten(t, recorded, func(e *recording.Event) bool { return !holds[frame.MoveCamera](e) }), Options{}).differs == nil {
			t.Fatalf("the camera does not count with %s", use)
		}
	}
}

func TestTheUserOfAReplayCanPauseAndLookButChangesNothing(t *testing.T) {
	s := record(t, crowd+`collisions { visible_only = true } function update() if stats().frame == 9 then conclude() end end`)
	s.step(10)
	r, replay := &rig{t: t}, NewReplay(s.end())
	var err error
	r.Scenario, err = Open(Options{Replay: replay, Link: frame.NewLink(func() {})})
	r.must(err)
	defer r.Close()
	view := camera.Camera{Position: world.Vec3{X: 0.1}, Target: world.Vec3{X: 1}, Fov: camera.DefaultFov}
	r.main.inbox.arrived.commands = []frame.Command{
		frame.StepOnce{}, frame.MoveCamera{Camera: view}, frame.Key{Name: "w", Down: true}, frame.Restart{}, frame.Open{Name: "gas"},
		frame.SetControl{Name: "bounce", Value: "0"}, frame.Grab{Body: 1}, frame.Drag{}, frame.Evaluate{Line: "spawn {}"},
	}
	r.step(3)
	want(t, "frames", r.drawn().Number, 1)
	want(t, "paused", r.drawn().Paused, true)
	want(t, "camera", r.drawn().Camera, view)
	r.wantNotice("a replay cannot be changed")
	r.options.Link.Send(frame.TogglePause{})
	r.must(r.Run(t.Context()))
	verdict, err := replay.Verdict()
	r.must(err)
	wantIn(t, verdict, "has the recorded hash")
}

func TestPausingAReplayDropsTheStepsThatWait(t *testing.T) {
	s := record(t, crowd)
	s.step(5)
	from := NewReplay(s.end()).begin(&Options{})
	arrived := input{commands: []frame.Command{frame.StepOnce{}, frame.StepOnce{}, frame.TogglePause{}, frame.TogglePause{}}}
	_, act := from.next(s.main.session, &arrived, true)
	want(t, "action", act, idle)
}
