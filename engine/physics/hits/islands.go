package hits

import (
	"slices"

	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// In a large world most hits of a step have nothing to do with each other. An island is a few of the first events and
// all that follows from them. Finished one by one in the order of the rows, islands stay in the cache, and those of
// regions that lie apart run on different threads.
//
// The result is that of one timeline. A finished body's track is widened to cover its whole path, and whoever meets
// that track, or has an event with the body, reopens the island: it is undone, and its first events run again together
// with the newcomer's. What an island cannot do, such as changing a bound or a contact, is left to the main timeline.

// With more first events than this share of the bodies, islands grow together.
const mostIslandEvents = 0.15

// leastLargeBodies is the size below which a world fits in the cache as it is, and needs no islands.
var leastLargeBodies = 6000

func isLarge(s *scene.Scene) bool { return s.Bodies.Len() >= leastLargeBodies }

func suitsIslands(s *scene.Scene, events int) bool {
	rows := float64(len(s.Bodies.Motion))
	return s.Swept && !s.AllPairs && !s.Responses.Serial &&
		s.Responses.Standard.Kind != world.Merge &&
		float64(events) < mostIslandEvents*rows
}

// islands is the record of the finished islands, from which any of them can be undone.
type islands struct {
	era  uint32 // rises with each sub-step that uses islands, which outdates all earlier marks
	open bool
	logs []*undoLog // by region
}

// undoLog holds the finished islands of one region.
type undoLog struct {
	finished []island
	firsts   []event
	changes  []change
	hits     []world.Hit
	virials  []float64
}

// span is a range in a slice of an undoLog.
type span struct{ from, to int32 }

type island struct {
	firsts, changes, hits, virials span
	wallHits                       int32
	undone                         bool
}

// change is a body as it was before a hit.
type change struct {
	pos, vel, spin vec3
	clock          float64
	swerve         float64 // how far the new course, run backwards, strays from the old
	row            int32
	scratch        world.Scratch
	spun           bool
}

// finished reports whether a row with this mark belongs to a finished island.
func (all *islands) finished(m *mark) bool { return all.open && m.era == all.era }

// find returns the finished island of a row with this mark, with its first events and its changes.
func (all *islands) find(m *mark) (*island, []event, []change) {
	log := all.logs[m.region]
	found := &log.finished[m.island]
	return found, log.firsts[found.firsts.from:found.firsts.to], log.changes[found.changes.from:found.changes.to]
}

// undo puts back the bodies of a row's island, and returns its first events.
func (all *islands) undo(p *predictor, row int32) []event {
	found, firsts, changes := all.find(&p.marks[row])
	found.undone = true
	restore(p, changes)
	return firsts
}

func restore(p *predictor, changes []change) {
	bodies := p.scene.Bodies
	for _, before := range slices.Backward(changes) {
		m, trait := &bodies.Motion[before.row], &bodies.Trait[before.row]
		m.Pos, m.Vel, m.Clock, trait.Scratch = before.pos, before.vel, before.clock, before.scratch
		if before.spun {
			bodies.Spin[trait.Slot] = before.spin
		}
		p.marks[before.row].era = 0
		p.index.Retrack(p.scene, before.row)
	}
}

// standing yields the islands that have not been undone, each with its log.
func (all *islands) standing(yield func(*undoLog, *island) bool) {
	for _, log := range all.logs {
		for i := range log.finished {
			if each := &log.finished[i]; !each.undone && !yield(log, each) {
				return
			}
		}
	}
}

// close adds what happened on the islands to the main timeline's account.
func (all *islands) close(main *timeline) {
	all.open = false
	for log, each := range all.standing {
		main.outcome.Collisions += uint64(each.virials.to - each.virials.from)
		main.outcome.WallHits += uint64(each.wallHits)
		main.outcome.Hits = append(main.outcome.Hits, log.hits[each.hits.from:each.hits.to]...)
		main.virials = append(main.virials, log.virials[each.virials.from:each.virials.to]...)
	}
}

func (all *islands) undoAll(p *predictor) {
	for log, each := range all.standing {
		restore(p, log.changes[each.changes.from:each.changes.to])
	}
}
