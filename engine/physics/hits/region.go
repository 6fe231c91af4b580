package hits

import (
	"slices"
	"unsafe"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/scene"
)

const (
	// A region is this many layers of cells thick, and may reach half as far into each of its neighbours.
	regionLayers     = 4
	mostRegions      = 64
	mostIslandFirsts = 24
	// mostIslandHandled stays below contact.BusyHits and mostTurns, so that only the main timeline meets those.
	mostIslandHandled = 60
	// Memory is asked for this many events ahead, and the neighbour lists half as many.
	prefetchAhead = 6
)

// region finishes the islands of one slab of the world. Each row that it comes upon is checked against its window
// first, and it has no way to the bounds or to the set of contacts but for reading.
type region struct {
	timeline timeline
	window   broad.Window
	number   int16
	islands  *islands
	log      undoLog
	given    []event // the first events of the region's own rows
	left     []event // those for the main timeline

	// Of the island in hand.
	trying []event
	tally  scene.Outcome
	failed bool
	met    int32 // a row of a finished island, or -1
}

// runRegions shares the first events out, and runs the even regions side by side, and then the odd ones.
// It reuses the regions that it is given.
func runRegions(team blocks.Team, regions []*region, p predictor, all *islands, first []event) []*region {
	layers, rows := p.index.Layers()
	count := max(1, min(mostRegions, layers/regionLayers))
	if count > 4 {
		count -= count % 4
	}
	size := rows/count + 1
	all.era++
	if all.era == 0 {
		clear(p.marks[:cap(p.marks)])
		all.era++
	}
	regions, all.open, all.logs = blocks.Resized(regions, int(count)), true, all.logs[:0]
	for i := range count {
		if regions[i] == nil {
			regions[i] = &region{number: int16(i), islands: all}
		}
		r := regions[i]
		r.timeline.predictor, r.timeline.outcome, r.given, r.left = p, &r.tally, r.given[:0], r.left[:0]
		r.window = broad.Window{From: max(0, i*size-size/2), To: min(rows, (i+1)*size+size/2), Shared: rows}
		all.logs = append(all.logs, &r.log)
	}
	for _, e := range first {
		r := regions[min(e.row/size, count-1)]
		r.given = append(r.given, e)
	}
	for parity := range 2 {
		team.Run((len(regions)+1-parity)/2, func(i int) { regions[2*i+parity].finishAll() })
	}
	return regions
}

func (r *region) finishAll() {
	// Growing by append would leave several times as much behind as garbage.
	t, log, count := &r.timeline, &r.log, len(r.given)
	log.finished, log.firsts = blocks.RoomFor(log.finished, count), blocks.RoomFor(log.firsts, count+count/2)
	log.changes, log.hits, log.virials = blocks.RoomFor(log.changes, 3*count), log.hits[:0], log.virials[:0]
	for i := 0; i < count && !t.scene.Stopped(); i++ {
		if coming := r.given[i:]; len(coming) > prefetchAhead {
			next, later, last := coming[1].rows(), coming[prefetchAhead/2].rows(), coming[prefetchAhead].rows()
			for j := range next {
				t.index.Prefetch(t.scene.Bodies, next[j], later[j], last[j], unsafe.Pointer(&t.marks[last[j]]))
				if t.scene.Walls != nil {
					broad.Prefetch(unsafe.Pointer(&t.clearings.byRow[last[j]]))
				}
			}
		}
		r.finish(&r.given[i])
	}
}

// finish makes an island of a first event, taking in the finished ones that it meets, or leaves it to the main timeline.
func (r *region) finish(first *event) {
	t, log := &r.timeline, &r.log
	r.trying, r.failed = append(r.trying[:0], *first), false
	for _, row := range first.rows() {
		r.failed = r.failed || !r.window.Readable(row)
		if !r.failed && r.islands.finished(&t.marks[row]) {
			r.takeIn(row)
		}
	}
	for !r.failed {
		changes := len(log.changes)
		if r.try() {
			r.keep(changes)
			return
		}
		restore(&t.predictor, log.changes[changes:])
		log.changes = log.changes[:changes]
		if !r.failed {
			r.takeIn(r.met)
		}
	}
	r.left = append(r.left, r.trying...)
}

// takeIn joins the finished island of a row to the one in hand, if all of it lies in the window.
func (r *region) takeIn(row int32) {
	_, firsts, changes := r.islands.find(&r.timeline.marks[row])
	r.failed = len(r.trying)+len(firsts) > mostIslandFirsts ||
		slices.ContainsFunc(changes, func(c change) bool { return !r.window.Writable(c.row) }) ||
		slices.ContainsFunc(firsts, func(e event) bool { return !r.window.Readable(e.row) || !r.window.Readable(e.rows()[1]) })
	if !r.failed {
		r.trying = append(r.trying, r.islands.undo(&r.timeline.predictor, row)...)
	}
}
