package solver

import (
	"math"

	"rubble/engine/physics/blocks"
)

// MostPush limits the work of pushing overlaps out: it may give an island this many times its greatest slow
// speed. With the least, bodies that slide round a hollow wall together would not get the push that turns them.
const MostPush = 2

// temper weakens the pushes of an island if they do more work than that, and reports whether it did. Bodies that are
// wedged between walls can part only by shooting out sideways, or not at all, and their impulses then grow without end.
func (y *system) temper(team blocks.Team, p *task, all *strain) bool {
	y.atOnce(team, (*tile).sumPushes)
	bodies, share := p.scene.Bodies, MostPush*all.mostSlow*math.Sqrt(all.mass/y.work())
	if !(share < 1) {
		return false
	}
	// The same share of the impulses is a fair first guess.
	for place, row := range y.rows {
		if row != Ground {
			for i, before := range [2]vec3{bodies.Motion[row].Vel, bodies.Spin[bodies.Trait[row].Slot]} {
				now := &y.bodies.now[2*place+i]
				now.set(before.AddScaled(now.vector().Sub(before), share))
			}
		}
	}
	for i := range y.tiles {
		y.tiles[i].scalePushes(share)
		y.tiles[i].scaleLoads(share)
		scale(y.tiles[i].pulls.now, share)
	}
	return true
}

// sumPushes adds up the work of the constraints that must part.
func (t *contents) sumPushes() {
	var work float64
	for i := range t.batches {
		for lane, closing := range &t.batches[i].mostClosing {
			work -= float64(min(closing, 0) * t.loads.now[loadQuads*i][lane])
		}
	}
	t.work = work
}

func (t *contents) scalePushes(share float64) {
	for i := range t.batches {
		for lane, closing := range &t.batches[i].mostClosing {
			if closing < 0 {
				t.batches[i].mostClosing[lane] *= share
			}
		}
	}
}
