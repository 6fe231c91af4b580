package sandbox

import (
	"cmp"
	"fmt"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	checkEvery         = 2 * time.Millisecond
	longestGap         = time.Second // the most charged between two checks: beyond it, the machine was asleep
	engineTimeMultiple = 10          // of Limits.Time, for engine calls from many lines
)

// guard watches the calls into one Lua state. A timer only sets the flag due; the checks run on the script's
// goroutine and restart the timer. So a call reads no clock, and an idle state has no timer and no goroutine.
// Only interrupt is safe to call concurrently.
type guard struct {
	due, interrupted atomic.Bool

	limits            Limits
	halted            func() bool // may be nil
	timer             *time.Timer
	running, inEngine bool
	stop              *fault // why the running or the latest call had to end

	lastCheck             time.Time // zero until the first check of a call
	scriptTime, totalTime time.Duration
	repeats               Repeats
	memory                memoryWatch
}

func (g *guard) init(limits Limits, measure func(limit int64, compact bool) int64) {
	g.limits = limits
	g.memory = memoryWatch{limit: limits.Memory, measure: measure, pool: new(atomic.Int64)}
	g.timer = time.AfterFunc(checkEvery, func() { g.due.Store(true) })
}

// begin starts the limits afresh for an outermost call.
func (g *guard) begin() {
	g.running, g.stop, g.lastCheck, g.repeats = true, nil, time.Time{}, Repeats{}
	if g.interrupted.Load() {
		g.interrupted.Store(false)
	}
}

func (g *guard) interrupt() {
	g.interrupted.Store(true)
	g.due.Store(true)
}

// mustStop reports whether the running call must end. It is cheap enough to ask before every instruction.
func (g *guard) mustStop() bool { return g.due.Load() && g.check() }

// abort makes mustStop true for the rest of the call. The first reason stands.
func (g *guard) abort(reason *fault) {
	g.stop = cmp.Or(g.stop, reason)
	g.due.Store(true)
}

// check charges the time since the last check to whoever runs now, and reports whether the call must end.
func (g *guard) check() bool {
	if !g.running || g.stop != nil {
		return g.running
	}
	g.due.Store(false)
	g.timer.Reset(checkEvery)
	first := g.lastCheck.IsZero()
	g.chargeTime(first)
	const busy = "time limit: the script kept the engine busy for %v without returning; is this loop endless?"
	switch limit := g.limits.Time; {
	case g.interrupted.Load() || g.halted != nil && g.halted():
		g.abort(&fault{value: lua.LString("interrupted"), interrupted: true})
	case g.scriptTime > limit:
		g.exceed("time limit: the script ran for %v without returning; is this loop endless?", limit)
	case g.scriptTime+g.repeats.Charged > limit:
		g.exceed(busy, limit)
	case g.totalTime/engineTimeMultiple > limit:
		g.exceed(busy, engineTimeMultiple*limit)
	case g.memory.exceeded(first, g.inEngine):
		g.exceed("memory limit: the script holds more than %s; does a table only grow?", byteSize(g.limits.Memory))
	}
	return g.stop != nil
}

// exceed ends the call for its time or memory.
func (g *guard) exceed(format string, args ...any) {
	g.abort(&fault{value: lua.LString(fmt.Sprintf(format, args...)), limit: true, varies: true})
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

// setInEngine says whether the time and memory that follow are the engine's. It reports whether that is a change.
func (g *guard) setInEngine(inEngine bool) (changed bool) {
	if !g.running || g.inEngine == inEngine {
		return false
	}
	g.mustStop() // charges whoever ran until now
	g.inEngine = inEngine
	return true
}
