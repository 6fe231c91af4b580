package async

import (
	"cmp"
	"slices"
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
		logHalfWrite(thread, id)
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

// moveLockingAll is a movement pass that gathers every body's lock before it starts. The collision worker takes a pair's
// from the older body up, and under same_lock_order so does this. Under lock_order it goes from the youngest down, and when
// the two meet, each holds what the other wants.
func (p *pass) moveLockingAll(thread *lab.Thread) {
	type entry struct {
		id   world.ID
		lock *lab.Lock
	}
	var wanted []entry
	var places []int32
	for place := range p.Orders.places.count {
		if b := p.at(place); b.bodyID() != 0 {
			wanted, places = append(wanted, entry{b.bodyID(), &b.lock}), append(places, place)
		}
	}
	slices.SortFunc(wanted, func(a, b entry) int { return cmp.Compare(a.id, b.id) })
	if p.Fault == world.LockOrder {
		slices.Reverse(wanted)
	}
	for i, next := range wanted {
		if i > 0 {
			reach(thread, frame.PointLock, wanted[i-1].id, next.id)
		}
		if acquire(thread, next.lock, next.id) != nil {
			return
		}
		defer release(thread, next.lock, next.id)
	}
	for _, place := range places {
		p.moveBody(thread, place)
	}
}
