package async

import (
	"rubble/engine/frame"
	"rubble/engine/worker"
	"rubble/engine/world"
)

// What each guard locks:
//
//	            collision pass        movement pass   main loop's write
//	none        nothing               nothing         nothing
//	mutex       the world             the world       the world
//	per_body    each pair, by id      each body       the body
//	snapshot    nothing: see mail     each body       the body

// guardWorld runs a whole pass, under the one lock if the guard is the mutex.
func (p *pass) guardWorld(thread *worker.Thread, work func()) {
	if p.Sync == world.Mutex {
		if thread.Lock(&p.lock, 0) != nil {
			return
		}
		defer thread.Unlock(&p.lock)
	}
	work()
}

func locksBodies(sync world.Sync) bool { return sync == world.PerBody || sync == world.Snapshot }

// guardBody runs work on one body, under its lock if the guard has those.
func (p *pass) guardBody(thread *worker.Thread, b *body, work func()) {
	if locksBodies(p.Sync) {
		if thread.Lock(&b.lock, b.name()) != nil {
			return
		}
		defer thread.Unlock(&b.lock)
	}
	work()
}

// guardPair runs work on two bodies, under both locks if the guard has those. Every thread takes the older body's first,
// so no two can each hold what the other wants.
func (p *pass) guardPair(thread *worker.Thread, first, second *body, work func()) {
	if first.name() > second.name() {
		first, second = second, first
	}
	p.guardBody(thread, first, func() {
		if p.Sync == world.PerBody {
			thread.At(frame.PointLock, first.name(), second.name())
			p.dawdleUnder(world.LockOrder, thread)
		}
		p.guardBody(thread, second, work)
	})
}

// guardOfEdit returns the lock, if any, that the main loop needs to write a body, and whose it is.
func (w *World) guardOfEdit(sync world.Sync, b *body) (*worker.Lock, world.ID) {
	switch {
	case sync == world.Mutex:
		return &w.lock, 0
	case locksBodies(sync):
		return &b.lock, b.name()
	}
	return nil, 0
}
