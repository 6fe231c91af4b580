package viewer

import (
	"slices"
	"testing"
	"time"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
)

var (
	dawn  = time.Unix(1000, 0)
	front = camera.Camera{Position: world.Vec3{Z: 10}, Fov: 60}
)

// startedController returns a controller of 800 by 600 that shows its first frame, and no panels.
func startedController() *controller {
	s := newController(frame.NewLink(func() {}), dawn)
	s.board.Bare = true
	sized(s, 800, 600)
	show(s, dawn, frame.Frame{Camera: front})
	return s
}

func sized(s *controller, width, height int) {
	s.resize(width, height)
	s.fit(surface{width, height, 1})
}

// show hands the controller a frame, and reports whether that calls for a new picture.
func show(s *controller, at time.Time, f frame.Frame) bool {
	s.feed.link.Publish(func(into *frame.Frame) { *into = f })
	s.update(at)
	stale := s.stale
	s.stale = false
	return stale
}

func wantSent(t *testing.T, s *controller, want ...frame.Command) {
	t.Helper()
	if got := s.feed.link.Commands(); !slices.Equal(got, want) {
		t.Errorf("sent %#v, want %#v", got, want)
	}
}

func TestOnlyAChangeCallsForAPicture(t *testing.T) {
	paused := func() frame.Frame {
		return frame.Frame{
			Camera: front, Paused: true, Bodies: []frame.Body{{ID: 1, Radius: 1}}, HUD: []string{"a"},
			Plots:      []frame.Plot{{Name: "height", Samples: []frame.Sample{{Time: 1, Value: 2}}}},
			Histograms: []frame.Histogram{{Name: "speed", Max: 1, Counts: []int{3, 4}}},
		}
	}
	for name, change := range map[string]func(*frame.Frame){
		"step":   func(f *frame.Frame) { f.Number++ },
		"body":   func(f *frame.Frame) { f.Bodies[0].Color.A = 255 },
		"hud":    func(f *frame.Frame) { f.HUD[0] = "b" },
		"error":  func(f *frame.Frame) { f.Error = "a.lua:1: oh" },
		"box":    func(f *frame.Frame) { f.Space.Size.X = 3 },
		"look":   func(f *frame.Frame) { f.Look.Shape = frame.Spheres },
		"camera": func(f *frame.Frame) { f.Camera.Fov = 30 },
		"select": func(f *frame.Frame) { f.Selected.ID = 1 },
		"tuning": func(f *frame.Frame) { f.Controls = []frame.Control{{Value: "1"}} },
		"print":  func(f *frame.Frame) { f.Console = []frame.Line{{Serial: 1}} },
		"hold":   func(f *frame.Frame) { f.Movement.Hold.Point = frame.PointRead },
		"sample": func(f *frame.Frame) { f.Plots[0].Samples[0].Value++ },
		"bin":    func(f *frame.Frame) { f.Histograms[0].Counts[1]++ },
		"caveat": func(f *frame.Frame) { f.Caveats = []string{"one core"} },
		"lesson": func(f *frame.Frame) { f.Lesson.Concluded = true },
		"past":   func(f *frame.Frame) { f.Past.Changes = []frame.Change{{Saved: true}} },
		"ahead":  func(f *frame.Frame) { f.Energy.Ahead = []frame.Sample{{}} },
		"path":   func(f *frame.Frame) { f.Preview.Path = []world.Vec3{{}} },
		"wall":   func(f *frame.Frame) { f.Walls = []frame.Wall{{Opacity: 1}} },
		"thread": func(f *frame.Frame) { f.Stepping.Done++ },
		"wait":   func(f *frame.Frame) { f.Deadlock.At++ },
		"resume": func(f *frame.Frame) { f.Paused = false },
	} {
		s := startedController()
		show(s, dawn, paused())
		s.pointAt(5, 5, dawn)
		if show(s, dawn, paused()) {
			t.Fatal("the same frame again called for a picture")
		}
		changed := paused()
		change(&changed)
		if !show(s, dawn, changed) {
			t.Errorf("a changed %s called for no picture", name)
		}
	}
}

