package sim

import (
	"cmp"
	"slices"
	"sync"

	"rubble/engine/physics"
	"rubble/engine/worker"
	"rubble/engine/world"
)

// report is what one pass found. Reports wait for the main loop in a stack that takes no lock.
type report struct {
	physics.Outcome
	merges [][2]ID
	lock   sync.Mutex // between the threads of the pass
	older  *report
}

func (l *liveWorld) post(found *report) {
	for found.older = l.reports.Load(); !l.reports.CompareAndSwap(found.older, found); {
		found.older = l.reports.Load()
	}
}

func (l *liveWorld) takeReports() (reports []*report) {
	for found := l.reports.Swap(nil); found != nil; found = found.older {
		reports = append(reports, found)
	}
	slices.Reverse(reports)
	return reports
}

// collide is the async collision pass. It searches a private copy, and responds on the live velocities.
func (l *liveWorld) collide(team *worker.Team) {
	own := &l.collider
	own.edges.Add(1)
	defer own.edges.Add(1)
	orders, found := l.orders.Load(), &report{}
	orders.places.CopyTo(&own.copied)
	own.stepper.Begin(&orders.plan)
	own.stepper.Search(team, team.Stopped, func(a, b int32) { l.respond(orders, a, b, found) })
	l.post(found)
}

// respond is the classic response: copy both velocities, work on the copies, write both back.
func (l *liveWorld) respond(orders *orders, rowA, rowB int32, found *report) {
	copied := &l.collider.copied
	placeA, placeB := copied.Trait[rowA].Slot, copied.Trait[rowB].Slot
	liveA, liveB, idA, idB := orders.places.At(placeA), orders.places.At(placeB), copied.ID[placeA], copied.ID[placeB]
	if ID(liveA.ID.Load()) != idA || ID(liveB.ID.Load()) != idB {
		return
	}
	a, b := loadBall(liveA), loadBall(liveB)
	a.Pos, b.Pos = copied.Motion[rowA].Pos, copied.Motion[rowB].Pos
	answer := l.collider.stepper.Respond(&a, &b, ID(liveA.Partner.Load()) == idB && ID(liveB.Partner.Load()) == idA)
	if answer.Verdict == physics.Bounced {
		writeBack(liveA, &a, answer.Rough, idB)
		writeBack(liveB, &b, answer.Rough, idA)
	}
	found.addAnswer(&answer, idA, idB, &orders.plan)
}

func writeBack(live *world.Live, ball *physics.Ball, spin bool, partner ID) {
	live.Vel.Store(ball.Vel)
	if spin {
		live.Spin.Store(ball.Spin)
	}
	live.Partner.Store(uint64(partner))
}

func (r *report) addAnswer(answer *physics.Answer, a, b ID, plan *physics.Plan) {
	if answer.Verdict == physics.Passed {
		return
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if answer.Verdict == physics.Merges {
		r.merges = append(r.merges, [2]ID{a, b})
		return
	}
	r.Collisions, r.Virial, r.Err = r.Collisions+1, r.Virial+answer.Virial, cmp.Or(r.Err, answer.Err)
	if plan.KeepHits {
		answer.Hit.A, answer.Hit.B, answer.Hit.Time = a, b, plan.Time
		r.Hits = append(r.Hits, answer.Hit)
	}
}

// placesPerBlock is how many bodies the mover takes between two looks at the stop flag.
const placesPerBlock = 1024

// move is the async movement pass. Each body has its own clock, so a pass that is skipped or cut short loses no time.
func (l *liveWorld) move(team *worker.Team) {
	own := &l.mover
	own.edges.Add(1)
	defer own.edges.Add(1)
	orders, found := l.orders.Load(), &report{}
	plan := orders.plan
	plan.Time, plan.Span = l.movedTo, orders.until-l.movedTo
	if orders.pulls {
		orders.places.CopyTo(&own.copied)
	}
	own.stepper.Begin(&plan)
	var accelerations []Vec3
	if orders.pulls {
		if found.Err = own.stepper.ApplyForces(team, true); found.Err == nil {
			accelerations = own.stepper.Accelerations()
		}
	}
	count := orders.places.Len()
	team.Run((count+placesPerBlock-1)/placesPerBlock, func(block int) {
		if !team.Stopped() {
			l.movePlaces(orders, accelerations, int32(block*placesPerBlock), int32(min((block+1)*placesPerBlock, count)), found)
		}
	})
	l.movedTo = orders.until
	l.post(found)
}

func (l *liveWorld) movePlaces(orders *orders, accelerations []Vec3, from, to int32, found *report) {
	for place := from; place < to; place++ {
		live := orders.places.At(place)
		id := ID(live.ID.Load())
		start := live.Clock.Load()
		if id == 0 || start >= orders.until {
			continue
		}
		live.Clock.Store(orders.until)
		before := loadBall(live)
		if before.Flags&world.Fixed != 0 {
			continue
		}
		var acceleration Vec3
		if accelerations != nil {
			acceleration = accelerations[place]
		}
		ball := before
		laps := l.mover.stepper.Fly(&ball, acceleration, orders.until-start, func(hit Hit) {
			hit.A, hit.Time = id, start+hit.Time
			found.addWallHit(hit, orders.plan.KeepWallHits)
		})
		live.Pos.Store(ball.Pos)
		// In free flight the mover leaves velocities alone, so that the collision worker is their only writer.
		if ball.Vel != before.Vel {
			live.Vel.Store(ball.Vel)
		}
		if ball.Spin != before.Spin {
			live.Spin.Store(ball.Spin)
		}
		for axis, count := range laps {
			if count != 0 {
				live.Laps[axis].Add(count)
			}
		}
	}
}

func (r *report) addWallHit(hit Hit, keep bool) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.WallHits++; keep {
		r.Hits = append(r.Hits, hit)
	}
}
