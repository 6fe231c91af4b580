// Package broad is the broad phase: it narrows all pairs of bodies down to the few that may hit within a step.
// Everything here is a cache, and its filters only ever let too much through, so none of it changes which bodies hit.
// The one exception is BuildSnug, whose bounds also decide how the hits of a pile are shared out.
package broad

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Phase builds an Index and keeps it up to date. Its zero value is ready.
type Phase struct {
	Index
	skin     skin
	sorter   sorter
	allPairs bool
	masked   bool // some living body may be Untested
}

// Begin drops what does not fit the scene of a new step. If no two bodies can hit, it makes the scene not Swept.
func (p *Phase) Begin(s *scene.Scene) {
	s.Swept = s.Swept && !needless(s)
	old, b := &p.lists.box, s.Bodies
	if s.Box.Wraps != old.Wraps || s.Box.Wraps && s.Box.Size != old.Size || s.AllPairs != p.allPairs {
		p.skin.valid = false
	}
	if len(b.Motion) > b.Len()+b.Len()/4+64 || len(b.Motion) > b.Len() && s.AllPairs {
		b.DropRemovedRows()
		p.skin.valid = false
	}
	if p.skin.valid && (p.lists.census.over.Load() || !s.AllPairs && p.lists.loose.outdated(s)) {
		p.skin.valid = false
	}
	p.lists.box, p.lists.responses, p.allPairs = s.Box, s.Responses, s.AllPairs
	p.lists.census.begin(b.Len())
}

// needless reports whether all bodies ignore each other, so that the grid has nothing to find.
func needless(s *scene.Scene) bool {
	ignoring := &s.Responses.Ignoring
	if s.AllPairs || !ignoring.Any() {
		return false
	}
	if ignoring.All() {
		return true
	}
	var present response.Classes
	for row := range s.Bodies.Trait {
		if trait := &s.Bodies.Trait[row]; trait.Flags&world.Removed == 0 {
			class := s.Responses.ClassOf(trait)
			if present&ignoring.Partners(class) != 0 {
				return false
			}
			present |= 1 << class
		}
	}
	return true
}

// MarkUntested notes the bodies that visible_only and range leave out.
func (p *Phase) MarkUntested(team blocks.Team, b *world.Bodies, settings world.Collisions, view world.Viewpoint) {
	masks := settings.VisibleOnly || settings.Range > 0
	if !masks && !p.masked {
		return
	}
	p.masked = masks
	blocks.Over(team, len(b.Motion), func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			trait, d := &b.Trait[row], b.Motion[row].Pos.Sub(view.Position)
			behind := settings.VisibleOnly && d.Dot(view.Direction) <= 0
			beyond := settings.Range > 0 && max(math.Abs(d.X), math.Abs(d.Y), math.Abs(d.Z)) > settings.Range
			trait.Scratch &^= world.Untested
			if behind || beyond || trait.Flags&world.Removed != 0 {
				trait.Scratch |= world.Untested
			}
		}
	})
}

func (p *Phase) countTested(b *world.Bodies) int {
	if !p.masked {
		return b.Len()
	}
	tested := 0
	for _, trait := range b.Trait {
		if trait.Scratch&world.Untested == 0 {
			tested++
		}
	}
	return tested
}

// Overlaps calls found, from the team's threads, with the rows of each tested pair that may touch within a time.
// It asks stopped now and then, and gives up if that says so. The next step must build its lists anew.
func (p *Phase) Overlaps(team blocks.Team, s *scene.Scene, within float64, stopped func() bool, found func(a, b int32)) {
	l, half := &p.lists, within/2
	bind := func(m *world.Motion) sphere {
		return sphere{m.Pos.AddScaled(m.Vel, half), m.Radius + float64(m.Vel.Length()*half)}
	}
	p.skin.valid = false
	if needless(s) {
		return
	}
	if s.AllPairs {
		l.bindAll(s.Bodies, bind)
		team.Run(p.PairBlocks(s), func(block int) { team.Count(block, l.everyOverlap(s, block, stopped, found)) })
		return
	}
	p.sorter.sample.take(s.Bodies, p.countTested(s.Bodies))
	p.list(team, s, bind, stopped)
	team.Run(l.pairBlocks(), func(block int) {
		if stopped() {
			return
		}
		for _, each := range l.pairs(block) {
			if l.overlap(l.bound[each.a], l.bound[each.b]) {
				found(each.a, each.b)
			}
		}
		team.Count(block, len(l.pairs(block)))
	})
}

// Around calls visit with the row of each body that could hit a row's, and reaches within a distance of its centre. It may
// visit others too, and none twice. The bodies must lie in their bounds, as after a move. It is for one thread only.
func (p *Phase) Around(s *scene.Scene, row int32, distance float64, visit func(other int32)) {
	switch {
	case !s.Swept || !s.Tested(row) || p.lists.census.over.Load():
	case s.AllPairs:
		for other := range int32(len(s.Bodies.Motion)) {
			if other != row {
				visit(other)
			}
		}
	default:
		const rounding = 1.001
		p.lists.search(s.Bodies, row, sphere{s.Bodies.Motion[row].Pos, rounding * distance}, func(other int32, _ *sphere) bool {
			visit(other)
			return true
		})
	}
}

// mayHit reports whether the classes of two rows can hit.
func mayHit(s *scene.Scene, a, b int32) bool {
	traits := s.Bodies.Trait
	return s.Responses.Ignoring.Partners(s.Responses.ClassOf(&traits[a])).Has(s.Responses.ClassOf(&traits[b]))
}

// everyOverlap tests one block of all n(n-1)/2 pairs, and returns how many it tested.
func (l *lists) everyOverlap(s *scene.Scene, block int, stopped func() bool, found func(a, b int32)) (tested int) {
	for a := block * allPairsRows; a < min((block+1)*allPairsRows, len(l.bound)) && !stopped() && !l.census.over.Load(); a++ {
		if !s.Tested(int32(a)) {
			continue
		}
		own, touching, last := l.bound[a], 0, int32(0)
		for i, other := range l.bound[a+1:] {
			d, reach := l.box.Nearest(other.center.Sub(own.center)), own.radius+other.radius
			if b := int32(a + 1 + i); d.Dot(d) <= reach*reach && s.Tested(b) && mayHit(s, int32(a), b) {
				found(int32(a), b)
				touching, last = touching+1, b
			}
		}
		if touching > 0 {
			l.census.add(2*touching, s.Bodies.Trait[last].Slot)
		}
		tested += len(l.bound) - a - 1
	}
	return tested
}
