package scene

import (
	"rubble/engine/physics/response"
	"rubble/engine/world"
)

// Outcome is what happened in a step or a pass.
type Outcome struct {
	Hits                 []world.Hit // in time order, if the plan keeps them
	Absorbed             []world.Body
	Broken               []world.Link
	Stretched            world.LinkID // a rod or a rope that is far off its length, or 0
	Collisions, WallHits uint64
	Virial               float64
	Given                Impulses // to the walls
	Totals               *Totals  // after the step, if the plan asks for them
	Unfollowed           Strain   // the worst that the step was too long for
	Err                  error    // the first failure of a restitution curve
}

// Record counts a bounce of two bodies, or of a body on a wall, and keeps its hit.
func (s *Scene) Record(outcome *Outcome, c *response.Collision, ofBodies bool, now float64) {
	if ofBodies {
		outcome.Collisions, outcome.Virial = outcome.Collisions+1, outcome.Virial+c.Virial()
	} else {
		outcome.WallHits++
	}
	switch ids := s.Bodies.ID; {
	case ofBodies && s.KeepHits:
		s.keep(outcome, c.Hit(), ids[c.A.Slot], ids[c.B.Slot], now)
	case !ofBodies && s.KeepWallHits:
		s.keep(outcome, c.Hit(), ids[c.A.Slot], 0, now)
	}
}

func (s *Scene) keep(outcome *Outcome, hit world.Hit, a, b world.ID, now float64) {
	hit.A, hit.B, hit.Time, hit.Point = a, b, s.Start+now, s.Box.Nearest(hit.Point)
	outcome.Hits = append(outcome.Hits, hit)
}

// Merge joins two rows at a time, and returns the survivor's.
func (s *Scene) Merge(outcome *Outcome, rowA, rowB int32, now float64) int32 {
	if s.Bodies.Trait[rowA].Slot > s.Bodies.Trait[rowB].Slot {
		rowA, rowB = rowB, rowA
	}
	s.Journal.Keep(s.Bodies, rowA)
	s.Journal.Keep(s.Bodies, rowB)
	var c response.Collision
	a, b, bodies := &c.A, &c.B, s.Bodies
	s.Load(a, rowA, now, true)
	s.Load(b, rowB, now, true)
	hit := c.Merge(s.Box.Nearest(b.Pos.Sub(a.Pos)), s.Response(rowA, rowB))
	row, moves := bodies.Row[a.Slot], a.Flags&world.Fixed == 0
	if moves && s.Box.Reflects {
		a.Pos = s.Box.Confine(a.Pos, a.Radius)
	}
	if len(s.Acceleration) > 0 {
		// Both halves of the kick must add the same momentum.
		own, other := &s.Acceleration[row], &s.Acceleration[bodies.Row[b.Slot]]
		if moves {
			*own = own.AddScaled(other.Sub(*own), b.Mass/a.Mass)
		}
		*other = vec3{}
	}
	s.Store(a, row, now, true)
	bodies.Motion[row].Radius, bodies.Trait[row] = a.Radius, a.Trait

	s.Journal.KeepAttributes(bodies, a.Slot)
	bodies.Attributes.Merge(a.Slot, b.Slot, b.Mass/a.Mass)

	absorbed := bodies.Get(b.Slot)
	absorbed.Pos, absorbed.Vel = b.Pos, b.Vel
	bodies.Remove(b.Slot)
	outcome.Absorbed = append(outcome.Absorbed, absorbed)
	outcome.Collisions++
	if s.KeepHits {
		s.keep(outcome, hit, bodies.ID[a.Slot], absorbed.ID, now)
	}
	return row
}
