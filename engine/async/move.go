package async

import (
	"rubble/engine/frame"
	"rubble/engine/worker"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// placesPerBlock is how many bodies a thread moves between two looks at the stop flag.
const placesPerBlock = 1024

// Move is the movement pass. Each body has its own clock, so a pass that is skipped or cut short loses no time.
func (w *World) Move(team *worker.Team) { w.run(&w.movement, team, (*pass).move) }

func (p *pass) move(team *worker.Team) {
	p.applyImpulses(team.Leader())
	p.workOutForces(team)
	if p.stopped() {
		p.found.Err = nil // the sums were left unfinished
		return
	}
	count := p.Orders.places.count
	if (p.Fault == world.LockOrder || p.Fault == world.SameLockOrder) && p.Sync == world.PerBody {
		p.moveLockingAll(team.Leader())
	} else {
		team.Share(int(count+placesPerBlock-1)/placesPerBlock, func(thread *lab.Thread, block int) {
			if from := int32(block * placesPerBlock); !p.stopped() {
				p.movePlaces(thread, from, min(from+placesPerBlock, count))
			}
		})
	}
	p.movedTo = p.Until
	p.publishSnapshot(team.Leader())
}

func (p *pass) workOutForces(team *worker.Team) {
	own, plan := &p.movement, p.Plan
	plan.Time, plan.Span, plan.Stop = p.movedTo, p.Until-p.movedTo, p.stopped
	if p.pulls {
		p.copyTo(&own.copied, team.Leader())
	}
	own.stepper.Begin(&plan)
	if p.pulls {
		p.found.Err = own.stepper.ApplyForces(team, true)
		if p.found.Err == nil && !p.stopped() {
			p.accelerations, p.found.Unfollowed = own.stepper.SettleUncut()
		}
	}
}

func (p *pass) movePlaces(thread *lab.Thread, from, to int32) {
	for place := from; place < to; place++ {
		if b := p.at(place); b.bodyID() != 0 {
			p.withBodyLock(thread, b, func() { p.moveBody(thread, place) })
		}
	}
}

func (p *pass) moveBody(thread *lab.Thread, place int32) {
	b := p.at(place)
	id, start := b.bodyID(), b.clock.load()
	if id == 0 || start >= p.Until {
		return
	}
	b.clock.store(p.Until)

	reach(thread, frame.PointRead, id, 0)
	before, seen := b.read(p.races)
	logRead(thread, b, before.Vel)
	if before.Flags&world.Fixed != 0 {
		return
	}
	var acceleration vec3
	if p.accelerations != nil && p.movement.copied.ID[place] == id {
		acceleration = p.accelerations[p.movement.copied.Row[place]]
	}
	ball := before
	laps := p.movement.stepper.Fly(&ball, acceleration, start, p.Until-start, func(hit world.Hit, isHit bool, given vec3) {
		hit.A = id
		if isHit || hit.Wall != 0 {
			p.noteLanding(hit, isHit, given)
		}
	})

	reach(thread, frame.PointWriteBack, id, 0)
	b.pos.store(ball.Pos)
	logMove(thread, id, ball.Pos)
	// In free flight the movement worker leaves velocities alone, so that the collision worker is their only writer.
	if ball.Vel != before.Vel {
		b.vel.write(ball.Vel, seen, p.races, nil)
		logWrite(thread, b, ball.Vel, seen)
	}
	if ball.Spin != before.Spin {
		b.spin.store(ball.Spin)
	}
	for axis, count := range laps {
		if count != 0 {
			b.laps[axis].Add(count)
		}
	}
}

// BlockOf returns the block of the movement pass that moves a body.
func (w *World) BlockOf(id world.ID) int { return int(w.placeOf[id]) / placesPerBlock }
