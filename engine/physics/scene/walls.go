package scene

import (
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

// WallAt returns a piece of a wall as a partner, by the wall's place in Walls.
func WallAt(place int, piece int32) Partner {
	return Partner{Kind: Wall, Wall: uint16(place + 1), Index: piece}
}

// WallOf returns the wall that a partner is a piece of, or nil for a body or a face of the box.
func (s *Scene) WallOf(partner Partner) *wall.Placed {
	if partner.Wall == 0 {
		return nil
	}
	return &s.Walls.All[partner.Wall-1]
}

// Moment returns a time within the span, as walls take it.
func (s *Scene) Moment(now float64) wall.Moment { return wall.Moment{Start: s.Start, After: now} }

// Meets reports whether a wall acts on a body's material.
func (s *Scene) Meets(trait *world.Trait, w *wall.Placed) bool {
	return s.Responses.OfWall(trait.Material, w.MaterialNumber).Kind != world.Ignore
}

// Holds is Meets for a body at a place. A wall that has crushed the body passes over it.
func (s *Scene) Holds(trait *world.Trait, w *wall.Placed, at wall.Moment, pos vec3, radius float64) bool {
	return (trait.Scratch&world.Crushed == 0 || !w.GivesWay(&s.Box, at, pos, radius)) && s.Meets(trait, w)
}

// MeetWall sets up the hit of c.A on a wall or a face of the box.
func (s *Scene) MeetWall(c *response.Collision, partner Partner, at wall.Moment) error {
	w := s.WallOf(partner)
	if w == nil {
		c.OfFace(s.Faces[partner.Index], s.Responses)
		return nil
	}
	t := w.Touch(&s.Box, at, c.A.Pos, c.A.Radius, partner.Index, false)
	// A body that races round a curved wall sinks in a little further with each hit, unless it is lifted.
	const deep, lift = 0.03, 0.005 // in radii
	if t.Bend > 0 && t.Gap < -deep*c.A.Radius {
		c.A.Pos = c.A.Pos.AddScaled(t.Normal, -lift*c.A.Radius)
	}
	err := c.OfWall(w.ID, t.Normal, t.Vel, t.Spin, s.Responses.OfWall(c.A.Material, w.MaterialNumber))
	if c.Closing <= geom.Noise/2*(c.A.Vel.Length()+t.Vel.Length()) {
		c.Closing = 0
	}
	return err
}

// Impulses holds what bodies have given each wall.
type Impulses map[world.WallID]vec3

// Give adds to a wall's sum.
func (all *Impulses) Give(id world.WallID, impulse vec3) {
	if *all == nil {
		*all = Impulses{}
	}
	(*all)[id] = (*all)[id].Add(impulse)
}
