package contact

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
)

// Pushing an overlap out lifts what rests on it, which adds energy. While bodies are falling, their hits take far more
// away. Once they are slow on average, a deeper overlap is left alone, so that a pile does not rise as it comes to rest.
// So it is throughout in a world that has the lift.
const (
	overlapInMotion, overlapAtRest = 0.005, 0.025 // in radii
	wallOverlapWithLift            = 0.005
	// WallDepth is how far, in radii, a hit may drive a body into a wall that it rests on.
	WallDepth = 1e-5
	// pushOut is the share of a deeper overlap that a step removes. Less would not overcome the friction in a large pile.
	pushOut = 0.2
)

// allowance is the overlap, in radii, that is not pushed out.
type allowance struct{ ofBodies, ofWalls float64 }

func (v *Solver) allowedOverlap(team blocks.Team, s *scene.Scene) allowance {
	if len(v.manifolds) == 0 || v.lift.acts {
		return allowance{overlapAtRest, wallOverlapWithLift}
	}
	// A speed that pushing could itself have given does not count.
	totals, speed := scene.Sum(team, s.Bodies), solver.MostPush*v.manifolds[0].slow
	if totals.KineticEnergy > totals.Mass*speed*speed/2 {
		return allowance{overlapInMotion, 2 * WallDepth}
	}
	return allowance{overlapAtRest, 2 * WallDepth}
}

// closingToTouch returns the mean closing speed at which a gap is gone after span, or an overlap is a little less.
func (m *manifold) closingToTouch(span float64, allowed allowance) float64 {
	if m.gap >= 0 {
		return m.gap / span
	}
	excess := max(0, -m.gap-float64(allowed.ofBodies*m.radius))
	if m.partner.Kind == scene.Wall {
		// A wall's overlap is solved exactly, so a slight one can go gently.
		excess = max(0, -m.gap-float64(allowed.ofWalls*m.radius))
		excess *= min(1, excess/(overlapInMotion*m.radius))
	}
	return -min(pushOut*excess/span, m.slow/2)
}
