// Package contact brings bodies to rest. Hits alone cannot do that: in a pile they come ever faster, and time stops.
// So a body and its partner bounce exactly until they show a sign of rest. Then they become a held contact, which the
// solver keeps apart by impulses until the two drift away from each other. Fast hits on a contact stay exact.
package contact

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Set is all contacts.
type Set struct {
	State
	Lookup
}

// State is what a saved world needs of its contacts. Their order and their loads both change the result.
type State struct {
	all  []contact // in order of creation
	span float64   // that the loads were found for
}

// Count returns the number of contacts, those that the next step will find ended included.
func (c *State) Count() int { return len(c.all) }

// CopyFrom makes the state a copy of another.
func (c *State) CopyFrom(other *State) { c.all, c.span = append(c.all[:0], other.all...), other.span }

// contact is a body and its partner that are watched for the signs of rest, or are held.
type contact struct {
	a, b    world.ID      // the older first; b is 0 for a wall
	slot    int32         // where a was last found
	partner scene.Partner // a body is given by its slot here, not its row
	held    bool
	radius  float64 // the smaller
	weight  float64 // the acceleration that presses on a wall or a fixed body

	slowHits                   int32
	slowHitsNow, hits, rattles int32 // within this step
	lastHit                    float64

	warmStart
}

const (
	// mostSag is how far a resting body may fall in a step, in diameters, before the step is cut into sub-steps.
	mostSag      = 0.0015
	mostSubSteps = 32
)

// SubSteps returns into how many parts a step must be cut so that small bodies rest as well as large ones.
func (c *State) SubSteps(span float64) int {
	radius, weight := geom.Never, 0.0
	for i := range c.all {
		radius, weight = min(radius, c.all[i].radius), max(weight, c.all[i].weight)
	}
	return int(max(1, min(mostSubSteps, math.Ceil(span*math.Sqrt(weight/(4*mostSag*radius))))))
}

// watch returns the index of a contact, which it makes if there is none.
func (c *Set) watch(s *scene.Scene, row int32, partner scene.Partner) int {
	entry := entryFor(s, row, partner)
	if index := c.find(entry); index >= 0 {
		return index
	}
	slot := s.Bodies.Trait[row].Slot
	_, radius, pull := slowSpeed(s, row, partner)
	made := contact{a: s.Bodies.ID[slot], slot: slot, partner: partner, radius: radius, weight: pull}
	if partner.Kind == scene.Body {
		made.partner.Index = s.Bodies.Trait[partner.Index].Slot
		made.b = s.Bodies.ID[made.partner.Index]
		if !s.Fixed(row) && !s.Fixed(partner.Index) {
			made.weight = 0
		}
	}
	c.all = append(c.all, made)
	c.add(entry)
	return len(c.all) - 1
}

// renew starts a step. It forgets the contacts that have ended, and hands each held one to hold.
func (c *Set) renew(s *scene.Scene, hold func(*contact, *manifold)) {
	c.clear()
	var m manifold
	for i := range c.all {
		each := &c.all[i]
		alive := each.locate(s.Bodies, &m)
		m.eachBody(s, func(trait *world.Trait) { trait.Scratch &^= world.Supported | world.Piled })
		if !alive || !m.measure(s) {
			continue
		}
		each.slowHitsNow, each.hits, each.rattles, each.lastHit = 0, 0, 0, 0
		kept, entry := &c.all[c.Len()], entryFor(s, m.row, m.partner)
		*kept, entry.held = *each, each.held
		c.add(entry)
		if kept.held {
			hold(kept, &m)
		}
	}
	c.all, c.span = c.all[:c.Len()], s.Span
}
