package async

import (
	"slices"
	"sync/atomic"

	"rubble/engine/frame"
	"rubble/engine/physics"
	"rubble/engine/worker"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// mailbox is synchronisation by snapshot. The workers share no velocity, so neither waits for the other: the movement
// worker sends copies of the world, and the collision worker sends back impulses. An impulse is added to a velocity,
// so it overwrites nothing.
type mailbox struct {
	latest, spare atomic.Pointer[snapshot]
	batches       stack[*batch]

	sent    []*batch // the collision worker's: those that its last snapshot did not show yet
	written uint64   // the collision worker's: the number of its last batch
	applied uint64   // the movement worker's: the number of the last batch that it applied
}

type snapshot struct {
	bodies  world.Bodies
	applied uint64
}

// batch is the impulses of one collision pass.
type batch struct {
	number   uint64
	impulses []impulse
}

// impulse is given as what it adds to a body's velocity and spin.
type impulse struct {
	place     int32
	id        world.ID
	vel, spin vec3
}

func (p *pass) publishSnapshot(thread *lab.Thread) {
	if p.Sync != world.Snapshot {
		p.mailbox.latest.Store(nil)
		return
	}
	next := p.mailbox.spare.Swap(nil)
	if next == nil {
		next = new(snapshot)
	}
	p.copyTo(&next.bodies, thread)
	next.applied = p.mailbox.applied
	if unread := p.mailbox.latest.Swap(next); unread != nil {
		p.mailbox.spare.Store(unread)
	}
}

func (p *pass) applyImpulses(thread *lab.Thread) {
	for _, each := range p.mailbox.batches.takeAll() {
		for _, push := range each.impulses {
			// The batch may be newer than the orders, and name a place that they do not have.
			b := p.orders.Load().places.at(push.place)
			p.withBodyLock(thread, b, func() {
				if ball, seen := b.read(p.races); b.bodyID() == push.id {
					b.vel.write(ball.Vel.Add(push.vel), seen, p.races, nil)
					logWrite(thread, b, ball.Vel.Add(push.vel), seen)
					b.spin.store(ball.Spin.Add(push.spin))
				}
			})
		}
		p.mailbox.applied = each.number
	}
}

func (p *pass) collideOnSnapshot(team *worker.Team) {
	taken, copied := p.mailbox.latest.Swap(nil), &p.collisions.copied
	if taken == nil {
		return // nothing has moved since the last pass
	}
	*copied, taken.bodies = taken.bodies, *copied
	// Without the impulses that are still on their way, the same hits would be answered twice.
	p.mailbox.sent = slices.DeleteFunc(p.mailbox.sent, func(each *batch) bool { return each.number <= taken.applied })
	p.mailbox.spare.Store(taken)
	for _, each := range p.mailbox.sent {
		for _, push := range each.impulses {
			give(copied, push)
		}
	}

	p.mailbox.written++
	next := &batch{number: p.mailbox.written}
	for _, pair := range p.search(team) {
		if !p.stopped() {
			p.respondWithImpulses(team.Leader(), pair, next)
		}
	}
	if len(next.impulses) > 0 {
		reach(team.Leader(), frame.PointWriteBack, next.impulses[0].id, next.impulses[1].id)
		p.mailbox.sent = append(p.mailbox.sent, next)
		p.mailbox.batches.push(next)
	}
}

func (p *pass) respondWithImpulses(thread *lab.Thread, pair [2]int32, next *batch) {
	// The snapshot, too, may be newer than the orders.
	copied, all := &p.collisions.copied, p.orders.Load().places
	bodyA, bodyB, idA, idB := all.at(pair[0]), all.at(pair[1]), copied.ID[pair[0]], copied.ID[pair[1]]
	if bodyA.bodyID() != idA || bodyB.bodyID() != idB {
		return
	}
	reach(thread, frame.PointRead, idA, idB)
	before := [2]physics.Ball{physics.Load(copied, pair[0]), physics.Load(copied, pair[1])}
	after := before
	answer := p.collisions.stepper.Respond(&after[0], &after[1], arePartners(bodyA, bodyB))
	if answer.Verdict == physics.Bounced {
		for i, place := range pair {
			push := impulse{place, copied.ID[place], after[i].Vel.Sub(before[i].Vel), after[i].Spin.Sub(before[i].Spin)}
			give(copied, push)
			next.impulses = append(next.impulses, push)
		}
		makePartners(bodyA, bodyB)
	}
	p.noteAnswer(&answer, idA, idB)
}

func give(copied *world.Bodies, push impulse) {
	if int(push.place) < len(copied.ID) && copied.ID[push.place] == push.id {
		motion := &copied.Motion[copied.Row[push.place]]
		motion.Vel, copied.Spin[push.place] = motion.Vel.Add(push.vel), copied.Spin[push.place].Add(push.spin)
	}
}