func TestSilenceIsShownOnceAndOnlyWhileRunning(t *testing.T) {
	s := startedController()
	if sleep := s.update(dawn.Add(time.Second)); s.feed.stalled || sleep != stallTime-time.Second {
		t.Errorf("after a second: stalled = %v, sleep = %v", s.feed.stalled, sleep)
	}
	if sleep := s.update(dawn.Add(stallTime)); !s.feed.stalled || !s.stale || sleep != forever {
		t.Errorf("out of patience: stalled = %v, stale = %v, sleep = %v", s.feed.stalled, s.stale, sleep)
	}
	show(s, dawn.Add(time.Minute), frame.Frame{Camera: front, Paused: true})
	if sleep := s.update(dawn.Add(time.Hour)); s.feed.stalled || sleep != forever {
		t.Errorf("paused: stalled = %v, sleep = %v", s.feed.stalled, sleep)
	}
}

func TestUsersViewHoldsUntilTheScriptSetsItsOwn(t *testing.T) {
	s := startedController()
	s.scroll(2)
	own := s.rig.camera
	if own.Distance() >= front.Distance() || !s.stale {
		t.Fatalf("scrolling up gave the distance %v at once, stale = %v", own.Distance(), s.stale)
	}
	wantSent(t, s, frame.MoveCamera{Camera: own})
	show(s, dawn, frame.Frame{Number: 1, Camera: front})
	if s.rig.camera != own {
		t.Errorf("a frame built before the move took the camera to %v", s.rig.camera)
	}
	s.keyDown(keystroke{name: "home"})
	if s.rig.camera != front {
		t.Errorf("Home took the camera to %v", s.rig.camera)
	}
	scripted := front.Orbit(1, 0)
	show(s, dawn, frame.Frame{Number: 2, Camera: scripted, CameraEdits: 1})
	if s.rig.camera != scripted {
		t.Errorf("the script's new camera gave %v", s.rig.camera)
	}
}

func TestUsersViewGoesWithTheFollowedBodyAndOutlivesIt(t *testing.T) {
	s, following := startedController(), front
	following.Follow = 7
	at := func(x float32) frame.Frame {
		return frame.Frame{Camera: following, Bodies: []frame.Body{{ID: 3}, {ID: 7, Pos: [3]float32{x}}}}
	}
	show(s, dawn, at(0))
	s.scroll(1)
	want := s.rig.camera.Shift(world.Vec3{X: 4})
	show(s, dawn, at(4))
	if s.rig.camera != want {
		t.Errorf("the camera is %v, want %v", s.rig.camera, want)
	}
	want.Follow = 0
	show(s, dawn, frame.Frame{Camera: front})
	if s.rig.camera != want {
		t.Errorf("without the body the camera is %v, want %v", s.rig.camera, want)
	}
}

func TestMeterLeavesOutPausesAndIsBounded(t *testing.T) {
	var m meter
	now := dawn
	run := func(pictures int, every time.Duration) {
		for range pictures {
			now = now.Add(every)
			m.count(now, &frame.Frame{StepMs: 2})
		}
	}
	run(51, 20*time.Millisecond)
	if m.fps != 50 || m.shown.Step != 2 {
		t.Errorf("%v fps and a step of %v ms, want 50 and 2", m.fps, m.shown.Step)
	}
	m.count(now, &frame.Frame{Paused: true})
	now = now.Add(time.Hour)
	run(2, 20*time.Millisecond)
	if history := m.intervals; len(history) != 51 || slices.Max(history) != 20 {
		t.Errorf("%d intervals of up to %v ms, want 51 of 20", len(history), slices.Max(history))
	}
	run(mostIntervals, 10*time.Millisecond)
	run(1, 5*time.Millisecond)
	if history := m.intervals; len(history) != mostIntervals || history[0] != 10 || history[mostIntervals-1] != 5 {
		t.Errorf("%d intervals, from %v to %v", len(history), history[0], history[len(history)-1])
	}
}

func TestAFrameThatIsNotDueIsNotWaitedFor(t *testing.T) {
	s := startedController()
	show(s, dawn, frame.Frame{Camera: front, Period: time.Minute})
	if sleep := s.update(dawn.Add(time.Minute)); s.feed.stalled || sleep != stallTime {
		t.Errorf("when the frame is due: stalled = %v, sleep = %v", s.feed.stalled, sleep)
	}
}

func TestCommaGoesBackUnlessTheScriptWaitsForIt(t *testing.T) {
	s := startedController()
	s.keyDown(keystroke{name: ","})
	wantSent(t, s, frame.SeekFrame{By: -1})
	show(s, dawn, frame.Frame{Camera: front, NamedKeys: "a,"})
	s.keyDown(keystroke{name: ","})
	wantSent(t, s, frame.Key{Name: ",", Down: true})
}
