package sandbox

import (
	"cmp"
	"fmt"
	"time"
)

// Limits bound what a script may use. A field left at zero takes its default.
type Limits struct {
	Time     time.Duration // of one call into Lua, not counting Engine
	Memory   int64         // bytes that the script keeps alive
	String   int           // bytes in one string
	Nesting  int           // coroutines that resume one another
	FileSize int           // bytes in one file; Lua source has a lower bound of its own
	Bodies   int           // bodies in the world; whoever adds them enforces it
}

// DefaultLimits are more than an ordinary script needs, yet stop a runaway within 3 s and 1 GB.
func DefaultLimits() Limits { return Limits{}.OrDefault() }

// OrDefault returns the limits with every unset field at its default.
func (l Limits) OrDefault() Limits {
	return Limits{
		Time:     cmp.Or(max(l.Time, 0), 2*time.Second),
		Memory:   cmp.Or(max(l.Memory, 0), 256<<20),
		String:   cmp.Or(max(l.String, 0), 16<<20),
		Nesting:  cmp.Or(max(l.Nesting, 0), 32),
		FileSize: cmp.Or(max(l.FileSize, 0), 256<<20),
		Bodies:   cmp.Or(max(l.Bodies, 0), 4_000_000),
	}
}

// byteSize shows a limit in the unit that it was most likely given in.
func byteSize[T int | int64](bytes T) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MB", bytes>>20)
	}
	return fmt.Sprintf("%d bytes", bytes)
}

// freeEngineCalls is how often one line may call the engine, within one call into Lua, before it counts as a loop.
const freeEngineCalls = 8

// Repeats tells a loop of engine calls from a few long ones. The zero value is ready for use.
type Repeats struct {
	// Charged is all the time of the lines that have called more than freeEngineCalls times.
	Charged time.Duration
	lines   map[sourceLine]engineUse
}

type sourceLine struct {
	file string
	line int
}

type engineUse struct {
	calls   int
	worth   int // in ordinary calls, of those to Bulk
	pending time.Duration
}

// addBulk counts a call that is about to be made, and is worth so many ordinary ones. It reports whether the line is a loop.
func (r *Repeats) addBulk(file string, line, worth int) (isLoop bool) {
	use := r.useOf(file, line)
	isLoop = use.worth > 0 && use.worth+worth > freeEngineCalls
	use.worth += worth
	if isLoop {
		r.Charged, use.pending = r.Charged+use.pending, 0
	}
	r.lines[sourceLine{file, line}] = use
	return isLoop
}

func (r *Repeats) useOf(file string, line int) engineUse {
	if r.lines == nil {
		r.lines = map[sourceLine]engineUse{}
	}
	return r.lines[sourceLine{file, line}]
}

// Add counts a call that has been made.
func (r *Repeats) Add(file string, line int, took time.Duration) {
	use := r.useOf(file, line)
	use.calls, use.pending = use.calls+1, use.pending+took
	if use.calls > freeEngineCalls {
		r.Charged, use.pending = r.Charged+use.pending, 0
	}
	r.lines[sourceLine{file, line}] = use
}
