package async

import (
	"rubble/engine/physics"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// Edit is a write of the main loop to one body. It changes the mirror, and End shares the change. The zero Edit is none.
type Edit struct {
	world  *World
	lock   *lab.Lock // that End frees, if any
	body   *body
	before physics.Ball
	seen   uint32 // writes of the velocity
}

// BeginEdit takes the lock that sync asks for, if any, and mirrors the body.
func (w *World) BeginEdit(sync world.Sync, slot int32) (Edit, error) {
	lock, id := w.lockForEdit(sync, w.bodyOf(slot))
	if lock != nil {
		if err := acquire(w.main, lock, id); err != nil {
			return Edit{}, err
		}
	}
	return w.open(slot, lock), nil
}

// EditPair has change merge two bodies in the mirror, which may remove either. It does nothing if it would have to wait
// for a lock: the next collision pass finds the pair again.
func (w *World) EditPair(sync world.Sync, slots [2]int32, change func()) {
	var taken *lab.Lock
	var edits [2]Edit
	for i, slot := range slots {
		if lock, _ := w.lockForEdit(sync, w.bodyOf(slot)); lock != nil && lock != taken {
			if !w.main.TryLock(lock) {
				return
			}
			defer w.main.Unlock(lock)
			taken = lock
		}
		edits[i] = w.open(slot, nil)
	}
	change()
	for i, slot := range slots {
		if w.mirror.Row[slot] >= 0 {
			edits[i].End()
		} else {
			w.Remove(w.mirror.ID[slot])
		}
	}
}

func (w *World) open(slot int32, lock *lab.Lock) Edit {
	b := w.bodyOf(slot)
	seen := b.vel.ended.Load()
	w.mirrorBody(b, slot)
	return Edit{w, lock, b, physics.Load(w.mirror, slot), seen}
}

// End stores what the edit has changed, and nothing else, since that could undo a worker's write.
func (e *Edit) End() {
	w, b, before := e.world, e.body, &e.before
	if w == nil {
		return
	}
	if e.lock != nil {
		defer w.main.Unlock(e.lock)
	}
	after := physics.Load(w.mirror, before.Slot)
	b.setTrait(after.Trait)
	b.radius.store(after.Radius)
	if after.Pos != before.Pos {
		b.pos.store(after.Pos)
		logMove(w.main, b.bodyID(), after.Pos)
	}
	if after.Vel != before.Vel || (after.Flags^before.Flags)&world.Fixed != 0 {
		b.vel.write(after.Vel, e.seen, w.races, nil)
		logWrite(w.main, b, after.Vel, e.seen)
	}
	if after.Spin != before.Spin {
		b.spin.store(after.Spin)
	}
}
