package history

import (
	"math"

	"rubble/engine/frame"
)

// Place is where a run is to go: as far as the frame or the time, whichever comes first.
type Place struct {
	Frame uint64
	Time  float64
}

// AtTime returns the place of the frame that is nearest to a time.
func AtTime(time float64) Place { return Place{math.MaxUint64, time} }

// AtFrame returns the place of a frame.
func AtFrame(number uint64) Place { return Place{number, math.Inf(1)} }

// Before returns the last moment up to a place, or else the oldest, or else nil.
func (h *History) Before(to Place) (found *Moment) {
	for _, m := range h.moments {
		if found == nil || m.Frame <= to.Frame && m.time <= to.Time+float64(m.dt/2) {
			found = m
		}
	}
	return found
}

// After returns the first frame after one that can be reached, or that one if there is none.
func (h *History) After(now uint64) uint64 {
	for _, m := range h.moments {
		if m.Until > now {
			return max(m.Frame, now+1)
		}
	}
	return now
}

// IsPast reports whether the run has been further than a frame, and has not run on from it since.
func (h *History) IsPast(now uint64) bool { return now < h.end.Frame }

// WantsPresent reports whether to keep a moment before a seek: no other leads to the present, and there is room for one.
func (h *History) WantsPresent(now uint64) bool {
	last := h.last()
	return last != nil && !h.IsPast(now) && (last.Until < now || h.change >= Gesture) && 2*last.bytes <= Budget
}

// Draw fills in the span and the marks of a run that is at a time.
func (h *History) Draw(past *frame.Past, time float64, now Setup) {
	past.From, past.To, past.Changes = time, max(time, h.end.Time), past.Changes[:0]
	if len(h.moments) > 0 {
		past.From = min(time, h.moments[0].time)
		past.Changes = h.Marks.appendSince(past.Changes, past.From, time, now)
	}
}
