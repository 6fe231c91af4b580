package viewer

import (
	"math"
	"time"

	"rubble/engine/frame"
)

const (
	// forever is a wait that only an event ends.
	forever = time.Duration(math.MaxInt64)
	// patience is how long a running scenario may send no frame before the window says so.
	patience = 1500 * time.Millisecond
)

// stage is a window without its glass: what it shows, and what it makes of frames and input.
type stage struct {
	sight
	link     *frame.Link
	rig      rig
	keyboard keyboard
	pointer  pointer
	meter    meter
	heard    time.Time // when the last frame came
	started  bool      // a frame has come
	stale    bool      // the picture on screen is out of date
	closing  bool
}

func newStage(link *frame.Link, now time.Time) *stage {
	return &stage{sight: sight{frame: new(frame.Frame), hints: true}, link: link, keyboard: keyboard{}, heard: now, stale: true}
}

// take puts the latest frame on show, if there is a new one.
func (s *stage) take(now time.Time) {
	next := s.link.Take()
	if next == nil {
		return
	}
	s.heard = now
	s.camera = s.rig.track(next)
	if !s.started || s.stalled || !alike(s.frame, next) {
		s.stale = true
		s.meter.count(now, next)
		s.fps, s.timings = s.meter.fps, &s.meter.shown
	}
	s.link.Release(s.frame)
	s.frame, s.started, s.stalled = next, true, false
}

// watch notices when frames have stopped coming. It returns how soon to look again.
func (s *stage) watch(now time.Time) time.Duration {
	if s.stalled || s.frame.Paused {
		return forever
	}
	if left := patience - now.Sub(s.heard); left > 0 {
		return left
	}
	s.stalled, s.stale = true, true
	return forever
}

// moveCamera shows the user's view at once, and tells the scenario, whose physics may depend on it.
func (s *stage) moveCamera(to frame.Camera) {
	if !s.started || to == s.camera {
		return
	}
	s.camera, s.stale = to, true
	s.rig.hold(to)
	s.link.Send(frame.MoveCamera{Camera: to})
}

// letGo releases every key and button: a window without the focus would not hear of it.
func (s *stage) letGo() {
	for code := range s.keyboard {
		s.keyUp(code)
	}
	s.pointer.drag = nil
}
