package async

import (
	"fmt"

	"rubble/engine/frame"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// What each kind of synchronisation locks:
//
//	            collision pass          movement pass   main loop's write
//	none        nothing                 nothing         nothing
//	mutex       the world               the world       the world
//	per_body    each pair, by id        each body       the body
//	snapshot    nothing: see mailbox    each body       the body

// acquire takes the lock of a body, or with 0 that of the world.
func acquire(thread *lab.Thread, lock *lab.Lock, body world.ID) error {
	err := thread.Lock(lock, func() string {
		if body == 0 {
			return "the lock of the world"
		}
		return fmt.Sprint("the lock of body ", body)
	})
	if err == nil && thread.Paused() {
		logLock(thread, "locks", body)
	}
	return err
}

func release(thread *lab.Thread, lock *lab.Lock, body world.ID) {
	if thread.Paused() {
		logLock(thread, "unlocks", body)
	}
	thread.Unlock(lock)
}

// withWorldLock runs a whole pass, under the one lock if the synchronisation is the mutex.
func (p *pass) withWorldLock(thread *lab.Thread, work func()) {
	if p.Sync == world.Mutex {
		if acquire(thread, &p.lock, 0) != nil {
			return
		}
		defer release(thread, &p.lock, 0)
	}
	work()
}

func locksBodies(sync world.Sync) bool { return sync == world.PerBody || sync == world.Snapshot }

// withBodyLock runs work on one body, under its lock if bodies have locks.
func (p *pass) withBodyLock(thread *lab.Thread, b *body, work func()) {
	if locksBodies(p.Sync) {
		if acquire(thread, &b.lock, b.bodyID()) != nil {
			return
		}
		defer release(thread, &b.lock, b.bodyID())
	}
	work()
}

// withPairLocks runs work on two bodies, under both locks if bodies have locks. Every thread takes the older body's first,
// so no two can each hold what the other wants.
func (p *pass) withPairLocks(thread *lab.Thread, first, second *body, work func()) {
	if first.bodyID() > second.bodyID() {
		first, second = second, first
	}
	p.withBodyLock(thread, first, func() {
		if p.Sync == world.PerBody {
			reach(thread, frame.PointLock, first.bodyID(), second.bodyID())
			p.pauseUnder(world.LockOrder, thread)
		}
		p.withBodyLock(thread, second, work)
	})
}

// lockForEdit returns the lock, if any, that the main loop needs to write a body, and whose it is.
func (w *World) lockForEdit(sync world.Sync, b *body) (*lab.Lock, world.ID) {
	switch {
	case sync == world.Mutex:
		return &w.lock, 0
	case locksBodies(sync):
		return &b.lock, b.bodyID()
	}
	return nil, 0
}
