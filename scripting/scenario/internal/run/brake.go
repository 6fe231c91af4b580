package run

import (
	"sync/atomic"
	"time"

	"rubble/scripting/recording"
)

// Brake breaks a frame off, in its step or between the hooks for its hits. The step is then undone, but what the script
// has done is not, so the brake counts the calls into the script: a replay that makes as many is in the same state.
type Brake struct {
	Stop atomic.Bool // any goroutine may set it

	at      recording.Cut  // how far the frame has come
	planned *recording.Cut // in a replay
}

// Release readies the brake for a frame. With a cut, the frame will break off there.
func (b *Brake) Release(planned *recording.Cut) {
	b.Stop.Store(false)
	b.planned = planned
}

// At returns where the frame was broken off.
func (b *Brake) At() recording.Cut { return b.at }

func (b *Brake) reach(at recording.Cut) {
	b.at = at
	if b.planned != nil && *b.planned == at {
		b.Stop.Store(true)
	}
}

// gate returns what to ask before each call into the script. It calls slow once the calls have gone on for a time.
func (b *Brake) gate(patience time.Duration, slow func()) (proceed func() bool) {
	const callsPerLook = 8 // at the clock
	began := time.Now()
	return func() bool {
		if slow != nil && b.at.Calls%callsPerLook == callsPerLook-1 && time.Since(began) > patience {
			slow()
			slow = nil
		}
		if b.Stop.Load() {
			return false
		}
		b.reach(recording.Cut{AfterStep: b.at.AfterStep, Calls: b.at.Calls + 1})
		return true
	}
}
