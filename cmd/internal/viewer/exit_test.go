package viewer

import (
	"strings"
	"testing"

	"rubble/engine/frame"
)

var tunedFrame = frame.Frame{Camera: front, Unsaved: []string{"e = 5"}}

func tunedController() *controller {
	s := startedController()
	show(s, dawn, tunedFrame)
	return s
}

func press(s *controller, chords ...string) {
	for _, chord := range chords {
		name, control := strings.CutPrefix(chord, "ctrl+")
		s.keyDown(keystroke{name: name, modifiers: modifiers{control: control}})
		s.keyUp(0)
	}
}

func wantClosing(t *testing.T, s *controller, closing, discarded bool) {
	t.Helper()
	if got, want := [2]bool{s.exit.closing, s.feed.link.TuningDiscarded()}, [2]bool{closing, discarded}; got != want {
		t.Errorf("closing and discarded are %v, want %v", got, want)
	}
}

func TestNoNumberOfEscapesLosesTuning(t *testing.T) {
	s := tunedController()
	press(s, "f1", "escape", "escape", "escape", "escape", "d", "space")
	s.keyDown(keystroke{name: "enter", repeat: true})
	wantClosing(t, s, false, false)
	wantSent(t, s)
	press(s, "ctrl+d")
	wantClosing(t, s, true, true)
}

func TestWindowClosesOnlyOnceTheTuningIsSaved(t *testing.T) {
	s := tunedController()
	press(s, "ctrl+q", "enter")
	wantSent(t, s, frame.SaveParams{})
	show(s, dawn, tunedFrame)
	wantClosing(t, s, false, false)
	show(s, dawn, frame.Frame{Camera: front})
	wantClosing(t, s, true, false)
}

func TestQuestionDoesNotTrapTheUser(t *testing.T) {
	s := tunedController()
	s.close()
	wantClosing(t, s, false, false)
	s.close()
	wantClosing(t, s, true, false)

	s = tunedController()
	press(s, "escape", "enter")
	s.update(dawn.Add(stallTime))
	wantClosing(t, s, true, false)
	wantSent(t, s, frame.SaveParams{})
}

func TestAnotherScenarioWaitsForTheAnswer(t *testing.T) {
	s := tunedController()
	s.dropped([]string{"a.lua"})
	press(s, "escape")
	s.dropped([]string{"b.lua"})
	wantSent(t, s)
	press(s, "ctrl+d")
	wantSent(t, s, frame.Open{Name: "b.lua", DiscardTuning: true})

	listed := tunedFrame
	listed.Catalog = []frame.Listing{{Name: "gas"}}
	show(s, dawn, listed)
	press(s, "f2")
	s.pointAt(500, 320, dawn)
	s.buttonDown(leftButton, modifiers{}, dawn)
	s.buttonUp(leftButton, dawn)
	press(s, "ctrl+s")
	show(s, dawn, frame.Frame{Camera: front})
	wantSent(t, s, frame.SaveParams{}, frame.Open{Name: "gas"})
	wantClosing(t, s, false, false)
}
