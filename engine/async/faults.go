package async

import (
	"time"

	"rubble/engine/frame"
	"rubble/engine/worker"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// This file holds defects. Nothing here does anything unless Orders.Fault asks for it.

// tear is the torn_write fault: it returns what to do between a velocity's first component and the others.
// The gap is always there; this only makes it long enough to fall into.
func (p *pass) tear(thread *lab.Thread, id world.ID) func() {
	if p.Fault != world.TornWrite {
		return nil
	}
	return func() {
		reach(thread, frame.PointHalfWritten, id, 0)
		p.pauseUnder(world.TornWrite, thread)
	}
}

// pauseUnder widens a gap if a fault is on: once in a pass for longer than a frame, and then briefly,
// so that the pass still ends soon.
func (p *pass) pauseUnder(fault world.Fault, thread *lab.Thread) {
	const briefTimes = 50
	if p.Fault != fault || thread.Paused() {
		return
	}
	if times := p.pauses.Add(1); times == 1 {
		time.Sleep(worker.Preemption)
	} else if times <= briefTimes {
		time.Sleep(worker.Preemption / briefTimes)
	}
}

// moveLockingBackwards is the lock_order fault. This movement pass gathers every body's lock before it starts, from the last
// place down, while the collision worker takes a pair's from the older body up. When they meet, each holds what the
// other wants.
func (p *pass) moveLockingBackwards(thread *lab.Thread) {
	count := p.Orders.places.count
	first := count
	defer func() {
		for place := first; place < count; place++ {
			thread.Unlock(&p.at(place).lock)
		}
	}()
	for ; first > 0; first-- {
		b := p.at(first - 1)
		if first < count {
			reach(thread, frame.PointLock, p.at(first).bodyID(), b.bodyID())
		}
		if acquire(thread, &b.lock, b.bodyID()) != nil {
			return
		}
	}
	for place := range count {
		p.moveBody(thread, place)
	}
}
