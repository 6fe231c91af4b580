// Package classic is the collision pass that changes velocities only. It serves the classic rule in any mode, and
// either rule in async mode or on a frame in which nothing moves.
package classic

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// Verdict is what the rule makes of a pair.
type Verdict int

// The verdicts.
const (
	Passed Verdict = iota
	Bounced
	Merges // the caller merges the two
)

// Find returns the slots of the pairs that may touch, in the order of a double loop over the bodies by age.
func Find(team blocks.Team, s *scene.Scene, phase *broad.Phase) [][2]int32 {
	lookahead := s.Span
	if s.Rule == world.Classic {
		lookahead = 0
	}
	var lock sync.Mutex
	var pairs [][2]int32
	stopped := func() bool {
		s.Beat()
		return s.Stopped()
	}
	phase.Overlaps(team, s, lookahead, stopped, func(a, b int32) {
		slotA, slotB := s.Bodies.Trait[a].Slot, s.Bodies.Trait[b].Slot
		lock.Lock()
		defer lock.Unlock()
		pairs = append(pairs, [2]int32{min(slotA, slotB), max(slotA, slotB)})
	})
	slices.SortFunc(pairs, func(p, q [2]int32) int {
		if s.Stopped() {
			return 0 // which ends the sort in linear time
		}
		return cmp.Or(cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]))
	})
	if s.Stopped() {
		return nil
	}
	return slices.Compact(pairs)
}

// Respond puts a collision's two balls to the rule, and bounces them if they hit. again says that each one's last hit
// was with the other, which the classic rule passes over.
func Respond(s *scene.Scene, c *response.Collision, again bool) (Verdict, error) {
	a, b := &c.A, &c.B
	between := s.Responses.Of(&a.Trait, &b.Trait)
	if between.Kind == world.Ignore || a.Flags&b.Flags&world.Fixed != 0 {
		return Passed, nil
	}
	d, v, reach := s.Box.Nearest(b.Pos.Sub(a.Pos)), b.Vel.Sub(a.Vel), a.Radius+b.Radius
	if s.Rule == world.Classic {
		if ahead := d.AddScaled(v, s.Space.Dt); again || d.Dot(d) > reach*reach || ahead.Dot(ahead) > d.Dot(d) {
			return Passed, nil
		}
	} else if delay, closing := geom.StraightImpact(d, v, reach); delay <= s.Span &&
		closing > geom.Noise*max(a.Vel.Length(), b.Vel.Length()) {
		d = d.AddScaled(v, delay)
	} else if between.Kind != world.Merge || d.Dot(d) > reach*reach {
		return Passed, nil
	}
	if between.Kind == world.Merge {
		return Merges, nil
	}
	err := c.OfBodies(d, between)
	c.Bounce()
	return Bounced, err
}

// State is what a saved world needs of the classic rule: the body that each body hit last.
type State struct {
	lastHit  map[world.ID]world.ID
	replaced [][2]world.ID `saved:"-"` // the entries that have been overwritten since the checkpoint, oldest first
}

// Checkpoint marks the state that Undo goes back to.
func (p *State) Checkpoint() { p.replaced = p.replaced[:0] }

// Undo forgets the hits since the checkpoint.
func (p *State) Undo() {
	for _, entry := range slices.Backward(p.replaced) {
		p.lastHit[entry[0]] = entry[1]
	}
	p.Checkpoint()
}

// keep journals a body that is about to bounce.
func (p *State) keep(s *scene.Scene, row int32, id world.ID) {
	if s.Journal != nil {
		s.Journal.Keep(s.Bodies, row)
		p.replaced = append(p.replaced, [2]world.ID{id, p.lastHit[id]})
	}
}

// RespondToAll responds to pairs of slots, one after another.
func (p *State) RespondToAll(s *scene.Scene, pairs [][2]int32, outcome *scene.Outcome) {
	bodies := s.Bodies
	p.forgetGone(bodies)
	var c response.Collision
	for _, slots := range pairs {
		if s.Stopped() {
			return
		}
		rowA, rowB, idA, idB := bodies.Row[slots[0]], bodies.Row[slots[1]], bodies.ID[slots[0]], bodies.ID[slots[1]]
		if rowA < 0 || rowB < 0 {
			continue
		}
		c.A, c.B = response.Load(bodies, slots[0]), response.Load(bodies, slots[1])
		switch verdict, err := Respond(s, &c, p.lastHit[idA] == idB && p.lastHit[idB] == idA); verdict {
		case Merges:
			s.Merge(outcome, rowA, rowB, 0)
		case Bounced:
			p.keep(s, rowA, idA)
			p.keep(s, rowB, idB)
			s.Store(&c.A, rowA, 0, c.Turns())
			s.Store(&c.B, rowB, 0, c.Turns())
			s.Record(outcome, &c, true, 0)
			p.lastHit[idA], p.lastHit[idB], outcome.Err = idB, idA, cmp.Or(outcome.Err, err)
		}
	}
}

func (p *State) forgetGone(bodies *world.Bodies) {
	if p.lastHit == nil {
		p.lastHit = map[world.ID]world.ID{}
	}
	if len(p.lastHit) > 2*bodies.Len() {
		maps.DeleteFunc(p.lastHit, func(id, _ world.ID) bool {
			_, alive := bodies.Find(id)
			return !alive
		})
	}
}
