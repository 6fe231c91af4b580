package solver

import (
	"math"

	"rubble/engine/physics/blocks"
)

// An island is solved once a sweep changes no speed by more than fineError, in units of its slow speed. Until then it
// gets usualWork, counted in sweeps over one constraint, or up to mostWork while the change is above coarseError.
// The next step starts from the result, so what is left of the error fades over a few steps.
const (
	fineError, coarseError = 1e-5, 0.05
	usualWork, mostWork    = 40_000, 800_000
	// However large an island is, it gets this many sweeps in place of those.
	usualSweeps, mostSweeps = 12, 32
)

const (
	// The momentum is dropped once the energy of a sweep's change is overshoot times its least since the last drop.
	overshoot = 1.5
	// After n sweeps since then, it is n / (n + momentumLag) of the last change.
	momentumLag = 3
)

// change is what a sweep has done.
type change struct {
	energy float64 // the sum of squared impulse over mass
	worst  float64 // the largest squared speed
}

func (y *system) converge(team blocks.Team, p *problem, size int, slow float64) {
	size += lanes * lanes // what even the smallest island costs
	usual, most := max(usualSweeps, usualWork/size), max(mostSweeps, mostWork/size)
	var momentum, run, least float64
	advance, sweep := func(t *tile) { y.advance(t, momentum) }, y.sweep
	for sweeps := 1; sweeps <= most && !p.scene.Stopped(); sweeps++ {
		y.atOnce(team, advance)
		y.inTurn(team, sweep)
		var all change
		for i := range y.tiles {
			all = change{all.energy + y.tiles[i].change.energy, max(all.worst, y.tiles[i].change.worst)}
		}
		if off := math.Sqrt(all.worst) / slow; off <= fineError || off <= coarseError && sweeps >= usual {
			return
		}
		run++
		if run == 1 || all.energy < least {
			least = all.energy
		} else if all.energy > overshoot*least {
			run = 0
		}
		momentum = run / (run + momentumLag)
	}
}

func (y *system) advance(t *tile, momentum float64) {
	y.bodies.advance(2*t.fromPlace, 2*t.toPlace, momentum)
	y.loads.advance(loadQuads*t.from, loadQuads*t.to, momentum)
	if len(y.rollers) > 0 {
		y.torques.advance(3*t.from, 3*t.to, momentum)
	}
}

func (y *system) sweep(t *tile) {
	batches, loads := y.batches[t.from:t.to], y.loads.now[loadQuads*t.from:]
	var sums [2]quad
	sweepContacts(batches, loads, y.bodies.now, &sums)
	if len(y.rollers) > 0 {
		sweepRollers(y.rollers[t.from:t.to], batches, loads, y.torques.now[3*t.from:], y.bodies.now, &sums)
	}
	energy, worst := &sums[0], &sums[1]
	t.change = change{energy[0] + energy[1] + energy[2] + energy[3], max(worst[0], worst[1], worst[2], worst[3])}
}

// unknowns are values that the sweeps improve. Velocities are linear in the impulses, so both advance alike.
type unknowns struct{ now, last []quad }

func (u *unknowns) resize(count int) {
	u.now, u.last = blocks.Resized(u.now, count), blocks.Resized(u.last, count)
}

// advance carries some values on by a share of their last change.
func (u *unknowns) advance(from, to int, share float64) {
	if share == 0 {
		copy(u.last[from:to], u.now[from:to])
		return
	}
	extrapolate(u.now[from:to], u.last[from:to], share)
}

func extrapolatePlain(now, last []quad, share float64) {
	for i := range now {
		for lane, value := range now[i] {
			now[i][lane], last[i][lane] = value+(value-last[i][lane])*share, value
		}
	}
}
