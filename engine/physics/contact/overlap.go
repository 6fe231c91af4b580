package contact

import (
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
)

// Pushing an overlap out lifts what rests on it, which adds energy. While bodies are falling, their hits take far more
// away. Once they are slow on average, a deeper overlap is left alone, so that a pile does not rise as it comes to rest.
const (
	overlapInMotion, overlapAtRest = 0.005, 0.025 // in radii
	// WallDepth is how far, in radii, a hit may drive a body into a wall that it rests on.
	WallDepth = 1e-5
	// pushOut is the share of a deeper overlap that a step removes. Less would not overcome the friction in a large pile.
	pushOut = 0.2
)

// allowedOverlap returns the overlap of two bodies, in radii, that is not pushed out.
func allowedOverlap(totals *scene.Totals, slow float64) float64 {
	// A speed that pushing could itself have given does not count.
	if slowerThan(totals, solver.MostPush*slow) {
		return overlapAtRest
	}
	return overlapInMotion
}

// slowerThan reports whether the bodies move, on average, at no more than a speed.
func slowerThan(totals *scene.Totals, speed float64) bool {
	return totals.KineticEnergy <= totals.Mass*speed*speed/2
}

// closingToTouch returns the mean closing speed at which a gap is gone after span, or an overlap is a little less.
func (m *manifold) closingToTouch(span, allowed float64) float64 {
	if m.gap >= 0 {
		return m.gap / span
	}
	excess := max(0, -m.gap-float64(allowed*m.radius))
	if m.partner.Kind == scene.Wall {
		// A wall's overlap is solved exactly, so a slight one can go gently.
		excess = max(0, -m.gap-float64(2*WallDepth*m.radius))
		excess *= min(1, excess/(overlapInMotion*m.radius))
	}
	return -min(pushOut*excess/span, m.slow/2)
}
