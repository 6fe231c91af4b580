package viewer

import (
	"testing"

	"rubble/engine/frame"
)

var selectedFrame = frame.Frame{Camera: front, Selected: frame.Selection{ID: 7}}

func TestQuickTogglesOfFollowingAlternate(t *testing.T) {
	s := startedController()
	s.gestures.send(frame.Select{Body: 7})
	press(s, "ctrl+f")
	show(s, dawn, frame.Frame{Camera: front}) // the scenario has heard of neither
	press(s, "ctrl+f", "ctrl+f")
	wantSent(t, s, frame.Select{Body: 7}, frame.Follow{Body: 7}, frame.Follow{}, frame.Follow{Body: 7})

	show(s, dawn, selectedFrame) // it has heard, and its script has let go of the body since
	press(s, "ctrl+f")
	wantSent(t, s, frame.Follow{Body: 7})
}

func TestMovingTheCameraAtOnceKeepsFollowing(t *testing.T) {
	s := startedController()
	show(s, dawn, selectedFrame)
	press(s, "ctrl+f")
	s.scroll(1)
	moved := front.Zoom(zoomPerNotch)
	moved.Follow = 7
	wantSent(t, s, frame.Follow{Body: 7}, frame.MoveCamera{Camera: moved})
}

func TestEscapeNeedsNoFrameToKnowTheSelection(t *testing.T) {
	s := startedController()
	s.gestures.send(frame.Select{Body: 7})
	press(s, "escape")
	wantClosing(t, s, false, false)
	wantSent(t, s, frame.Select{Body: 7}, frame.Select{})

	show(s, dawn, selectedFrame)
	press(s, "escape", "escape")
	wantClosing(t, s, true, false)
}
