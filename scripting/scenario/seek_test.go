package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/travel"
)

// walker goes params.speed in each frame, and plots how far it has come.
const walker = `world { dt = 1, history = 1000, size = 1e4 }
	param("speed", 1)
	local ball = spawn {}
	function update() ball.vel = vec3(params.speed, 0, 0); plot("x", ball.pos.x + params.speed) end`

// wantBar checks the time bar, written as "from time to" and then its marks.
func (r *rig) wantBar(text string) {
	r.t.Helper()
	f := r.drawn()
	bar := fmt.Sprint(f.Past.From, f.Time, f.Past.To)
	for _, change := range f.Past.Changes {
		bar += fmt.Sprintf("; %v: %s", change.Time, change.Text)
	}
	want(r.t, "the time bar", bar, text)
}

func TestSeekingKeepsTheFutureUntilAFrameRuns(t *testing.T) {
	r := openShown(t, walker)
	r.step(50)
	for _, time := range []float64{7, 45.4, -3, 33, 1e9, 12} {
		r.send(frame.SeekTime{Time: time})
		r.step(1)
		at := min(max(int(time), 0), 50)
		r.wantBar(fmt.Sprint(0, at, 50))
		want(t, "x", r.bodies()[0].Pos.X, float64(at))
		want(t, "samples", len(r.drawn().Energy.Samples), at)
	}
	r.send(frame.SeekFrame{By: -1}, frame.SeekFrame{By: -1}, frame.StepOnce{})
	r.step(1)
	r.wantBar("0 11 50")
	r.send(frame.Evaluate{Line: "state.n = 1"}, frame.StepOnce{})
	r.step(1)
	r.wantBar("0 12 12")
	r.send(frame.SeekFrame{By: -99}, frame.TogglePause{})
	r.step(3)
	r.wantBar("0 3 3")
}

func TestChangesAreMarkedAndTheUnplayedOnesGoAlong(t *testing.T) {
	r := openShown(t, walker)
	r.step(10)
	for _, speed := range []string{"2", "3", "4"} { // one drag of a slider
		r.set("speed", speed)
		r.step(1)
	}
	r.step(37)
	r.save(walker + " -- edited")
	r.step(10)
	r.wantBar("0 60 60; 10: speed = 4; 50: Reloaded")

	r.send(frame.SeekTime{Time: 55}, frame.SetControl{Name: "speed", Value: "9"})
	r.wantBar("0 55 60; 10: speed = 4; 50: Reloaded; 55: speed = 9")
	r.send(frame.SeekTime{Time: 5})
	r.wantBar("0 5 60; 5: Reloaded; 5: speed = 9; 10: speed = 4; 50: Reloaded")
	r.send(frame.TogglePause{})
	r.step(2)
	r.wantBar("0 7 7; 5: Reloaded; 5: speed = 9")
	want(t, "x", r.bodies()[0].Pos.X, 5+2*9)

	r.send(frame.SeekTime{Time: 2})
	r.wantValues("params.speed", "1")
	r.send(frame.Restart{})
	r.wantBar("0 0 0")
}

func TestThePresentCanBeReachedAgainAfterAnEdit(t *testing.T) {
	r := openShown(t, walker)
	r.step(30)
	r.send(frame.Evaluate{Line: "state.n = 5"}, frame.SeekTime{Time: 3})
	r.wantValues("state.n", "nil")
	r.send(frame.SeekTime{Time: 30})
	r.wantValues("state.n", "5")
}

func TestASaveOutlastsAPastThatCannotTakeIt(t *testing.T) {
	r := openShown(t, walker)
	r.step(10)
	r.send(frame.Evaluate{Line: "state.ready = true"})
	r.save(walker + " assert(stats().frame ~= 3, 'too early') edited = true")
	r.step(10)
	r.send(frame.SeekTime{Time: 3})
	r.wantError("too early")
	r.send(frame.SeekTime{Time: 20})
	r.wantError("")
	r.wantValues("edited", "true")
	r.send(frame.SeekTime{Time: 3}, frame.Restart{})
	r.wantValues("edited", "true")
}

