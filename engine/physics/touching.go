package physics

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"rubble/engine/world"
)

// This file is the collision pass that changes velocities only: the classic rule in any mode, and either rule in async
// mode or on a frame in which nothing moves.

// lookahead is how far ahead the pass looks for pairs that touch.
func (s *Stepper) lookahead() float64 {
	if s.plan.Collisions.Rule == world.Classic {
		return 0
	}
	return s.plan.Span
}

// search calls found, from the team's threads, with the rows of each pair that may touch; the older body comes first.
// It asks stopped between blocks, and gives up if that says so.
func (s *Stepper) search(team Team, stopped func() bool, found func(a, b int32)) {
	s.markUntested(team)
	s.leash.valid = false
	half := s.lookahead() / 2
	bind := func(m *world.Motion) sphere {
		return sphere{m.Pos.AddScaled(m.Vel, half), m.Radius + m.Vel.Length()*half}
	}
	report := func(a, b int32) {
		if traits := s.bodies.Trait; (traits[a].Flags|traits[b].Flags)&world.Untested == 0 {
			if traits[a].Slot > traits[b].Slot {
				a, b = b, a
			}
			found(a, b)
		}
	}
	l := &s.lists
	if s.allPairs() {
		s.searchEvery(team, stopped, bind, report)
		return
	}
	s.leash.sample.take(s.bodies, s.countTested())
	l.countCells(team, &s.leash.sample, bind)
	l.sortRows(team, bind, s.borrowTracks())
	l.build(team)
	team.Run(l.pairBlocks(), func(batch int) {
		if stopped() {
			return
		}
		for _, p := range l.pairs(batch) {
			if s.box.overlap(l.bound[p.a], l.bound[p.b]) {
				report(p.a, p.b)
			}
		}
		team.Count(batch, len(l.pairs(batch)))
	})
}

// searchEvery visits all n(n-1)/2 pairs.
func (s *Stepper) searchEvery(team Team, stopped func() bool, bind binder, report func(a, b int32)) {
	bounds := resized(s.lists.bound, len(s.bodies.Motion))
	for row := range bounds {
		bounds[row] = bind(&s.bodies.Motion[row])
	}
	s.lists.bound = bounds
	team.Run(blocksOf(len(bounds), allPairsRows), func(block int) {
		for a := block * allPairsRows; a < min((block+1)*allPairsRows, len(bounds)) && !stopped(); a++ {
			if s.bodies.Trait[a].Flags&world.Untested != 0 {
				continue
			}
			own := bounds[a]
			for i, other := range bounds[a+1:] {
				if d, reach := s.box.nearest(other.center.Sub(own.center)), own.radius+other.radius; d.Dot(d) <= reach*reach {
					report(int32(a), int32(a+1+i))
				}
			}
			team.Count(block, len(bounds)-a-1)
		}
	})
}

// Verdict is what the rule makes of a pair.
type Verdict int

// The verdicts.
const (
	Passed Verdict = iota
	Bounced
	Merges // the caller merges the two
)

// Answer is the response to one pair.
type Answer struct {
	Verdict Verdict
	Hit     world.Hit // without who and when
	Virial  float64
	Rough   bool // the spins have changed too
	Err     error
}

// Respond puts a pair to the plan's rule, and bounces the copies if they hit. partners says that each is the other's
// most recent partner. It is safe for concurrent use.
func (s *Stepper) Respond(a, b *Ball, partners bool) (answer Answer) {
	response := s.plan.Responses.of(&a.Trait, &b.Trait)
	if response.Kind == world.Ignore || a.Flags&b.Flags&world.Fixed != 0 {
		return answer
	}
	d, v, reach := s.box.nearest(b.Pos.Sub(a.Pos)), b.Vel.Sub(a.Vel), a.Radius+b.Radius
	if s.plan.Collisions.Rule == world.Classic {
		if ahead := d.AddScaled(v, s.plan.Space.Dt); partners || d.Dot(d) > reach*reach || ahead.Dot(ahead) > d.Dot(d) {
			return answer
		}
	} else if delay, closing := straightImpact(d, v, reach); delay <= s.lookahead() && closing > noise*max(a.Vel.Length(), b.Vel.Length()) {
		d = d.AddScaled(v, delay)
	} else if response.Kind != world.Merge || d.Dot(d) > reach*reach {
		return answer
	}
	if response.Kind == world.Merge {
		return Answer{Verdict: Merges}
	}
	touch := meet(d, a.Radius, b.Radius)
	closing := max(0, touch.closing(a, b))
	bounciness, err := restitution(response, closing)
	impulse := touch.bounce(a, b, (1+bounciness)*closing, response.Friction)
	return Answer{Bounced, touch.hit(a.Pos, closing, impulse), impulse * (touch.armA + touch.armB), response.Friction > 0, err}
}

