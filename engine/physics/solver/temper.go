package solver

import "math"

// MostPush limits the work of pushing overlaps out: it may give an island this many times its greatest slow
// speed. With the least, bodies that slide round a hollow wall together would not get the push that turns them.
const MostPush = 2

// temper weakens the pushes of an island if they do more work than that, and reports whether it did. Bodies that are
// wedged between walls can part only by shooting out sideways, or not at all, and their impulses then grow without end.
func (y *system) temper(p *task, slow float64) bool {
	bodies, work, mass := p.scene.Bodies, 0.0, 0.0
	y.eachPush(func(closing *float64, impulse float64) { work -= float64(*closing * impulse) })
	for _, row := range y.rows {
		if row != Ground {
			mass += bodies.Trait[row].Mass
		}
	}
	share := MostPush * slow * math.Sqrt(mass/work)
	if !(share < 1) {
		return false
	}
	y.eachPush(func(closing *float64, _ float64) { *closing *= share })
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
		y.tiles[i].scaleLoads(share)
		scale(y.tiles[i].pulls.now, share)
	}
	return true
}

// eachPush visits the constraints that must part.
func (y *system) eachPush(visit func(closing *float64, impulse float64)) {
	for i := range y.tiles {
		t := &y.tiles[i]
		for j := range t.batches {
			for lane := range lanes {
				if closing := &t.batches[j].mostClosing[lane]; *closing < 0 {
					visit(closing, t.loads.now[loadQuads*j][lane])
				}
			}
		}
	}
}
