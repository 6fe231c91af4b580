package async

import (
	"rubble/engine/frame"
	"rubble/engine/physics"
	"rubble/engine/worker"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// pairsPerBlock is how many pairs a thread answers between two looks at the stop flag.
const pairsPerBlock = 16

// Collide is the collision pass. It searches a private copy, and responds on the shared velocities.
func (w *World) Collide(team *worker.Team) { w.run(&w.collisions, team, (*pass).collide) }

func (p *pass) collide(team *worker.Team) {
	if p.Sync == world.Snapshot {
		p.collideOnSnapshot(team)
		return
	}
	p.copyTo(&p.collisions.copied, team.Leader())
	pairs := p.search(team)
	size := pairsPerBlock
	if p.Sync == world.Mutex {
		// The one lock keeps the other worker out, but not this one's helpers from each other.
		size = len(pairs) + 1
	}
	team.Share((len(pairs)+size-1)/size, func(thread *lab.Thread, block int) {
		for _, pair := range pairs[block*size : min((block+1)*size, len(pairs))] {
			if !p.stopped() {
				p.withPairLocks(thread, p.at(pair[0]), p.at(pair[1]), func() { p.respond(thread, pair) })
			}
		}
	})
}

func (p *pass) search(team *worker.Team) [][2]int32 {
	plan := p.Plan
	plan.Stop = p.stopped
	p.collisions.stepper.Begin(&plan)
	pairs := p.collisions.stepper.FindTouching(team)
	p.found.Err = p.collisions.stepper.Outcome.Err
	return pairs
}

// respond is the classic response: copy both velocities, work on the copies, write both back.
// Whatever another thread writes in between is lost, unless a lock keeps that thread out.
func (p *pass) respond(thread *lab.Thread, pair [2]int32) {
	copied := &p.collisions.copied
	bodyA, bodyB, idA, idB := p.at(pair[0]), p.at(pair[1]), copied.ID[pair[0]], copied.ID[pair[1]]
	if bodyA.bodyID() != idA || bodyB.bodyID() != idB {
		return
	}

	reach(thread, frame.PointRead, idA, idB)
	a, seenA := bodyA.read(p.races)
	b, seenB := bodyB.read(p.races)
	logRead(thread, bodyA, a.Vel)
	logRead(thread, bodyB, b.Vel)
	// The pair is judged where the search found it, however far it has moved since.
	a.Pos, b.Pos = copied.Motion[copied.Row[pair[0]]].Pos, copied.Motion[copied.Row[pair[1]]].Pos

	answer := p.collisions.stepper.Respond(&a, &b, arePartners(bodyA, bodyB))
	if answer.Verdict == physics.Bounced {
		reach(thread, frame.PointWriteBack, idA, idB)
		bodyA.vel.write(a.Vel, seenA, p.races, p.tear(thread, idA))
		logWrite(thread, bodyA, a.Vel, seenA)
		bodyB.vel.write(b.Vel, seenB, p.races, p.tear(thread, idB))
		logWrite(thread, bodyB, b.Vel, seenB)
		if answer.Rough {
			bodyA.spin.store(a.Spin)
			bodyB.spin.store(b.Spin)
		}
		makePartners(bodyA, bodyB)
	}
	p.noteAnswer(&answer, idA, idB)
}

func arePartners(a, b *body) bool {
	return a.partner.Load() == b.id.Load() && b.partner.Load() == a.id.Load()
}

func makePartners(a, b *body) {
	a.partner.Store(b.id.Load())
	b.partner.Store(a.id.Load())
}
