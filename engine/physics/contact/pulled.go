package contact

import (
	"math"

	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// slightPull is the share of a closing speed that a span's pull may add to it, and be left out of the bounce.
const slightPull = 1e-3

// AllowForPull gives a bounce on an attracting body, or of one on a spring, the closing speed of its own moment.
// Bodies fly with the velocity of the middle of the span, and bouncing that would change the energy by a share that
// is of first order in the span. Hits that are likely to come to rest are left alone.
func (h *Hit) AllowForPull(s *scene.Scene) {
	var pull float64
	if len(s.Acceleration) > 0 && s.Space.G != 0 && h.Partner.Kind == scene.Body && (s.Space.SelfGravity || (h.A.Flags|h.B.Flags)&world.Attracts != 0) {
		pull = s.Acceleration[h.Row].Sub(s.Acceleration[h.Partner.Index]).Dot(h.Normal)
	}
	if h.A.Scratch&world.Linked != 0 {
		pull += s.Links.Sprung(s, h.A.Slot, h.Now).Dot(h.Normal)
	}
	if h.B.Scratch&world.Linked != 0 {
		pull -= s.Links.Sprung(s, h.B.Slot, h.Now).Dot(h.Normal)
	}
	if pull == 0 {
		return
	}
	flying, gain := h.Closing, float64(pull*(h.Now-float64(s.Span/2)))
	h.Closing += gain
	parts := float64(h.Restitution*h.Closing)+gain > 0
	if math.Abs(pull)*s.Span <= slightPull*flying || h.Closing <= 0 || !parts || h.MayRest(s) && !h.swings(math.Abs(pull)*s.Span/2) {
		h.Closing = flying
	}
}

// swings reports whether a hit that may rest is an elastic one of a linked body, outside any pile, and faster than half a
// span's pull could make it. Springs pull so hard that most hits count as slow, and hardly any of those come to rest.
func (h *Hit) swings(mostGain float64) bool {
	return (h.A.Scratch|h.B.Scratch)&world.Linked != 0 && h.Restitution == 1 && h.Closing > mostGain && !h.inPile && !h.Busy
}
