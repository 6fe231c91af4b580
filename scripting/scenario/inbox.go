package scenario

import (
	"context"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/stage"
)

const (
	// How long the loop may stay busy once the user wants something. A frame that ends by then loses no work.
	endGrace   = 40 * time.Millisecond // less than hookGrace, so that short hooks end by themselves
	inputGrace = 300 * time.Millisecond
	// saveGrace is how long a save waits for one call of the script, which cannot be taken up again.
	saveGrace = 600 * time.Millisecond
)

// inbox gathers what comes from outside: the window's commands and the saves of files.
type inbox struct {
	arrived input           // and not yet taken
	ended   <-chan struct{} // is closed when the run is to end

	stage     *stage.Stage
	watches   *watches
	link      *frame.Link // nil without a window
	interrupt func()      // ends the script's running call
	patient   bool        // no input cuts work short, as a replay goes on only from the cuts that were recorded

	lookout lookout
	during  signals // that the lookout listens to
	heard   bool    // it has gathered an input, so the loop must not sleep
}

// signals are the channels that yield when something has come. Each may be nil.
type signals struct{ saved, threadsSaved, sent <-chan struct{} }

func (b *inbox) signals() signals {
	open := signals{saved: b.watches.sources.saved(), threadsSaved: b.watches.threadSettings.saved()}
	if b.link != nil {
		open.sent = b.link.Sent()
	}
	return open
}

// await sleeps for a time, or for ever if the run is not playing, unless something comes. It gathers what has come, and
// reports whether it was woken by news.
func (b *inbox) await(ctx context.Context, playing bool, wait time.Duration, news <-chan struct{}) (hasNews bool) {
	var due <-chan time.Time
	if playing && wait > 0 {
		due = time.After(wait)
	}
	from := b.signals()
	if b.heard {
		b.heard = false
	} else if due != nil || !playing && len(b.arrived.commands) == 0 {
		b.stage.Sim.MarkIdle(true)
		select {
		case <-ctx.Done():
		case <-due:
		case <-from.sent:
		case <-news:
			hasNews = true
		case <-from.saved:
			b.arrived.saved = true
		case <-from.threadsSaved:
			b.arrived.threadsSaved = true
		}
		b.stage.Sim.MarkIdle(false)
	}
	b.arrived.saved = b.arrived.saved || hasYielded(from.saved)
	b.arrived.threadsSaved = b.arrived.threadsSaved || hasYielded(from.threadsSaved)
	b.takeCommands()
	return hasNews
}

func (b *inbox) takeCommands() {
	if b.link != nil {
		b.arrived.commands = append(b.arrived.commands, b.link.Commands()...)
	}
}

func hasYielded(events <-chan struct{}) bool {
	select {
	case <-events:
		return true
	default:
		return false
	}
}

// withLookout runs work that may take long. The work must leave arrived alone.
func (b *inbox) withLookout(work func() error) error {
	if !b.patient {
		b.during = b.signals()
	}
	defer b.stage.Failures.Overtaken.Store(false)
	defer b.stage.Brake.Release(nil) // async passes outlast the work
	b.lookout.begin(b.listen)
	defer b.lookout.end()
	return work()
}

// listen gathers what arrives. For what should not wait it brakes the frame, and for a save it then ends the script's call.
func (b *inbox) listen() {
	ended := b.ended
	var brake, overtake <-chan time.Time
	for {
		if brake == nil && b.arrived.isUrgent() {
			brake = time.After(inputGrace)
		}
		if overtake == nil && b.arrived.saved {
			overtake = time.After(saveGrace)
		}
		select {
		case <-b.lookout.over:
			return
		case <-brake:
			b.stage.Brake.Stop.Store(true)
		case <-overtake:
			b.stage.Failures.Overtaken.Store(true)
			b.interrupt()
			overtake = time.After(stage.InterruptEvery)
		case <-ended:
			ended, brake = nil, time.After(endGrace)
		case <-b.during.saved:
			b.arrived.saved, b.heard = true, true
		case <-b.during.threadsSaved:
			b.arrived.threadsSaved, b.heard = true, true
		case <-b.during.sent:
			b.takeCommands()
			b.heard = true
		}
	}
}