// RunInto reports whether two bodies that are apart, and do not ignore each other, meet within the plan's span.
func (s *Stepper) RunInto(a, b *Ball) bool {
	delay, _ := straightImpact(s.box.nearest(b.Pos.Sub(a.Pos)), b.Vel.Sub(a.Vel), a.Radius+b.Radius)
	return delay > 0 && delay <= s.plan.Span && s.plan.Responses.of(&a.Trait, &b.Trait).Kind != world.Ignore
}

// FindTouching returns the slots of the pairs that may touch, in the order of the classic double loop.
// It asks stopped now and then, and gives up if that says so.
func (s *Stepper) FindTouching(team Team, stopped func() bool) [][2]int32 {
	var lock sync.Mutex
	var pairs [][2]int32
	s.search(team, stopped, func(a, b int32) {
		lock.Lock()
		defer lock.Unlock()
		pairs = append(pairs, [2]int32{s.bodies.Trait[a].Slot, s.bodies.Trait[b].Slot})
	})
	slices.SortFunc(pairs, func(p, q [2]int32) int { return cmp.Or(cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1])) })
	return slices.Compact(pairs)
}

// RespondToTouching responds to pairs of slots, one after another.
func (s *Stepper) RespondToTouching(pairs [][2]int32) {
	bodies := s.bodies
	s.part = 0
	s.forgetGonePartners()
	for _, slots := range pairs {
		rowA, rowB, idA, idB := bodies.Row[slots[0]], bodies.Row[slots[1]], bodies.ID[slots[0]], bodies.ID[slots[1]]
		if rowA < 0 || rowB < 0 {
			continue
		}
		a, b := Load(bodies, slots[0]), Load(bodies, slots[1])
		switch answer := s.Respond(&a, &b, s.partners[idA] == idB && s.partners[idB] == idA); answer.Verdict {
		case Passed:
		case Merges:
			s.main.join(rowA, rowB, 0, s.plan.Responses.of(&a.Trait, &b.Trait))
		case Bounced:
			s.main.store(&a, rowA, 0, answer.Rough)
			s.main.store(&b, rowB, 0, answer.Rough)
			s.partners[idA], s.partners[idB] = idB, idA
			s.Outcome.Collisions++
			s.Outcome.Virial, s.Outcome.Err = s.Outcome.Virial+answer.Virial, cmp.Or(s.Outcome.Err, answer.Err)
			if s.plan.KeepHits {
				s.main.keep(answer.Hit, idA, idB, 0)
			}
		}
	}
}

func (s *Stepper) forgetGonePartners() {
	if s.partners == nil {
		s.partners = map[world.ID]world.ID{}
	}
	if len(s.partners) > 2*s.bodies.Len() {
		maps.DeleteFunc(s.partners, func(id, _ world.ID) bool {
			_, alive := s.bodies.Find(id)
			return !alive
		})
	}
}

// Merge joins two living bodies now, by slot, and adds that to the outcome.
func (s *Stepper) Merge(slotA, slotB int32) {
	a, b := s.bodies.Row[slotA], s.bodies.Row[slotB]
	s.main.join(a, b, 0, s.plan.Responses.of(&s.bodies.Trait[a], &s.bodies.Trait[b]))
}
