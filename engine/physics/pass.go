package physics

import (
	"rubble/engine/physics/classic"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// Answer is the response to one pair.
type Answer struct {
	Verdict Verdict
	Hit     world.Hit // without who and when
	Virial  float64
	Rough   bool // the spins have changed too
	Err     error
}

// FindTouching returns the slots of the pairs that may touch, the older first, in order of age.
// A stopped search finds none, and nor does one that refuses a crowd, which the outcome then says.
func (s *Stepper) FindTouching(team Team) [][2]int32 {
	s.broad.MarkUntested(team, s.scene.Bodies, s.plan.Collisions, s.plan.Viewpoint)
	pairs := classic.Find(team, &s.scene, &s.broad)
	if err := s.broad.Refusal(&s.scene); err != nil {
		s.Outcome.Err = err
		return nil
	}
	return s.linker.Unjoined(&s.scene, &s.Links, pairs)
}

// RespondToTouching responds to pairs of slots, one after another.
func (s *Stepper) RespondToTouching(pairs [][2]int32) {
	s.classic.RespondToAll(&s.scene, pairs, &s.Outcome)
}

// Respond puts a pair to the plan's rule, and bounces the copies if they hit. again says that each one's last hit was
// with the other. It is safe for concurrent use.
func (s *Stepper) Respond(a, b *Ball, again bool) Answer {
	c := response.Collision{A: *a, B: *b}
	verdict, err := classic.Respond(&s.scene, &c, again)
	if verdict != Bounced {
		return Answer{Verdict: verdict}
	}
	*a, *b = c.A, c.B
	return Answer{Bounced, c.Hit(), c.Virial(), c.Turns(), err}
}

// RunInto reports whether two bodies that are apart, and do not ignore each other, meet within the plan's span.
func (s *Stepper) RunInto(a, b *Ball) bool {
	delay, _ := geom.StraightImpact(s.scene.Box.Nearest(b.Pos.Sub(a.Pos)), b.Vel.Sub(a.Vel), a.Radius+b.Radius)
	return delay > 0 && delay <= s.plan.Span && s.plan.Responses.Of(&a.Trait, &b.Trait).Kind != world.Ignore
}

// Merge joins two living bodies now, by slot, and adds that to the outcome.
func (s *Stepper) Merge(slotA, slotB int32) {
	s.scene.Merge(&s.Outcome, s.scene.Bodies.Row[slotA], s.scene.Bodies.Row[slotB], 0)
}

// Fly moves one body by itself, as scene.Scene.Fly says. It is safe for concurrent use.
func (s *Stepper) Fly(ball *Ball, acceleration vec3, start, span float64, land scene.Landing) (laps [3]int32) {
	return s.scene.Fly(ball, acceleration, start, span, land)
}
