package solver

import (
	"math"

	"rubble/engine/physics/blocks"
)

const (
	// The momentum is dropped once the energy of a sweep's change is overshoot times its least since the last drop.
	overshoot = 1.5
	// After n sweeps since then, it is n / (n + momentumLag) of the last change.
	momentumLag = 3
	// The impulses are rescaled after 8, 32, 128 sweeps and so on, if some of the usual ones are left to smooth that.
	firstRescale, rescaleGrowth, sweepsAfterRescale = 8, 4, 4
)

// change is what a sweep has done.
type change struct {
	energy float64 // the sum of squared impulse over mass
	worst  float64 // the largest squared speed
}

func (y *system) converge(team blocks.Team, p *task, all *strain, members []int32) {
	usual, most := all.sweeps(len(members), p)
	rescaleAt, onlyTies := firstRescale, p.tie(members[0]) != nil
	var momentum, run, least float64
	sweep := func(t *tile) { y.sweep(t, momentum) }
	for sweeps := 1; sweeps <= most && !p.scene.Stopped(); sweeps++ {
		y.inTurn(team, sweep)
		var last change
		for i := range y.tiles {
			last = change{last.energy + y.tiles[i].change.energy, max(last.worst, y.tiles[i].change.worst)}
		}
		if off := math.Sqrt(last.worst) / all.slow; off <= fineError || off <= coarseError && sweeps >= usual {
			return
		}
		run++
		if run == 1 || last.energy < least {
			least = last.energy
		} else if last.energy > overshoot*least {
			run = 0
		}
		if sweeps == rescaleAt && sweeps+sweepsAfterRescale <= usual && !onlyTies {
			y.rescale(team)
			run, rescaleAt = 0, rescaleGrowth*sweeps
		}
		momentum = run / (run + momentumLag)
	}
	p.gaveUp.Store(true)
}

// sweep first advances the tile's bodies and impulses. The kernel does that for the loads, as it comes to them.
func (y *system) sweep(t *tile, momentum float64) {
	y.bodies.advance(2*t.fromPlace, 2*t.toPlace, momentum)
	if momentum == 0 {
		clear(t.loads.last) // what another island has left there may not be finite
	}
	t.torques.advance(0, 3*len(t.rollers), momentum)
	sums := &t.sums
	*sums = [2]quad{}
	if len(t.ties) > 0 {
		t.pulls.advance(0, len(t.ties), momentum)
		sweepTies(t.ties, t.pulls.now, y.bodies.now, sums)
	}
	sweepContacts(t.batches, t.loads.now, t.loads.last, y.bodies.now, momentum, sums)
	sweepRollers(t.rollers, t.batches, t.loads.now, t.torques.now, y.bodies.now, sums)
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
			now[i][lane], last[i][lane] = value+float64((value-last[i][lane])*share), value
		}
	}
}
