package contact

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// How far, in radii, a body may fall from rest in one sub-step. Small bodies then rest as well as large ones.
const (
	mostFall       = 0.003
	mostFallAsleep = 0.03 // it matters only in the step that wakes the body
	tooFar         = 0.06 // the outcome tells of this
)

// A step may have enough sub-steps to move subStepWork bodies, within these limits.
const subStepWork, fewestAllowed, mostAllowed = 20_000, 32, 1024

// SubSteps returns into how many parts the scene's span must be cut, and the strain if even those are too long.
func (c *State) SubSteps(s *scene.Scene) (int, scene.Strain) {
	awake := resting{radius: geom.Never}
	for i := range c.all {
		awake.add(c.all[i].a, c.all[i].radius, c.all[i].weight)
	}
	all, sleepers := awake, 0
	for _, l := range c.asleep {
		all.add(l.contacts[0].a, l.radius, l.weight)
		sleepers += len(l.sleepers)
	}
	steepness := max(awake.weight/(mostFall*awake.radius), all.weight/(mostFallAsleep*all.radius),
		s.Box.Pull/(mostFall*smallestThatMayRest(s, sleepers)))
	rate, allowed := math.Sqrt(steepness/2), float64(min(mostAllowed, max(fewestAllowed, subStepWork/max(1, s.Bodies.Len()))))
	parts := max(1, min(allowed, math.Ceil(s.Span*rate)))
	if span := s.Span / parts; all.weight*span*span/2/all.radius > tooFar {
		return int(parts), scene.Strain{Rate: rate / allowed, Body: all.smallest}
	}
	return int(parts), scene.Strain{}
}

// resting is the least radius and the most weight of some contacts.
type resting struct {
	radius, weight float64
	smallest       world.ID
}

func (r *resting) add(body world.ID, radius, weight float64) {
	if radius < r.radius {
		r.radius, r.smallest = radius, body
	}
	r.weight = max(r.weight, weight)
}

// smallestThatMayRest returns the least radius of a free body, if gravity and inelastic hits could bring one to rest,
// unless no more are free than are asleep.
func smallestThatMayRest(s *scene.Scene, sleepers int) float64 {
	radius, free, grounded := geom.Never, 0, s.Box.Reflects || s.Walls != nil
	if s.Box.Pull == 0 || !s.Responses.Lossy || !s.Swept {
		return radius
	}
	for row := range s.Bodies.Motion {
		switch s.Bodies.Trait[row].Flags & (world.Fixed | world.Removed) {
		case world.Fixed:
			grounded = true
		case 0:
			radius, free = min(radius, s.Bodies.Motion[row].Radius), free+1
		}
	}
	if !grounded || free <= sleepers {
		return geom.Never
	}
	return radius
}
