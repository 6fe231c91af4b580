package viewer

import (
	"math"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/render"
	"rubble/engine/world"
)

func TestPickTakesTheFirstBodyOrANearMiss(t *testing.T) {
	round, far := frame.Body{ID: 1, Radius: 50}, frame.Body{ID: 2, Pos: [3]float32{0, 0, -5}, Radius: 2}
	near, speck := frame.Body{ID: 3, Pos: [3]float32{0.5, 0, 0}, Radius: 1}, frame.Body{ID: 4, Pos: [3]float32{0.05, 0, 1}, Radius: 0.001}
	behind, aside := frame.Body{ID: 5, Pos: [3]float32{0, 0, 20}, Radius: 1}, frame.Body{ID: 6, Pos: [3]float32{3}, Radius: 1}
	for want, bodies := range map[world.ID][]frame.Body{3: {round, far, near, speck, behind}, 4: {aside, speck}, 0: {round, behind, aside}} {
		var got world.ID
		if body := pick(bodies, front.Position, world.Vec3{Z: -1}, 0.01); body != nil {
			got = body.ID
		}
		if got != want {
			t.Errorf("picked body %d, want %d", got, want)
		}
	}
}

func TestSelectedBodyFollowsThePointerAndFliesOn(t *testing.T) {
	perPoint := 2 * 10 * math.Tan(math.Pi/6) / 600
	for rest, speed := range map[time.Duration]float64{0: 1000 * perPoint, time.Second: 0} {
		s, now := startedController(), dawn
		show(s, now, frame.Frame{Camera: front, Bodies: []frame.Body{{ID: 7, Radius: 1}}, Selected: frame.Selection{ID: 7}})
		s.pointAt(410, 300, now)
		s.buttonDown(leftButton, modifiers{}, now)
		for x := 420.0; x <= 710; x += 10 {
			now = now.Add(10 * time.Millisecond)
			s.pointAt(x, 300, now)
		}
		s.buttonUp(leftButton, now.Add(rest))
		sent := s.feed.link.Commands()
		to, velocity := sent[len(sent)-2].(frame.Drag).To, sent[len(sent)-1].(frame.Throw).Velocity
		if sent[0] != (frame.Grab{Body: 7}) || to.Sub(world.Vec3{X: 300 * perPoint}).Length() > 1e-9 || velocity.Sub(world.Vec3{X: speed}).Length() > speed/50 {
			t.Errorf("after a rest of %v: %v, to %v at %v, want a speed of %v", rest, sent[0], to, velocity, speed)
		}
	}
}

func TestClickFindsItsBodyBesideThePanelsOnADenseScreen(t *testing.T) {
	s := startedController()
	s.board.Bare = false
	s.fit(surface{1600, 1200, 2})
	show(s, dawn, frame.Frame{Camera: front, Bodies: []frame.Body{{ID: 7, Radius: 0.05}}})
	click := func(x, y float64) []frame.Command {
		s.pointAt(x, y, dawn)
		s.buttonDown(leftButton, modifiers{}, dawn)
		s.buttonUp(leftButton, dawn)
		return s.feed.link.Commands()
	}
	if sent := click(700, 400); len(sent) > 0 {
		t.Errorf("a click on the sidebar sent %v", sent)
	}
	if sent := click(268, 318); sent[0] != (frame.Select{Body: 7}) {
		t.Errorf("a click in the middle of the scene sent %v", sent)
	}
	if sent := click(268, 318); sent[len(sent)-1] != (frame.Follow{Body: 7}) {
		t.Errorf("a double click sent %v", sent)
	}
}

func TestFlyingKeepsItsKeysAndStops(t *testing.T) {
	s := startedController()
	show(s, dawn, frame.Frame{Camera: front, Paused: true}) // so that only flying can wake the window
	s.keyDown(keystroke{name: "f4"})
	s.keyDown(keystroke{code: 1, name: "w"})
	s.update(dawn)
	s.update(dawn.Add(time.Second / 5))
	s.keyUp(1)
	if sleep := s.update(dawn.Add(time.Second)); s.rig.camera.Position != (world.Vec3{Z: 9}) || sleep != forever {
		t.Errorf("the camera is at %v, and the window sleeps for %v", s.rig.camera.Position, sleep)
	}
	wantSent(t, s, frame.MoveCamera{Camera: s.rig.camera})
}

func TestOnlyADroppedLuaFileIsOpened(t *testing.T) {
	s := startedController()
	s.dropped([]string{"a.png"})
	s.dropped([]string{"a.png", "b/c.LUA", "d.lua"})
	wantSent(t, s, frame.Open{Name: "b/c.LUA"})
}

func TestPanelsLagBehindFramesButNotBehindTheUser(t *testing.T) {
	s := startedController()
	s.layPanels(dawn, render.Legend{})
	s.pointAt(100, 100, dawn)
	if due, wake := s.panelsDue(dawn); due || wake != forever {
		t.Errorf("untouched: due = %v, wake = %v", due, wake)
	}
	show(s, dawn, frame.Frame{Camera: front, Number: 1})
	if due, wake := s.panelsDue(dawn); due || wake == forever {
		t.Errorf("just after a frame: due = %v, wake = %v", due, wake)
	}
	if due, _ := s.panelsDue(dawn.Add(panelPeriod)); !due {
		t.Error("the panels never caught up")
	}
	s.keyDown(keystroke{name: "f3"})
	if due, _ := s.panelsDue(dawn); !due {
		t.Error("a key had to wait")
	}
}
