package lab

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
)

// LogLength is how many steps a log keeps.
const LogLength = 200

// Step is something that a thread has done while threads were stepped by hand.
type Step struct {
	Number  int // from 1
	Thread  string
	Text    string
	Subject uint64 // what it dealt with, or 0
}

type log struct {
	closedGates atomic.Int32

	mu    sync.Mutex
	steps []Step
	count int
}

// Logs reports whether the thread's steps belong in the log: it is paused, or it is the main loop and another is.
func (t *Thread) Logs() bool {
	return t.Paused() || t == t.lab.Main && t.lab.log.closedGates.Load() > 0
}

// Log adds a step, whatever Logs says.
func (t *Thread) Log(subject uint64, format string, args ...any) {
	l := &t.lab.log
	l.mu.Lock()
	defer l.mu.Unlock()
	l.count++
	l.steps = append(l.steps[max(len(l.steps)+1-LogLength, 0):], Step{l.count, t.Name, fmt.Sprintf(format, args...), subject})
}

// Steps returns the latest steps, oldest first.
func (l *Lab) Steps() []Step {
	l.log.mu.Lock()
	defer l.log.mu.Unlock()
	return slices.Clone(l.log.steps)
}

// gateMoved begins a new log when the first gate closes.
func (l *log) gateMoved(closed bool) {
	if !closed {
		l.closedGates.Add(-1)
	} else if l.closedGates.Add(1) == 1 {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.steps, l.count = nil, 0
	}
}
