package scenario

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/catalog"
)

func TestTheOrderOfAFrame(t *testing.T) {
	r, link := newRig(t), frame.NewLink(func() {})
	link.Send(frame.Key{Name: "a", Down: true})
	link.Send(frame.Click{From: world.Vec3{X: 49, Z: 9}, Dir: world.Vec3{Z: -1}})
	link.Send(frame.Click{Dir: world.Vec3{Z: -1}})
	r.must(r.open(`spawn { pos = { 49, 0, 0 }, vel = { 60, 0, 0 } }
		function init() print("init") end
		function on_key(key, down) print(key, down) quit() end
		function on_click(body, from, dir) print(body, from.z, dir.z) end
		function update() print("update") hud("one\ntwo") plot("p", 4) end
		function on_wall() print("wall") end
		function finish() print("finish", stats().frame) end`, Options{Link: link}))
	r.must(r.Run(t.Context()))
	r.wantPrinted("init a true body 1 9 -1 nil 0 -1 update wall finish 1")
	last := link.Take()
	want(t, "the last frame is published", last.Number == 1 && len(last.HUD) == 2, true)
	want(t, "plot", r.Plots()["p"], 4)
}

func TestFramesAndAfterFrame(t *testing.T) {
	r, calls := newRig(t), 0
	r.must(r.open(`spawn { pos = { 49, 0, 0 }, vel = { 20, 0, 0 } }`, Options{Frames: 2, AfterFrame: func(s *Scenario) error {
		calls++
		want(t, "hits recorded without a hook", len(s.Sim().Hits()), 0)
		return nil
	}}))
	r.must(r.Run(t.Context()))
	want(t, "calls, wall hits and quit", calls == 2 && r.Stats().WallHits == 1 && !r.Quit(), true)
	want(t, "timing", r.Timing().FrameMs.Mean >= r.Timing().StepMs.Mean && r.Timing().StepMs.P99 > 0, true)

	r = newRig(t)
	r.must(r.open(`function finish() print("finish") end`, Options{AfterFrame: func(*Scenario) error { return io.ErrShortWrite }}))
	want(t, "error", r.Run(t.Context()), io.ErrShortWrite)
	r.wantPrinted("")
}

func TestWithoutWatchTheFirstErrorEndsTheRun(t *testing.T) {
	r := newRig(t)
	r.must(r.open("function finish() print('finish') end\nfunction update() error('no') end", Options{}))
	fault, ok := errors.AsType[*sandbox.Error](r.Run(t.Context()))
	want(t, "a script's error at line 2", ok && fault.Line == 2, true)
	r.wantPrinted("")
}

func TestARestartRepeatsTheRun(t *testing.T) {
	r := open(t, `field { count = 20, dispersion = 1 } print(state.old, stats().frame)
		function update()
			state.old = true
			bodies()():push { math.random(), 0, 0 }
			if stats().frame == 4 then restart() end
		end`, Options{})
	r.step(3)
	first := r.bodies()[0]
	r.step(5)
	want(t, "position", r.bodies()[0].Pos, first.Pos)
	want(t, "ids run on", r.bodies()[0].ID, 21)
	r.wantPrinted("nil 0 nil 0")
}

func TestAPausedRunShowsWhatChanges(t *testing.T) {
	w := openWindow(newRig(t), `function on_key() spawn {} end`, Options{})
	w.link.Send(frame.TogglePause{})
	paused := w.until("the pause", func(f *frame.Frame) bool { return f.Paused }).Number
	w.link.Send(frame.Key{Name: "a", Down: true})
	want(t, "frame", w.until("the body", func(f *frame.Frame) bool { return len(f.Bodies) == 1 }).Number, paused)
	w.link.Send(frame.StepOnce{})
	w.link.Send(frame.StepOnce{})
	w.until("two steps", func(f *frame.Frame) bool { return f.Number == paused+2 })
	w.write("main.lua", `field { count = 3 }`)
	want(t, "frame", w.until("the field", func(f *frame.Frame) bool { return len(f.Bodies) == 4 }).Number, paused+2)
	w.link.Send(frame.TogglePause{})
	w.until("more frames", func(f *frame.Frame) bool { return f.Number > paused+3 && !f.Paused })
}

func TestPaceDoesNotCatchUp(t *testing.T) {
	r := open(t, `world { dt = 0.25 }`, Options{RealTime: true})
	start, period := time.Now(), 250*time.Millisecond
	r.pace(start)
	r.pace(start.Add(period + time.Millisecond))
	want(t, "after a frame a little late", r.due().Sub(start), 2*period)
	r.pace(start.Add(10 * period))
	want(t, "after a stall", r.due().Sub(start), 11*period)

	want(t, "headless", open(t, `world {}`, Options{}).period(), 0)
	want(t, "async", open(t, `world { dt = 0.25 }`, Options{Mode: world.Async}).period(), period)
	want(t, "--fps", open(t, `world {}`, Options{FPS: 4}).period(), period)
}

type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestCancellingInterruptsALoopingScript(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	path := newRig(t).write("main.lua", `function update() print() while true do end end function finish() plot("finished", 1) end`)
	s, err := Open(Options{Source: catalog.Source{Path: path}, Console: writerFunc(cancel), Limits: sandbox.Limits{Time: time.Hour}})
	want(t, "Open", err, nil)
	defer s.Close()
	want(t, "Run", s.Run(ctx), nil)
	want(t, "finished", s.Plots()["finished"], 1)
}

func TestSpread(t *testing.T) {
	var long series
	for i := range 3 * mostSamples {
		long.add(time.Duration(1+i%6/5*6) * time.Millisecond)
	}
	want(t, "spread", long.spread(), Spread{Mean: 2, P50: 1, P99: 7})
	want(t, "samples", len(long.samples), mostSamples)
	want(t, "of nothing", SpreadOf(nil), Spread{})
}
