// Package history keeps the recent past of a run. A copy of each frame would cost too much, so it keeps one now and
// then, and whenever something from outside has changed the run. The frames between are reached by running them again.
// It decides by counts alone, so a replay keeps the same moments.
package history

import (
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/tuning"
)

// Budget is how many bytes the moments may take.
const Budget = 256 << 20

const (
	usualGap, longestGap = 20, 600 // frames from one moment to the next
	gestureGap           = 5

	leastBodyBytes = 136
	scriptBytes    = 512 << 10 // of a Lua state besides its values, which a moment keeps alive after a reload
)

// Moment is a run between two frames, and what reached it until the next moment.
type Moment struct {
	*run.Moment
	Tuned tuning.Values
	Held  map[string]bool
	Drag  run.Drag
	Views []View // in order

	Frame, Until uint64 // running on from it reaches each frame up to Until
	time, dt     float64
	bytes        int64
}

// View is where the camera and the pointer were from a frame on.
type View struct {
	Frame   uint64
	Camera  run.Camera
	Pointer frame.Pointer
}

// Change is what has reached a run from outside.
type Change int

// The changes, from the least to the greatest.
const (
	Unchanged Change = iota
	Viewed           // only the camera or the pointer has moved
	Gesture          // a slider or a drag, which may go on for many frames; not all of those are kept
	Changed
)

// History is the moments of one run. Its zero value is empty.
type History struct {
	OutOfRoom bool // it has had to drop what it was asked to keep
	Marks     Marks

	moments []*Moment
	bytes   int64
	change  Change      // since the last frame
	script  *api.Script // of the last moment
	due     uint64      // the frame at which the next moment is to be kept
	adrift  bool        // running on from the last moment would not reach the present
	end     Place       // where the run was before it went back
}

// Note tells of a change.
func (h *History) Note(change Change) { h.change = max(h.change, change) }

// BeforeFrame keeps the present if that is due, and forgets the future and all that lies more than span in the past.
func (h *History) BeforeFrame(r *run.Run, simulation *sim.Sim, span float64, view View, take func() *Moment) {
	if span == 0 {
		*h = History{}
		return
	}
	now, change := simulation.Frame(), h.change
	h.change, h.adrift, h.end = Unchanged, h.adrift || change >= Gesture, Place{now, simulation.Time()}
	if change == Gesture && h.last() != nil {
		h.due = min(h.due, h.last().Frame+gestureGap)
	}
	for h.last() != nil && h.last().Frame > now {
		h.drop(len(h.moments) - 1)
	}
	if now >= h.due || change == Changed {
		h.keep(r, simulation, take)
		change = Viewed
	}
	if last := h.last(); last != nil && change == Viewed && !h.adrift {
		last.Views, last.bytes, h.bytes = append(last.Views, view), last.bytes+viewBytes, h.bytes+viewBytes
	}
	for len(h.moments) > 1 && h.moments[1].time <= simulation.Time()-span {
		h.drop(0)
	}
}

const viewBytes = 256

// AfterFrame follows a frame that has run to its end.
func (h *History) AfterFrame(simulation *sim.Sim, repeatable bool) {
	h.adrift, h.end = h.adrift || !repeatable || h.change >= Gesture, Place{simulation.Frame(), simulation.Time()}
	if last := h.last(); last != nil && !h.adrift && len(last.Script.Lost) == 0 {
		last.Until = h.end.Frame
	}
}

func (h *History) keep(r *run.Run, simulation *sim.Sim, take func() *Moment) {
	now, expected := simulation.Frame(), int64(simulation.Len())*leastBodyBytes
	if last := h.last(); last != nil {
		last.Until = min(last.Until, now)
		if last.Frame == now {
			h.drop(len(h.moments) - 1)
		}
		expected = max(expected, min(last.bytes, Budget))
	}
	h.due, h.adrift = now+longestGap, true
	if !h.makeRoom(expected) {
		return
	}
	m := take()
	m.Frame, m.Until, m.time, m.dt = now, now, simulation.Time(), simulation.Space().Dt
	world, lua := m.Bytes(), m.Script.Bytes()
	m.bytes = world + lua
	if h.script != r.Script {
		m.bytes, h.script = m.bytes+scriptBytes, r.Script
	}
	if h.makeRoom(m.bytes) {
		// Lua's values are slow to copy, so a script with many gets fewer moments.
		h.due = now + uint64(min(longestGap, usualGap*(1+lua/(world+scriptBytes))))
		h.moments, h.bytes, h.adrift = append(h.moments, m), h.bytes+m.bytes, false
	}
}

// makeRoom drops the oldest moments, and reports whether that was enough.
func (h *History) makeRoom(bytes int64) bool {
	for h.bytes+bytes > Budget {
		h.OutOfRoom = true
		if len(h.moments) == 0 {
			return false
		}
		h.drop(0)
	}
	return true
}

func (h *History) drop(at int) {
	h.bytes -= h.moments[at].bytes
	h.moments = slices.Delete(h.moments, at, at+1)
}

func (h *History) last() *Moment {
	if len(h.moments) == 0 {
		return nil
	}
	return h.moments[len(h.moments)-1]
}
