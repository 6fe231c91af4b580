package viewer

import (
	"math"
	"time"

	"rubble/cmd/internal/viewer/panels"
	"rubble/engine/camera"
	"rubble/engine/frame"
)

const (
	// forever is a wait that only an event ends.
	forever = time.Duration(math.MaxInt64)
	// patience is how long a running scenario may send no frame before the window says so.
	patience = 1500 * time.Millisecond
)

// stage is a window without GLFW or GL: what it shows, and what it makes of frames and input.
type stage struct {
	panels.Sight
	camera    camera.Camera
	board     *panels.Board
	layout    layout
	flight    flight
	link      *frame.Link
	rig       rig
	keyboard  keyboard
	pointer   pointer
	meter     meter
	heard     time.Time // when the last frame came
	started   bool      // a frame has come
	stale     bool      // the picture on screen is out of date
	closing   bool
	shooting  bool // the next picture is to be saved
	magnified int  // steps by which the user has enlarged the panels
}

func newStage(link *frame.Link, now time.Time) *stage {
	s := &stage{Sight: panels.Sight{Frame: new(frame.Frame)}, link: link, heard: now, stale: true}
	s.keyboard.held, s.flight.keys = map[int]string{}, map[int]string{}
	s.board = panels.New(s, keyGroups())
	s.fit(surface{1, 1, 1})
	return s
}

// Send passes a command on to the scenario.
func (s *stage) Send(command frame.Command) { s.link.Send(command) }

// take puts the latest frame on show, if there is a new one.
func (s *stage) take(now time.Time) {
	next := s.link.Take()
	if next == nil {
		return
	}
	s.heard = now
	s.camera = s.rig.track(next)
	if !s.started || s.Stalled || !alike(s.Frame, next) {
		s.stale, s.layout.dated = true, true
		s.meter.count(now, next)
		s.Fps, s.Timings = s.meter.fps, &s.meter.shown
	}
	s.link.Release(s.Frame)
	s.Frame, s.started, s.Stalled = next, true, false
	s.board.Frame = next
}

// watch notices when frames have stopped coming. It returns how soon to look again.
func (s *stage) watch(now time.Time) time.Duration {
	if s.Stalled || s.Frame.Paused {
		return forever
	}
	if left := patience - now.Sub(s.heard); left > 0 {
		return left
	}
	s.Stalled, s.stale, s.layout.touched = true, true, true
	return forever
}

// moveCamera shows the user's view at once, and tells the scenario, whose physics may depend on it.
func (s *stage) moveCamera(to camera.Camera) {
	if !s.started || to == s.camera {
		return
	}
	s.camera, s.stale = to, true
	s.rig.hold(to)
	s.link.Send(frame.MoveCamera{Camera: to})
}

// letGo releases every key and button: a window without the focus would not hear of it.
func (s *stage) letGo() {
	for code := range s.keyboard.held {
		s.keyUp(code)
	}
	clear(s.flight.keys)
	if d := s.pointer.drag; d != nil && d.hand != nil && d.moving {
		s.Send(frame.Throw{})
	}
	s.pointer.drag, s.layout.touched = nil, true
	s.board.LetGo()
}