func TestWhatHasEndedIsEndedAgainAfterALookBack(t *testing.T) {
	r := openShown(t, `world { dt = 1 }
		local ball, peg, once = spawn { data = "mine" }, wall { shape = "sphere", tag = "peg" }, coroutine.create(function() end)
		local note = {}
		function update()
			if stats().frame == 5 then ball:remove(); peg:remove(); coroutine.resume(once); state.name = tostring(note) end
			if stats().frame == 6 then for _ = 1, 3000 do wall { shape = "sphere" }:remove() end end
		end
		function show() return ball.alive, ball.data, peg.alive, peg.tag, coroutine.status(once), state.name == tostring(note) end`)
	r.step(25)
	r.send(frame.SeekTime{Time: 2}, frame.SeekFrame{By: 20})
	r.wantValues("show()", "false mine false peg dead true")
}

func TestALongSeekIsNotBrokenOffByTheNext(t *testing.T) {
	r := openShown(t, walker)
	r.step(30)
	r.stage.Brake.Stop.Store(true) // as the lookout does
	r.send(frame.SeekTime{Time: 15})
	r.wantError("")
	r.wantBar("0 15 30")
}

func TestSeekingKeepsTheUsersView(t *testing.T) {
	r := openShown(t, walker)
	r.step(10)
	r.send(frame.Follow{Body: r.ids()[0]})
	r.step(10)
	before := r.drawn()
	r.send(frame.SeekTime{Time: 2})
	after := r.drawn()
	want(t, "followed", after.Camera.Follow, r.ids()[0])
	want(t, "target", after.Camera.Target.X, 2)
	want(t, "edits, which would change what Home goes back to", after.CameraEdits, before.CameraEdits)
}

func TestAnAsyncRunIsScrubbedFromCopyToCopy(t *testing.T) {
	r := openShown(t, `world { dt = 0.001 } threads { mode = "async" } field { count = 30, dispersion = 5 }`)
	r.step(50)
	var frames []uint64
	for _, by := range []int{-1, -1, 1, 1, 1} {
		r.send(frame.SeekFrame{By: by})
		frames = append(frames, r.Sim().Frame())
	}
	want(t, "frames", fmt.Sprint(frames), "[40 20 40 50 50]")
}

func TestSeekingNeedsAHistory(t *testing.T) {
	r := openShown(t, "world { history = 0 }")
	r.step(3)
	r.send(frame.SeekFrame{By: -1})
	r.wantNotice("there is no past")
	want(t, "kept", r.drawn().Past.Kept, false)

	r = openShown(t, "spawn {")
	r.send(frame.SeekFrame{By: -1}, frame.SeekTime{Time: 1})
	r.wantBar("0 0 0")
}

func TestOnlyTheLastSeekOfADragIsCarriedOut(t *testing.T) {
	back := frame.SeekFrame{By: -1}
	joined := travel.JoinSeeks([]frame.Command{frame.SeekTime{Time: 1}, frame.SeekTime{Time: 2}, back, back, frame.SeekFrame{By: 1}})
	want(t, "joined", slices.Equal(joined, []frame.Command{frame.SeekTime{Time: 2}, frame.SeekFrame{By: -2}, frame.SeekFrame{By: 1}}), true)
}

func TestSeeksReplay(t *testing.T) {
	scene := sceneOfTime(t)
	s := newRecordedRig(t)
	s.must(s.begin(scene, Options{Watch: true, Link: frame.NewLink(func() {})}))
	s.then(70)
	s.then(1, frame.SeekTime{Time: 0.9}, frame.SeekTime{Time: 0.5})
	s.then(1, frame.SetControl{Name: "kick", Value: "7"})
	s.saveThen(1, "main.lua", strings.Replace(scene, "b.heat + 1", "b.heat + 2", 1))
	s.then(1, frame.SeekFrame{By: -3})
	s.then(30, frame.TogglePause{})
	end := s.Sim().Frame()
	s.then(1, frame.SeekFrame{By: -5})
	s.then(2, frame.StepOnce{})
	want(t, "frame", s.Sim().Frame(), end-4)
	s.wantSameReplay(s.end())
}
