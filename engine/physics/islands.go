package physics

import (
	"cmp"
	"slices"

	"rubble/engine/world"
)

// In a large world most hits of a step have nothing to do with each other. An island is a few of the first events and
// all that follows from them. Finished one by one in the order of the rows, islands stay in the cache, and those of
// regions that lie apart run on different threads.
//
// The result is that of one timeline. A finished body's track is widened to cover its whole path, and whoever meets
// that track, or has an event with the body, reopens the island: it is undone, and its first events run again together
// with the newcomer's. What an island cannot do, such as changing a bound or a contact, is left to the main timeline.
const (
	// With more first events or contacts than this share of the bodies, islands grow together.
	mostIslandEvents, mostIslandContacts = 0.15, 0.02
	// A region is this many layers of cells thick, and may reach half as far into each of its neighbours.
	regionLayers = 4
	mostRegions  = 64
)

// leastIslandRows is the size below which a world fits in the cache as it is.
var leastIslandRows = 6000.0

type islands struct {
	era     uint32 // rises with each use
	open    bool
	regions []*archipelago
}

// handleEvents runs the events that the scan found, and all that follow from them.
func (s *Stepper) handleEvents(team Team) {
	s.main.queue.clear()
	if !s.suitsIslands() {
		for _, first := range s.first {
			s.main.queue.push(first)
		}
		s.main.run()
		return
	}
	s.finishIslands(team)
	for _, region := range s.islands.regions {
		for _, left := range region.left {
			s.main.adopt(left)
		}
	}
	s.main.run()
	s.closeIslands()
}

func (s *Stepper) suitsIslands() bool {
	rows := float64(len(s.bodies.Motion))
	return rows >= leastIslandRows && s.plan.Swept && !s.allPairs() && !s.plan.Responses.Serial && s.plan.Responses.standard.Kind != world.Merge &&
		float64(len(s.first)) < mostIslandEvents*rows && float64(len(s.contacts.all)) < mostIslandContacts*rows
}

// finishIslands runs the even regions side by side, and each odd one once the two beside it are done.
func (s *Stepper) finishIslands(team Team) {
	g, all := &s.lists.grid, &s.islands
	inCells, count := g.start[g.cellCount()], max(1, min(mostRegions, g.cells[2]/regionLayers))
	if count > 4 {
		count -= count % 4
	}
	size := inCells/count + 1
	if all.era++; all.era == 0 {
		clear(s.marks[:cap(s.marks)])
		all.era++
	}
	all.open, all.regions = true, resized(all.regions, int(count))
	for i := range count {
		if all.regions[i] == nil {
			all.regions[i] = newArchipelago(s, i)
		}
		all.regions[i].reset(max(0, i*size-size/2), min(inCells, (i+1)*size+size/2), inCells)
	}
	for _, first := range s.first {
		region := all.regions[min(first.a/size, count-1)]
		region.given = append(region.given, first)
	}
	evens := int(count+1) / 2
	team.Run(int(count), func(i int) {
		region := 2 * i
		if i >= evens {
			region = 2*(i-evens) + 1
			all.regions[region-1].done.Wait()
			if region+1 < int(count) {
				all.regions[region+1].done.Wait()
			}
		}
		all.regions[region].finishAll()
	})
}

// finished reports whether a row belongs to a finished island.
func (s *Stepper) finished(row int32) bool {
	return s.islands.open && s.marks[row].era == s.islands.era
}

// reopen undoes the finished island of a row, and reports whether the timeline can go on. The main one can: it has not
// met the island so far, so the island's events can catch up. Another island must start again.
func (s *timeline) reopen(row int32) bool {
	if s.island != nil {
		s.island.met = row
		return false
	}
	for _, first := range s.undoIsland(row) {
		s.queue.push(first)
	}
	return true
}

// adopt queues a first event that no island took.
func (s *timeline) adopt(first event) {
	for _, row := range [...]int32{first.a, first.b} {
		if row >= 0 && s.finished(row) {
			s.reopen(row)
		}
	}
	s.queue.push(first)
}

// undoIsland puts back the bodies of a row's island, and returns its first events.
func (s *Stepper) undoIsland(row int32) []event {
	region := s.islands.regions[s.marks[row].region]
	undone := &region.finished[s.marks[row].island]
	undone.undone = true
	s.restore(region.changes[undone.changes.from:undone.changes.to])
	return region.firsts[undone.firsts.from:undone.firsts.to]
}

func (s *Stepper) restore(changes []change) {
	for _, before := range slices.Backward(changes) {
		m, trait := &s.bodies.Motion[before.row], &s.bodies.Trait[before.row]
		m.Pos, m.Vel, m.Clock, trait.Flags = before.pos, before.vel, before.clock, before.flags
		if before.spun {
			s.bodies.Spin[trait.Slot] = before.spin
		}
		s.marks[before.row].era = 0
		s.showTrack(before.row)
	}
}

// closeIslands adds what happened on the islands that still stand to the outcome.
func (s *Stepper) closeIslands() {
	s.islands.open = false
	total := &s.Outcome
	for _, region := range s.islands.regions {
		for i := range region.finished {
			if each := &region.finished[i]; !each.undone {
				total.Collisions, total.WallHits = total.Collisions+uint64(each.collisions), total.WallHits+uint64(each.wallHits)
				total.Virial += each.virial
				total.Hits = append(total.Hits, region.tally.Hits[each.hits.from:each.hits.to]...)
			}
		}
	}
	sortByTime(total.Hits)
}

// sortByTime is a stable sort that moves each of the large hits only once.
func sortByTime(hits []world.Hit) {
	type key struct {
		time  float64
		index int
	}
	keys := make([]key, len(hits))
	for i := range hits {
		keys[i] = key{hits[i].Time, i}
	}
	slices.SortFunc(keys, func(a, b key) int { return cmp.Or(cmp.Compare(a.time, b.time), a.index-b.index) })
	unsorted := slices.Clone(hits)
	for i, k := range keys {
		hits[i] = unsorted[k.index]
	}
}
