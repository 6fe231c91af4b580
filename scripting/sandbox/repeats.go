package sandbox

import "time"

// freeEngineCalls is how often one line may call the engine, within one call into Lua, before it counts as a loop.
const freeEngineCalls = 8

// Repeats tells a loop of engine calls from honest heavy work. The zero value is ready for use.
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

// Add books one call.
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
