package async

import (
	"cmp"
	"sync"
	"sync/atomic"

	"rubble/engine/physics"
	"rubble/engine/worker"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// reach pauses a worker that is stepped by hand, and says which bodies it deals with.
func reach(thread *lab.Thread, point lab.Point, a, b world.ID) {
	thread.At(point, uint64(a), uint64(b))
}

// Report is what one pass found.
type Report struct {
	physics.Outcome
	Merges [][2]world.ID // for the main loop to do, as only it may remove a body
}

// pass is one run of a worker.
type pass struct {
	*World
	*Orders
	accelerations []vec3 // by row of the movement worker's copy, if forces act
	pauses        atomic.Int32
	team          *worker.Team
	gaveUp        atomic.Bool

	foundLock sync.Mutex // between the threads of the pass
	found     Report
}

// run does a pass on the latest orders, and reports it.
func (w *World) run(own *workerState, team *worker.Team, work func(*pass, *worker.Team)) {
	own.edges.Add(1)
	defer own.edges.Add(1)
	p := &pass{World: w, Orders: w.orders.Load(), team: team}
	if p.Orders == nil {
		return
	}
	p.withWorldLock(team.Leader(), func() { work(p, team) })
	w.reports.push(&p.found)
}

// stopped reports whether the pass is to give up: its worker is to end, or the main loop wants out, and may be waiting
// for a lock that the pass holds. Once true it stays so, although the main loop clears its flag.
func (p *pass) stopped() bool {
	if p.team.Stopped() || p.Plan.Stop != nil && p.Plan.Stop() {
		p.gaveUp.Store(true)
	}
	return p.gaveUp.Load()
}

func (p *pass) at(place int32) *body { return p.Orders.places.at(place) }

// copyTo takes a private copy of the bodies.
func (p *pass) copyTo(copied *world.Bodies, thread *lab.Thread) {
	copied.BeginCopy()
	for place := range p.Orders.places.count {
		b := p.at(place)
		if id := b.bodyID(); id != 0 {
			p.withBodyLock(thread, b, func() {
				ball, _ := b.read(p.races)
				copied.AppendCopy(id, world.Motion{Pos: ball.Pos, Radius: ball.Radius, Vel: ball.Vel}, ball.Trait, ball.Spin)
			})
		}
		if len(copied.ID) == int(place) {
			copied.SkipSlot()
		}
	}
}

func (p *pass) noteAnswer(answer *physics.Answer, a, b world.ID) {
	if answer.Verdict == physics.Passed {
		return
	}
	p.foundLock.Lock()
	defer p.foundLock.Unlock()
	found := &p.found
	if answer.Verdict == physics.Merges {
		found.Merges = append(found.Merges, [2]world.ID{a, b})
		return
	}
	found.Collisions, found.Virial, found.Err = found.Collisions+1, found.Virial+answer.Virial, cmp.Or(found.Err, answer.Err)
	if p.Plan.KeepHits {
		answer.Hit.A, answer.Hit.B, answer.Hit.Time = a, b, p.Plan.Time
		found.Hits = append(found.Hits, answer.Hit)
	}
}

func (p *pass) noteLanding(hit world.Hit, isHit bool, given vec3) {
	p.foundLock.Lock()
	defer p.foundLock.Unlock()
	if hit.Wall != 0 {
		p.found.Given.Give(hit.Wall, given)
	}
	if !isHit {
		return
	}
	p.found.WallHits++
	if p.Plan.KeepWallHits {
		p.found.Hits = append(p.found.Hits, hit)
	}
}
