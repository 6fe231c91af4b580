package contact

import (
	"math"
	"slices"
	"sync/atomic"

	"rubble/engine/physics/blocks"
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
func (c *State) SubSteps(team blocks.Team, s *scene.Scene) (int, scene.Strain) {
	awake, byBlock := resting{radius: geom.Never}, make([]resting, blocks.Of(len(c.all), blocks.Rows))
	blocks.Over(team, len(c.all), func(block int, from, to int32) {
		part := resting{radius: geom.Never}
		for i := from; i < to; i++ {
			part.add(c.all[i].a, c.all[i].radius, c.all[i].weight)
		}
		byBlock[block] = part
	})
	for _, part := range byBlock {
		awake.add(part.smallest, part.radius, part.weight)
	}
	all, sleepers := awake, 0
	for _, l := range c.asleep {
		all.add(l.contacts[0].a, l.radius, l.weight)
		sleepers += len(l.sleepers)
	}
	steepness := max(awake.weight/(mostFall*awake.radius), all.weight/(mostFallAsleep*all.radius),
		s.Box.Pull/(mostFall*smallestThatMayRest(team, s, sleepers)))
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
func smallestThatMayRest(team blocks.Team, s *scene.Scene, sleepers int) float64 {
	if s.Box.Pull == 0 || !s.Responses.Lossy || !s.Swept {
		return geom.Never
	}
	radii := make([]float64, blocks.Of(len(s.Bodies.Motion), blocks.Rows))
	var free atomic.Int64
	blocks.Over(team, len(s.Bodies.Motion), func(block int, from, to int32) {
		radius, count := geom.Never, int64(0)
		for row := from; row < to; row++ {
			if !s.Fixed(row) {
				radius, count = min(radius, s.Bodies.Motion[row].Radius), count+1
			}
		}
		radii[block] = radius
		free.Add(count)
	})
	if grounded := s.Box.Reflects || s.Walls != nil || int(free.Load()) < s.Bodies.Len(); !grounded || int(free.Load()) <= sleepers {
		return geom.Never
	}
	return slices.Min(radii)
}
