package contact

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// How far, in radii, a body may fall from rest in one sub-step. Small bodies then rest as well as large ones.
const (
	mostFallAtRest = 0.003
	// A pair that comes to rest is not solved until the sub-step ends, and may overlap by this much until then.
	mostFallToRest = 0.03
	mostSubSteps   = 32
)

// SubSteps returns into how many parts the scene's span must be cut.
func (c *State) SubSteps(s *scene.Scene) int {
	radius, weight := geom.Never, 0.0
	for i := range c.all {
		radius, weight = min(radius, c.all[i].radius), max(weight, c.all[i].weight)
	}
	for _, l := range c.asleep {
		radius, weight = min(radius, l.radius), max(weight, l.weight)
	}
	steepness := max(weight/(mostFallAtRest*radius), s.Box.Pull/(mostFallToRest*smallestThatMayRest(s)))
	return int(max(1, min(mostSubSteps, math.Ceil(s.Span*math.Sqrt(steepness/2)))))
}

// smallestThatMayRest returns the least radius of a free body, if gravity and inelastic hits could bring one to rest.
func smallestThatMayRest(s *scene.Scene) float64 {
	radius, grounded := geom.Never, s.Box.Reflects || s.Walls != nil
	if s.Box.Pull == 0 || !s.Responses.Lossy || !s.Swept {
		return radius
	}
	for row := range s.Bodies.Motion {
		switch s.Bodies.Trait[row].Flags & (world.Fixed | world.Removed) {
		case world.Fixed:
			grounded = true
		case 0:
			radius = min(radius, s.Bodies.Motion[row].Radius)
		}
	}
	if !grounded {
		return geom.Never
	}
	return radius
}
