package contact

import (
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/world"
)

const (
	// instant is how far, in radii, a hit's speed may carry a body between two hits that count as one moment.
	instant = 0.01
	// So that a step ends, a contact bears twice the closing speed for each collapsesToDouble that it has had in it.
	collapsesToDouble = 8
)

// cluster is the contacts that have had busy hits at one moment.
//
// A light body that a heavy one drives against a wall is hit ever faster, without end. In the limit, which is called
// inelastic collapse, all bodies that take part stop closing at that moment. No hit of two bodies can do that.
type cluster struct {
	since    float64
	contacts []int32

	impulses    solver.Solver
	edges       []solver.Edge
	constraints []solver.Constraint
	loads       []solver.Load
	onWalls     []wallConstraint
}

type wallConstraint struct {
	index int
	id    world.WallID
}

// join notes a busy hit.
func (c *Set) join(index int, h *Hit) {
	if k := &c.cluster; h.Closing*(h.Now-k.since) > instant*h.radius {
		c.dissolve(h.Now)
	}
	if entry := &c.entries[index]; !entry.clustered {
		entry.clustered, c.cluster.contacts = true, append(c.cluster.contacts, int32(index))
	}
}

func (c *Set) dissolve(now float64) {
	for _, index := range c.cluster.contacts {
		c.entries[index].clustered = false
	}
	c.cluster.since, c.cluster.contacts = now, c.cluster.contacts[:0]
}

// Collapse follows a hit that Collapses. It stops all closing within the cluster, whose contacts are held from then
// on. It appends the rows of the free bodies to moved, which it returns in order of age and without repeats.
func (c *Set) Collapse(s *scene.Scene, h *Hit, moved []int32) []int32 {
	k, now, left := &c.cluster, h.Now, s.Span-h.Now
	k.edges, k.constraints, k.onWalls = k.edges[:0], k.constraints[:0], k.onWalls[:0]
	var m manifold
	for _, index := range k.contacts {
		each := &c.all[index]
		// Only the wall of the hit is known not to squeeze the cluster.
		if !each.locate(s, &m) || m.partner.Wall != 0 && m.partner.Wall != h.Partner.Wall && s.WallOf(m.partner).Sweeps() {
			continue
		}
		m.eachFreeRow(s, func(row int32) {
			motion := &s.Bodies.Motion[row]
			motion.Pos, motion.Vel = s.At(row, now)
			motion.Clock, moved = now, append(moved, row)
		})
		if m.measure(s, now) && m.gap <= instant*m.radius {
			each.held, c.entries[index].held, each.rattles, each.hits = true, true, 0, 0
			k.hold(s, &m)
		}
	}
	k.loads = blocks.Resized(k.loads, len(k.edges))
	clear(k.loads)
	k.impulses.Solve(blocks.Alone{}, s, solver.Problem{
		Edges: k.edges, Drift: s.Box.Gravity.Scale(-left / 2),
		Describe: func(index int32, c *solver.Constraint) {
			*c = k.constraints[index]
			c.Load = &k.loads[index]
		},
	})
	for _, on := range k.onWalls {
		s.Given.Give(on.id, press(k.constraints[on.index].Normal, &k.loads[on.index], &noLoad))
	}
	slices.SortFunc(moved, func(a, b int32) int { return int(s.Bodies.Trait[a].Slot - s.Bodies.Trait[b].Slot) })
	return slices.Compact(moved)
}

// hold adds the constraint of a manifold, and those with the partner's other images if it touches any.
func (k *cluster) hold(s *scene.Scene, m *manifold) {
	var c solver.Constraint
	m.describe(s, &c, nil, &noLoad)
	if w := s.WallOf(m.partner); w != nil {
		k.onWalls = append(k.onWalls, wallConstraint{len(k.edges), w.ID})
	}
	k.edges, k.constraints = append(k.edges, m.edge()), append(k.constraints, c)
	if m.partner.Kind != scene.Body {
		return
	}
	first, second := s.Bodies.Motion[m.row].Radius, s.Bodies.Motion[m.partner.Index].Radius
	for _, image := range s.Box.OtherImages(nil, m.Normal.Scale(m.ArmA+m.ArmB), first+second+float64(instant*m.radius)) {
		c.Meet(image, first, second)
		k.edges, k.constraints = append(k.edges, m.edge()), append(k.constraints, c)
	}
}
