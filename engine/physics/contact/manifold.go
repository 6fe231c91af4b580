package contact

import (
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// manifold is how the two sides of a contact lie now.
type manifold struct {
	row     int32 // -1 if the body is gone, as is a partner's index
	partner scene.Partner
	slots   [2]int32 // of a steady contact
	response.Meeting
	gap, closing       float64
	veering            float64 // how sliding on a straight line speeds up the parting; negative in a hollow wall
	groundVel          vec3    // of a wall's surface
	friction, rolling  float64
	inverseA, inverseB float64 // of the masses
	slow, radius, pull float64 // as slowSpeed gives them
}

// locate finds the rows of a contact, and reports whether both sides are still there.
func (c *contact) locate(s *scene.Scene, m *manifold) bool {
	m.row, m.partner = rowOf(s.Bodies, c.a, &c.slot), c.partner
	if c.partner.Kind == scene.Body {
		m.partner.Index = rowOf(s.Bodies, c.b, &c.partner.Index)
	} else if c.partner.Wall != 0 {
		place, found := s.Walls.Find(world.WallID(c.b))
		if !found {
			return false
		}
		m.partner = scene.WallAt(place, c.partner.Index)
	}
	return m.row >= 0 && m.partner.Index >= 0
}

// rowOf returns the row of a body, or -1 if it is gone. It keeps slot up to date.
func rowOf(bodies *world.Bodies, id world.ID, slot *int32) int32 {
	if int(*slot) >= len(bodies.ID) || bodies.ID[*slot] != id {
		found, alive := bodies.Find(id)
		if !alive {
			return -1
		}
		*slot = found
	}
	return bodies.Row[*slot]
}

// rows returns the rows of a contact that has been located, with -1 for a wall or a body that is gone.
func (m *manifold) rows() [2]int32 {
	if m.partner.Kind == scene.Wall {
		return [2]int32{m.row, -1}
	}
	return [2]int32{m.row, m.partner.Index}
}

func (m *manifold) eachFreeRow(s *scene.Scene, visit func(row int32)) {
	for _, row := range m.rows() {
		if row >= 0 && !s.Fixed(row) {
			visit(row)
		}
	}
}

func (m *manifold) unlinkedPair(s *scene.Scene) bool {
	traits := s.Bodies.Trait
	return m.partner.Kind == scene.Body && (traits[m.row].Scratch|traits[m.partner.Index].Scratch)&world.Linked == 0
}

// measure fills in the rest, and reports whether the contact lasts: the two can still hit, and are near.
func (m *manifold) measure(s *scene.Scene, now float64) bool { return m.gauge(s, now) && m.near(s) }

// follow is locate and measure for a steady contact whose givens are the same.
func (m *manifold) follow(s *scene.Scene) bool {
	m.row, m.partner.Index = s.Bodies.Row[m.slots[0]], s.Bodies.Row[m.slots[1]]
	m.meet(s)
	return m.near(s)
}

func (m *manifold) near(s *scene.Scene) bool { return m.gap <= 2*m.slow*s.Span }

// gauge is measure at any distance.
func (m *manifold) gauge(s *scene.Scene, now float64) bool {
	a, b, first := m.row, m.partner.Index, &s.Bodies.Trait[m.row]
	m.groundVel, m.veering = vec3{}, 0
	var curving float64
	if m.partner.Kind == scene.Body {
		between := s.Response(a, b)
		if !s.Swept || between.Kind != world.Bounce || !s.Tested(a) || !s.Tested(b) || s.Fixed(a) && s.Fixed(b) || s.Joined(a, b) {
			return false
		}
		m.friction, m.rolling, m.inverseB = between.Friction, between.Rolling, response.InverseMass(&s.Bodies.Trait[b])
		m.meet(s)
	} else if m.partner.Wall != 0 {
		var acts bool
		if curving, acts = m.measureWall(s, now); !acts {
			return false
		}
	} else {
		if int(b) >= len(s.Faces) || s.Fixed(a) {
			return false
		}
		body := &s.Bodies.Motion[a]
		m.Normal, m.gap = s.Faces[b].Closest(body.Pos, body.Radius)
		m.ArmA, m.ArmB, m.inverseB, m.closing = body.Radius, 0, 0, body.Vel.Dot(m.Normal)
		m.friction, m.rolling = s.Responses.Standard.Friction, s.Responses.Standard.Rolling
	}
	m.inverseA = response.InverseMass(first)
	m.slow, m.radius, m.pull = slowSpeed(s, a, m.partner)
	m.slow += curving
	return true
}

// meet finds how two bodies lie and move.
func (m *manifold) meet(s *scene.Scene) {
	first, second := &s.Bodies.Motion[m.row], &s.Bodies.Motion[m.partner.Index]
	m.Meet(s.Box.Nearest(second.Pos.Sub(first.Pos)), first.Radius, second.Radius)
	vel := first.Vel.Sub(second.Vel)
	m.gap, m.closing = m.ArmA+m.ArmB-first.Radius-second.Radius, vel.Dot(m.Normal)
	m.veering = (vel.Dot(vel) - float64(m.closing*m.closing)) / (first.Radius + second.Radius)
}
