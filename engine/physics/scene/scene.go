// Package scene is what the parts of a step share: the bodies, what surrounds them, and the time to cover.
package scene

import (
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Scene is handed to each part of a step. The parts write only the bodies and the accelerations.
type Scene struct {
	Bodies       *world.Bodies
	Acceleration []vec3 // by row; empty unless a force acts

	Space     world.Space
	Box       geom.Box
	Faces     []geom.Collider // of the box, if it reflects
	Walls     *wall.Set       // nil if there are none
	Given     *Impulses       // to the walls, in this step
	Responses *response.Table
	Rule      world.Rule
	Links     Links

	Start, Span            float64 // of the sub-step; times within it count from 0
	Swept, AllPairs        bool
	KeepHits, KeepWallHits bool

	Stop func() bool // reads the step's stop flag; nil if nothing can stop it
	// Pulse, if not nil, is called now and then from the loops that can be long, while no thread changes a body.
	Pulse   func()
	Journal *Journal // must be told before a body changes, up to the last move
}

// WholeSpan returns the span of the step, of which Span may be a part.
func (s *Scene) WholeSpan() float64 { return max(s.Span, s.Space.Dt) }

// Beat calls Pulse, if there is one.
func (s *Scene) Beat() {
	if s.Pulse != nil {
		s.Pulse()
	}
}

// Stopped reports whether the step is to be given up. Once true it stays so, and it is cheap and safe to ask from any
// thread. Every loop that can be long asks, and returns at once with its work unfinished: the step is then undone and
// all caches are dropped. Only the rows must be left whole, so a sort of them runs to its end.
func (s *Scene) Stopped() bool { return s.Stop != nil && s.Stop() }

// Partner is what a body hits or rests on. The zero value is nothing.
type Partner struct {
	Kind  Kind
	Wall  uint16 // its place in Walls, counted from 1; 0 is the box
	Index int32  // a body's row, a wall's piece, or a face of the box
}

// Kind says what a partner is.
type Kind uint8

// The kinds of partner.
const (
	Body Kind = iota + 1
	Wall
)

// BodyAt returns the body in a row as a partner.
func BodyAt(row int32) Partner { return Partner{Kind: Body, Index: row} }

// ID returns the id of the body in a row.
func (s *Scene) ID(row int32) world.ID { return s.Bodies.ID[s.Bodies.Trait[row].Slot] }

// Fixed reports whether nothing can move a body.
func (s *Scene) Fixed(row int32) bool { return s.Bodies.Trait[row].Flags&world.Fixed != 0 }

// Tested reports whether a body takes part in the search for pairs.
func (s *Scene) Tested(row int32) bool { return s.Bodies.Trait[row].Scratch&world.Untested == 0 }

// Falls reports whether uniform gravity moves a body.
func (s *Scene) Falls(row int32) bool { return s.Box.Pull != 0 && !s.Fixed(row) }

// Links is what the other parts need to know of the links. A slot must be that of a Linked body.
type Links interface {
	Joins(s *Scene, slotA, slotB int32) bool // by a rod; for any thread, as is the next
	Pull(slot int32) vec3
	Sprung(s *Scene, slot int32, now float64) vec3 // the acceleration from its springs; for the main timeline only
	// Absorbed returns the energy that all links have taken from the bodies in a sub-step, after its last solve.
	Absorbed(s *Scene) float64
}

// LinkPull returns the acceleration that a body's links gave it at the end of the last step.
func (s *Scene) LinkPull(row int32) vec3 {
	if trait := &s.Bodies.Trait[row]; trait.Scratch&world.Linked != 0 {
		return s.Links.Pull(trait.Slot)
	}
	return vec3{}
}

// Joined reports whether a rod joins two rows. They never meet then, though they may touch.
func (s *Scene) Joined(a, b int32) bool {
	first, second := &s.Bodies.Trait[a], &s.Bodies.Trait[b]
	return first.Scratch&second.Scratch&world.Linked != 0 && s.Links.Joins(s, first.Slot, second.Slot)
}

// Response returns the response between two rows.
func (s *Scene) Response(a, b int32) *world.Response {
	return s.Responses.Of(&s.Bodies.Trait[a], &s.Bodies.Trait[b])
}

// At returns where a body is at a time, and its velocity then.
func (s *Scene) At(row int32, time float64) (pos, vel vec3) {
	m := &s.Bodies.Motion[row]
	if time == m.Clock {
		return m.Pos, m.Vel
	}
	if s.Falls(row) {
		return geom.Fly(m.Pos, m.Vel, s.Box.Gravity, time-m.Clock)
	}
	return m.Pos.AddScaled(m.Vel, time-m.Clock), m.Vel
}

// Path returns a sphere around all that a body covers from now to the end of the span.
func (s *Scene) Path(row int32, now float64) (center vec3, radius float64) {
	m, half := &s.Bodies.Motion[row], float64((s.Span-now)/2)
	if !s.Falls(row) {
		return m.Pos.AddScaled(m.Vel, now+half-m.Clock), m.Radius + float64(m.Vel.Length()*half)
	}
	center, vel := s.At(row, now+half)
	return center, m.Radius + float64((vel.Length()+float64(s.Box.Pull*half/2))*half)
}

// Load copies a body as it is at a time. Spin lies elsewhere in memory, so it is read only if asked for.
func (s *Scene) Load(ball *response.Ball, row int32, now float64, spin bool) {
	ball.Pos, ball.Vel = s.At(row, now)
	ball.Radius, ball.Trait = s.Bodies.Motion[row].Radius, s.Bodies.Trait[row]
	if spin {
		ball.Spin = s.Bodies.Spin[ball.Slot]
	}
}

// Store writes back what a bounce changes.
func (s *Scene) Store(ball *response.Ball, row int32, now float64, spin bool) {
	m := &s.Bodies.Motion[row]
	m.Pos, m.Vel, m.Clock = ball.Pos, ball.Vel, now
	if spin {
		s.Bodies.Spin[ball.Slot] = ball.Spin
	}
}
