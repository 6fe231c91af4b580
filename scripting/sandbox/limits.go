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
func DefaultLimits() Limits {
	return Limits{
		Time:     2 * time.Second,
		Memory:   256 << 20,
		String:   16 << 20,
		Nesting:  32,
		FileSize: 256 << 20,
		Bodies:   4_000_000,
	}
}

// OrDefault returns the limits with every unset field at its default.
func (l Limits) OrDefault() Limits {
	d := DefaultLimits()
	return Limits{
		Time:     cmp.Or(max(l.Time, 0), d.Time),
		Memory:   cmp.Or(max(l.Memory, 0), d.Memory),
		String:   cmp.Or(max(l.String, 0), d.String),
		Nesting:  cmp.Or(max(l.Nesting, 0), d.Nesting),
		FileSize: cmp.Or(max(l.FileSize, 0), d.FileSize),
		Bodies:   cmp.Or(max(l.Bodies, 0), d.Bodies),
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
	pending time.Duration
}

// Add records one call.
func (r *Repeats) Add(file string, line int, took time.Duration) {
	if r.lines == nil {
		r.lines = map[sourceLine]engineUse{}
	}
	use := r.lines[sourceLine{file, line}]
	use.calls, use.pending = use.calls+1, use.pending+took
	if use.calls > freeEngineCalls {
		r.Charged, use.pending = r.Charged+use.pending, 0
	}
	r.lines[sourceLine{file, line}] = use
}
