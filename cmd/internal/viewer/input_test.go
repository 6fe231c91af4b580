package viewer

import (
	"math"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
)

func TestKeysReachTheScriptWithoutRepeats(t *testing.T) {
	s := startedController()
	s.keyDown(keystroke{code: 1, name: "a"})
	s.keyDown(keystroke{code: 1, name: "a", repeat: true})
	s.keyUp(1)
	s.keyUp(1)
	wantSent(t, s, frame.Key{Name: "a", Down: true}, frame.Key{Name: "a"})

	s.keyDown(keystroke{code: 2, name: "shift"})
	s.keyDown(keystroke{code: 3, name: "shift"})
	s.keyUp(2)
	wantSent(t, s, frame.Key{Name: "shift", Down: true})
	s.keyUp(3)
	wantSent(t, s, frame.Key{Name: "shift"})
}

func TestWindowKeepsItsOwnKeys(t *testing.T) {
	s := startedController()
	for code, key := range []keystroke{
		{name: "space"}, {name: "space", repeat: true}, {name: "."}, {name: ".", repeat: true},
		{name: "f5"}, {name: "f6"}, {name: "f7"}, {name: "r", modifiers: modifiers{control: true}}, {name: "f11"}, {name: "j", modifiers: modifiers{control: true}}, {name: ""},
		{name: "f"},
	} {
		key.code = code
		s.keyDown(key)
		s.keyUp(code)
	}
	wantSent(t, s, frame.TogglePause{}, frame.StepOnce{}, frame.StepOnce{},
		frame.AdvanceWorker{Worker: "collisions"}, frame.AdvanceWorker{Worker: "movement"},
		frame.ReleaseWorker{Worker: "collisions"}, frame.ReleaseWorker{Worker: "movement"}, frame.Restart{},
		frame.Key{Name: "f", Down: true}, frame.Key{Name: "f"})
}

func TestEscapeClosesTheListBeforeTheWindow(t *testing.T) {
	s := startedController()
	s.keyDown(keystroke{name: "f1"})
	s.keyDown(keystroke{name: "escape"})
	if s.exit.closing {
		t.Error("one Escape closed the window too")
	}
	s.keyDown(keystroke{name: "escape"})
	if !s.exit.closing {
		t.Error("a second Escape left the window open")
	}
}

func TestNothingSticksWhenTheFocusGoes(t *testing.T) {
	s := startedController()
	s.keyDown(keystroke{code: 1, name: "left"})
	s.buttonDown(leftButton, modifiers{}, dawn)
	s.letGo()
	s.pointAt(300, 300, dawn)
	s.keyUp(1)
	s.buttonUp(leftButton, dawn)
	wantSent(t, s, frame.Key{Name: "left", Down: true}, frame.Key{Name: "left"})
}

func TestClickGoesThroughThePointerAtAnySize(t *testing.T) {
	for _, size := range [][2]int{{800, 600}, {1500, 400}} {
		s := startedController()
		sized(s, size[0], size[1])
		// At 60 degrees the top edge lies tan(30°) above the middle; pixels are square.
		height := float64(size[1])
		s.pointAt(float64(size[0])/2+height/8-2.5, -0.5, dawn)
		s.buttonDown(leftButton, modifiers{}, dawn)
		s.pointAt(s.pointer.x+2, -0.5, dawn)
		s.buttonUp(leftButton, dawn)
		edge := math.Tan(math.Pi / 6)
		want := world.Vec3{X: edge / 4, Y: edge, Z: -1}.Normalize()
		sent := s.feed.link.Commands()
		if click, ok := sent[1].(frame.Click); !ok || len(sent) != 2 || click.From != front.Position || click.Dir.Sub(want).Length() > 1e-12 {
			t.Errorf("at %v: sent %v, want a click along %v", size, sent, want)
		}
	}
}

func TestDragMovesTheSceneWithThePointerAndIsNoClick(t *testing.T) {
	dragRight := func(which button, shift bool) camera.Camera {
		s := startedController()
		s.buttonDown(which, modifiers{shift: shift}, dawn)
		s.pointAt(60, 0, dawn)
		s.buttonUp(which, dawn)
		wantSent(t, s, frame.MoveCamera{Camera: s.rig.camera})
		return s.rig.camera
	}
	if orbited := dragRight(leftButton, false); orbited.Target != front.Target || orbited.Position.X >= 0 {
		t.Errorf("a drag gave %v", orbited)
	}
	for _, panned := range []camera.Camera{dragRight(leftButton, true), dragRight(leftButton+1, false)} {
		view := panned.View(800.0 / 600)
		if x, _ := view.Screen(view.Local(front.Target)); math.Abs(800*x-460) > 1e-9 {
			t.Errorf("a pan of 60 took the middle from 400 to %v", 800*x)
		}
	}
}

func TestQuickChangesOfSpeedAddUp(t *testing.T) {
	s := startedController()
	press(s, "f10", "f10", "f9", "f10")
	show(s, dawn, frame.Frame{Camera: front, TimeScale: 2})
	press(s, "f10", "f10")
	show(s, dawn, frame.Frame{Camera: front, TimeScale: 1, Opened: 1})
	press(s, "f9")
	var want []frame.Command
	for _, scale := range []float64{2, 4, 2, 4, 8, 8, 0.5} {
		want = append(want, frame.SetTimeScale{Scale: scale})
	}
	wantSent(t, s, want...)
}

func TestHeldConsoleKeyActsOnce(t *testing.T) {
	s := startedController()
	for _, opens := range []bool{true, false} {
		for i := range 4 {
			s.keyDown(keystroke{name: consoleKey, repeat: i > 0})
			s.typed('`')
			if s.board.Typing() != opens {
				t.Fatalf("after %d repeats the prompt has the keyboard: %v, want %v", i, !opens, opens)
			}
		}
		s.keyUp(0)
	}
}
