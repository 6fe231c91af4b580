package contact

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

// groups is a union-find forest over rows.
type groups []int32

func (g groups) root(row int32) int32 {
	for g[row] != row {
		g[row], row = g[g[row]], g[row]
	}
	return row
}

// Squeezes reports whether the wall of a hit drives the body against something that cannot yield, by way of any chain
// of contacts. If not, all those bodies could go along with the wall, however hard they hit it.
func (c *Set) Squeezes(s *scene.Scene, h *Hit) bool {
	c.groups = blocks.Resized(c.groups, len(s.Bodies.Motion))
	for row := range c.groups {
		c.groups[row] = int32(row)
	}
	var m manifold
	for i := range c.all {
		if c.all[i].locate(s, &m) && m.partner.Kind == scene.Body {
			c.groups[c.groups.root(m.row)] = c.groups.root(m.partner.Index)
		}
	}
	own, w := c.groups.root(h.Row), s.WallOf(h.Partner)
	for i := range c.all {
		if c.all[i].locate(s, &m) && c.groups.root(m.row) == own && m.opposes(s, w, h.Now) {
			return true
		}
	}
	return false
}

// opposes reports whether a contact that has been located would stop its body from going along with a wall.
func (m *manifold) opposes(s *scene.Scene, w *wall.Placed, now float64) bool {
	for _, row := range m.rows() {
		if row >= 0 && (s.Fixed(row) || s.Bodies.Trait[row].Scratch&world.Linked != 0) {
			return true
		}
	}
	pos, _ := s.At(m.row, now)
	at, radius := s.Moment(now), s.Bodies.Motion[m.row].Radius
	var t wall.Touch
	if other := s.WallOf(m.partner); other != nil && other != w {
		t = other.Touch(&s.Box, at, pos, radius, m.partner.Index, false)
	} else if other == nil && m.partner.Kind == scene.Wall {
		t.Normal, _ = s.Faces[m.partner.Index].Closest(pos, radius)
	}
	carried := w.Carries(&s.Box, at, pos)
	return carried.Sub(t.Vel).Dot(t.Normal) > geom.Noise*carried.Length()
}
