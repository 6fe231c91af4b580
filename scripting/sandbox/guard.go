package sandbox

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	checkEvery = 2 * time.Millisecond
	longestGap = time.Second // charged for one check: beyond it, the machine was asleep
)

var alwaysDone = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

// guard enforces the limits on time and memory. It is the context of every thread,
// so the VM calls Done before each instruction. A timer does nothing but raise the
// flag due; the checks run on the script's goroutine and wind the timer again. So a
// call reads no clock, and an idle state has no timer and no goroutine.
type guard struct {
	context.Context
	due         atomic.Bool
	interrupted atomic.Bool

	state    *State
	timer    *time.Timer
	closed   bool
	inEngine bool
	stop     *fault // why the outermost call must end

	lastCheck             time.Time // zero until the first check of a call
	scriptTime, totalTime time.Duration
	repeats               Repeats
	memory                memoryWatch
}

func (g *guard) start(s *State) {
	g.Context, g.state = context.Background(), s
	g.timer = time.AfterFunc(checkEvery, func() { g.due.Store(true) })
}

func (g *guard) close() {
	g.closed = true
	g.timer.Stop()
}

func (g *guard) beginCall() {
	g.stop, g.lastCheck, g.repeats = nil, time.Time{}, Repeats{}
	if g.interrupted.Load() {
		g.interrupted.Store(false)
	}
}

func (g *guard) Done() <-chan struct{} {
	if g.due.Load() && !g.check() {
		return alwaysDone
	}
	return nil
}

func (g *guard) Err() error { return context.Canceled }

// check charges the time since the last check to whoever runs now, and reports
// whether the script may go on.
func (g *guard) check() bool {
	if len(g.state.threads.running) == 0 {
		return true
	}
	if g.stop != nil {
		return false
	}
	g.due.Store(false)
	if !g.closed {
		g.timer.Reset(checkEvery)
	}
	first := g.lastCheck.IsZero()
	g.chargeTime(first)
	switch limits := g.state.limits; {
	case g.interrupted.Load():
		g.end(&fault{value: lua.LString("interrupted"), interrupted: true})
	case g.scriptTime > limits.Time:
		g.exceed("time limit: the script ran for %v without returning; is this loop endless?", limits.Time)
	case g.scriptTime+g.repeats.Charged > limits.Time:
		g.exceed("time limit: the script kept the engine busy for %v without returning; is this loop endless?", limits.Time)
	case g.totalTime/engineTimeMultiple > limits.Time:
		g.exceed("time limit: the script kept the engine busy for %v without returning; is this loop endless?", engineTimeMultiple*limits.Time)
	case g.memory.exceeded(g.state, first):
		g.exceed("memory limit: the script holds more than %s; does a table only grow?", byteSize(limits.Memory))
	}
	return g.stop == nil
}

func (g *guard) chargeTime(first bool) {
	now := time.Now()
	if gap := min(now.Sub(g.lastCheck), longestGap); first {
		g.scriptTime, g.totalTime = 0, 0
	} else {
		g.totalTime += gap
		if !g.inEngine {
			g.scriptTime += gap
		}
	}
	g.lastCheck = now
}

func (g *guard) exceed(format string, args ...any) {
	g.end(&fault{value: lua.LString(fmt.Sprintf(format, args...)), limit: true})
}

// end makes every further instruction of this call fail.
func (g *guard) end(reason *fault) {
	if g.stop == nil {
		g.stop = reason
	}
	g.due.Store(true)
}

func (g *guard) setInEngine(inEngine bool) {
	if g.due.Load() {
		g.check()
	}
	g.inEngine = inEngine
}

// Engine runs work whose time and memory are not the script's, unless it is called in a loop: see Repeats.
func (s *State) Engine(work func()) {
	if !s.guard.inEngine && len(s.threads.running) > 0 {
		s.guard.setInEngine(true)
		began := time.Now()
		defer func() {
			s.guard.setInEngine(false)
			file, line := Where(s.L)
			s.guard.repeats.Add(file, line, time.Since(began))
		}()
	}
	work()
}

// Wait runs work that may wait for another thread. Unlike Engine it reads no clock, and a loop of it is not the script's time either.
func (s *State) Wait(work func()) {
	if !s.guard.inEngine && len(s.threads.running) > 0 {
		s.guard.setInEngine(true)
		defer s.guard.setInEngine(false)
	}
	work()
}

// Interrupt ends the running call, if there is one, with an Error that has
// Interrupted set. Later calls run as usual. It is safe to call from any goroutine.
func (s *State) Interrupt() {
	s.guard.interrupted.Store(true)
	s.guard.due.Store(true)
}

// Poll ends the running call if it has passed a limit. A Go function whose work a
// script can make long calls it every few microseconds.
func (s *State) Poll(L *lua.LState) {
	if s.guard.due.Load() && !s.guard.check() {
		s.raiseIfStopped(L)
	}
}

// RaiseLimit ends the running call with an error that pcall cannot catch.
func (s *State) RaiseLimit(L *lua.LState, format string, args ...any) {
	s.guard.exceed(format, args...)
	s.raiseIfStopped(L)
}

func (s *State) raiseIfStopped(L *lua.LState) {
	if s.guard.stop != nil {
		s.throw(L, s.stopFault())
	}
}

// stopFault returns the reason to stop, placed where it was first raised.
func (s *State) stopFault() *fault {
	if s.guard.stop.trace == nil {
		s.guard.stop.trace = s.trace()
	}
	return s.guard.stop
}

func (s *State) checkStringLength(L *lua.LState, length int) {
	if length > s.limits.String {
		s.RaiseLimit(L, "string limit: this string would be longer than %s", byteSize(s.limits.String))
	}
}
