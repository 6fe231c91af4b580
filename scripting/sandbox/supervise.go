package sandbox

import (
	"math"
	"time"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

// Limits returns the limits in force.
func (s *State) Limits() Limits { return s.runner.guard.limits }

// Holder is the Value of a userdata that keeps Lua values or bytes of its own, which then count as the script's memory.
type Holder = vm.Holder

// Keep counts values that only Go holds, such as the data of bodies, as the
// script's memory. The list is made, during a call, each time that is measured. It may contain Go's nil.
func (s *State) Keep(list func() []lua.LValue) { s.kept = append(s.kept, list) }

// Engine runs work whose time and memory are not the script's, unless it is called in a loop: see Repeats.
func (s *State) Engine(work func()) { s.inEngine(math.MaxInt64, work) }

// Handshake is Engine for a wait on a worker. In a loop only the start of each wait is the script's time, so an endless
// loop soon ends, and a slow worker is not held against the script.
func (s *State) Handshake(wait func()) { s.inEngine(time.Millisecond, wait) }

func (s *State) inEngine(mostCharged time.Duration, work func()) {
	if g := &s.runner.guard; g.setInEngine(true) {
		began := time.Now()
		defer func() {
			g.setInEngine(false)
			file, line := Where(s.L)
			g.repeats.Add(file, line, min(time.Since(began), mostCharged))
		}()
	}
	work()
}

// Bulk is Engine for work that is worth so many ordinary calls, and asks Stopped as it goes. A line's first call is free
// whatever its worth. Once the line counts as a loop, both time and memory are the script's.
func (s *State) Bulk(worth int, work func()) {
	if file, line := Where(s.L); s.runner.guard.repeats.addBulk(file, line, max(worth, 1)) {
		work()
	} else {
		s.Engine(work)
	}
}

// Stopped reports whether the running call must end or, between calls, whether Interrupt has come since the last one began.
func (s *State) Stopped() bool { return s.runner.guard.mustStop() || s.runner.guard.interrupted.Load() }

// Wait runs work that may wait for another thread. Unlike Engine it reads no clock, and may be called in a loop.
func (s *State) Wait(work func()) {
	if s.runner.guard.setInEngine(true) {
		defer s.runner.guard.setInEngine(false)
	}
	work()
}

// Interrupt ends the running call, if there is one, with an Error that has
// Interrupted set. Later calls run as usual. It is safe to call from any goroutine.
func (s *State) Interrupt() { s.runner.guard.interrupt() }

// Supervise runs Go code on a script's behalf, under the limits of one call. Work asks stopped every few
// microseconds and, once that is true, returns the line that it had reached. The error is an *Error.
func (s *State) Supervise(work func(stopped func() bool) (file string, line int)) error {
	var file string
	var line int
	_, err := s.Call(s.L.NewFunction(func(*lua.LState) int {
		file, line = work(s.runner.guard.mustStop)
		return 0
	}))
	if reason := s.runner.guard.stop; err != nil && reason != nil {
		placed := s.ErrorAt(file, line, reason.value.String())
		placed.Limit, placed.Varies, placed.Interrupted = reason.limit, reason.varies, reason.interrupted
		return placed
	}
	return err
}
