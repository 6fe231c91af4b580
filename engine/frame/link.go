package frame

import (
	"sync"
	"sync/atomic"
)

// Link joins a scenario to a window: frames go up and commands come down, and neither side ever waits
// for the other. Every method is safe to call concurrently.
type Link struct {
	latest atomic.Pointer[Frame] // published and not yet taken
	sent   chan struct{}
	notify func()

	discarded atomic.Bool
	heard     atomic.Uint64 // how many commands the scenario has taken

	mu       sync.Mutex
	spare    []*Frame
	commands []Command
}

// NewLink returns a link that calls notify, on the scenario's goroutine, after each Publish.
func NewLink(notify func()) *Link {
	return &Link{sent: make(chan struct{}, 1), notify: notify}
}

// Wanted reports whether the window has taken the last frame, so that building another is worth the time.
func (l *Link) Wanted() bool { return l.latest.Load() == nil }

// Publish has fill write into a pooled frame, which replaces any that was not taken.
// The frame holds old values, so that its slices can be reused.
func (l *Link) Publish(fill func(*Frame)) {
	next := l.pooled()
	fill(next)
	next.Heard = l.heard.Load()
	l.Release(l.latest.Swap(next))
	l.notify()
}

func (l *Link) pooled() *Frame {
	l.mu.Lock()
	defer l.mu.Unlock()
	last := len(l.spare) - 1
	if last < 0 {
		return new(Frame)
	}
	pooled := l.spare[last]
	l.spare = l.spare[:last]
	return pooled
}

// Take returns the latest frame, or nil if there is none since the last call.
func (l *Link) Take() *Frame { return l.latest.Swap(nil) }

// Release gives a taken frame back to the pool. It accepts nil.
func (l *Link) Release(taken *Frame) {
	if taken == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.spare = append(l.spare, taken)
}

// Send queues a command.
func (l *Link) Send(command Command) {
	l.mu.Lock()
	l.commands = append(l.commands, command)
	l.mu.Unlock()
	select {
	case l.sent <- struct{}{}:
	default:
	}
}

// Count returns how many commands have been sent, to compare with Frame.Heard.
func (l *Link) Count() uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.heard.Load() + uint64(len(l.commands))
}

// Sent yields after a Send, so that a paused scenario can sleep.
func (l *Link) Sent() <-chan struct{} { return l.sent }

// Commands empties the queue.
func (l *Link) Commands() []Command {
	l.mu.Lock()
	defer l.mu.Unlock()
	commands := l.commands
	l.commands = nil
	l.heard.Add(uint64(len(commands)))
	return commands
}

// DiscardTuning says that the window closes, and that its user has chosen to lose Frame.Unsaved.
func (l *Link) DiscardTuning() { l.discarded.Store(true) }

// TuningDiscarded reports whether DiscardTuning has been called.
func (l *Link) TuningDiscarded() bool { return l.discarded.Load() }
