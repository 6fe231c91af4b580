package async

import (
	"slices"
	"sync/atomic"

	"rubble/engine/frame"
	"rubble/engine/physics"
	"rubble/engine/worker"
	"rubble/engine/world"
)

// mail is the snapshot guard. The workers share no velocity, so neither waits for the other: the mover sends copies of
// the world, and the collision worker sends back impulses. An impulse is added to a velocity, so it overwrites nothing.
type mail struct {
	latest, spare atomic.Pointer[snapshot]
	letters       stack[*letter]

	sent    []*letter // the collision worker's: those that its last snapshot did not show yet
	written uint64    // the collision worker's: the number of its last letter
	applied uint64    // the mover's: the number of the last letter that it applied
}

type snapshot struct {
	bodies  world.Bodies
	applied uint64
}

// letter is the impulses of one collision pass.
type letter struct {
	number   uint64
	impulses []impulse
}

// impulse is given as what it adds to a body's velocity and spin.
type impulse struct {
	place     int32
	id        world.ID
	vel, spin vec3
}

func (p *pass) publishSnapshot(thread *worker.Thread) {
	if p.Sync != world.Snapshot {
		p.mail.latest.Store(nil)
		return
	}
	next := p.mail.spare.Swap(nil)
	if next == nil {
		next = new(snapshot)
	}
	p.copyTo(&next.bodies, thread)
	next.applied = p.mail.applied
	if unread := p.mail.latest.Swap(next); unread != nil {
		p.mail.spare.Store(unread)
	}
}

func (p *pass) applyImpulses(thread *worker.Thread) {
	for _, each := range p.mail.letters.takeAll() {
		for _, push := range each.impulses {
			// The letter may be newer than the orders, and name a place that they do not have.
			b := p.orders.Load().places.at(push.place)
			p.guardBody(thread, b, func() {
				if ball, seen := b.read(p.races); b.name() == push.id {
					b.vel.write(ball.Vel.Add(push.vel), seen, p.races, nil)
					b.spin.store(ball.Spin.Add(push.spin))
				}
			})
		}
		p.mail.applied = each.number
	}
}

func (p *pass) collideOnSnapshot(team *worker.Team) {
	taken, copied := p.mail.latest.Swap(nil), &p.collider.copied
	if taken == nil {
		return // nothing has moved since the last pass
	}
	*copied, taken.bodies = taken.bodies, *copied
	// Without the impulses that are still on their way, the same hits would be answered twice.
	p.mail.sent = slices.DeleteFunc(p.mail.sent, func(each *letter) bool { return each.number <= taken.applied })
	p.mail.spare.Store(taken)
	for _, each := range p.mail.sent {
		for _, push := range each.impulses {
			give(copied, push)
		}
	}

	p.mail.written++
	next := &letter{number: p.mail.written}
	for _, pair := range p.search(team) {
		if !team.Stopped() {
			p.respondByLetter(team.Leader(), pair, next)
		}
	}
	if len(next.impulses) > 0 {
		team.Leader().At(frame.PointWriteBack, next.impulses[0].id, next.impulses[1].id)
		p.mail.sent = append(p.mail.sent, next)
		p.mail.letters.push(next)
	}
}

func (p *pass) respondByLetter(thread *worker.Thread, pair [2]int32, next *letter) {
	// The snapshot, too, may be newer than the orders.
	copied, all := &p.collider.copied, p.orders.Load().places
	bodyA, bodyB, idA, idB := all.at(pair[0]), all.at(pair[1]), copied.ID[pair[0]], copied.ID[pair[1]]
	if bodyA.name() != idA || bodyB.name() != idB {
		return
	}
	thread.At(frame.PointRead, idA, idB)
	before := [2]physics.Ball{physics.Load(copied, pair[0]), physics.Load(copied, pair[1])}
	after := before
	answer := p.collider.stepper.Respond(&after[0], &after[1], arePartners(bodyA, bodyB))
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
