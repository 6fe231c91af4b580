package worker

import (
	"sync/atomic"
	"time"
)

// Meter counts the signals and passes of a worker and of those that replace it. It is safe for concurrent use.
type Meter struct {
	signals, passes    atomic.Uint64
	lastPass, lastWait atomic.Int64
}

// Reading is what a meter shows.
type Reading struct {
	Signals, Passes    uint64
	LastPass, LastWait time.Duration
}

// Signal counts a signal.
func (m *Meter) Signal() { m.signals.Add(1) }

// Pass runs a pass, and counts and times it if it says that it was completed.
func (m *Meter) Pass(pass func() (completed bool)) {
	if start := time.Now(); pass() {
		m.lastPass.Store(int64(time.Since(start)))
		m.passes.Add(1)
	}
}

func (m *Meter) waited(span time.Duration) { m.lastWait.Store(int64(span)) }

// Read returns the counts so far. It never shows more passes than signals.
func (m *Meter) Read() Reading {
	passes := m.passes.Load()
	return Reading{m.signals.Load(), passes, time.Duration(m.lastPass.Load()), time.Duration(m.lastWait.Load())}
}
