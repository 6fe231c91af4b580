package hits

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
)

// clearings holds, for each body, a sphere around it with no standing wall in it. So most bodies cost the walls one
// comparison a step. It is a cache: a sphere is true of the walls, whichever body has the row.
type clearings struct {
	byRow, spare []clearing
	sorts        int // of the rows, that they have followed
	revision     uint64
	box          geom.Box
}

type clearing struct {
	center vec3
	radius float64
}

// A clearing is measured up to this many times what the body needs now.
const clearingAhead = 16

func (c *clearing) holds(center vec3, radius float64) bool {
	way, room := center.Sub(c.center), c.radius-radius
	return room > 0 && way.Dot(way) < room*room
}

// fit drops the clearings if the walls have changed, and takes them along if the rows have been sorted.
func (c *clearings) fit(team blocks.Team, s *scene.Scene, phase *broad.Phase) {
	order, sorts := phase.LastSort()
	if sorts == c.sorts+1 {
		c.spare = blocks.Resized(c.spare, len(order))
		blocks.Over(team, len(order), func(_ int, from, to int32) {
			for row := from; row < to; row++ {
				c.spare[row] = clearing{}
				if old := order[row]; int(old) < len(c.byRow) {
					c.spare[row] = c.byRow[old]
				}
			}
		})
		c.byRow, c.spare = c.spare, c.byRow
	}
	c.byRow, c.sorts = blocks.Resized(c.byRow, len(s.Bodies.Motion)), sorts
	if c.revision != s.Walls.StandingRevision || c.box != s.Box {
		clear(c.byRow[:cap(c.byRow)])
		clear(c.spare[:cap(c.spare)])
		c.revision, c.box = s.Walls.StandingRevision, s.Box
	}
}

// nearWall reports whether a wall may come into a sphere around a body's path.
func (p *predictor) nearWall(row int32, center vec3, radius float64) bool {
	return !p.scene.Fixed(row) && (!p.clearings.byRow[row].holds(center, radius) || p.sweepers.AnyMayReach(center, radius))
}

// renew replaces a row's clearing, which does not hold a sphere, if a new one may.
func (c *clearings) renew(s *scene.Scene, row int32, center vec3, radius float64) {
	if own := &c.byRow[row]; !s.Fixed(row) && own.outworn(center, radius) {
		*own = clearing{center, s.Walls.Clearance(center, radius, clearingAhead*radius) * (1 - 1e-9)}
	}
}

// besideWalls adds to some rows of a block those that may meet a wall, and renews their clearings. All are in order.
func (p *predictor) besideWalls(rows []int32, from, to int32, out []int32) []int32 {
	s, sweeps := p.scene, p.sweepers.Any()
	half, sag := s.Span/2, float64(s.Box.Pull*s.Span*s.Span/2)
	for row := from; row < to; row++ {
		m := &s.Bodies.Motion[row]
		center, radius := m.Pos.AddScaled(m.Vel, half), m.Radius+sag+float64(m.Vel.Length()*half)
		free := p.clearings.byRow[row].holds(center, radius)
		if !free {
			p.clearings.renew(s, row, center, radius)
		}
		listed := len(rows) > 0 && rows[0] == row
		if listed {
			rows = rows[1:]
		}
		if listed || (sweeps || !free) && p.nearWall(row, center, radius) {
			out = append(out, row)
		}
	}
	return out
}

// outworn reports whether a new clearing may be of more use. It is not for a body that stays at a wall.
func (c *clearing) outworn(center vec3, radius float64) bool {
	return c.radius == 0 || c.radius+center.Sub(c.center).Length() > radius
}
