package async

import (
	"rubble/engine/physics"
	"rubble/engine/worker"
	"rubble/engine/world"
)

// Edit is the main loop's write to one body. It takes the guard, mirrors the body, lets change alter the mirror,
// and shares what that changed.
func (w *World) Edit(sync world.Sync, slot int32, change func() error) error {
	b := w.bodyOf(slot)
	if lock, id := w.guardOfEdit(sync, b); lock != nil {
		if err := w.main.Lock(lock, id); err != nil {
			return err
		}
		defer w.main.Unlock(lock)
	}
	before := w.open(b, slot)
	if err := change(); err != nil {
		return err
	}
	w.share(&before)
	return nil
}

// EditPair is Edit for a merge, which may remove either body. It does nothing if it would have to wait for a lock:
// the next collision pass finds the pair again.
func (w *World) EditPair(sync world.Sync, slots [2]int32, change func()) {
	var taken *worker.Lock
	var before [2]opened
	for i, slot := range slots {
		b := w.bodyOf(slot)
		if lock, _ := w.guardOfEdit(sync, b); lock != nil && lock != taken {
			if taken = lock; !w.main.TryLock(lock) {
				return
			}
			defer w.main.Unlock(lock)
		}
		before[i] = w.open(b, slot)
	}
	change()
	for i := range before {
		if w.mirror.Row[slots[i]] >= 0 {
			w.share(&before[i])
		} else {
			w.Remove(w.mirror.ID[slots[i]])
		}
	}
}

// opened is a body as an edit found it.
type opened struct {
	physics.Ball
	body *body
	seen uint32
}

func (w *World) open(b *body, slot int32) opened {
	seen := b.vel.ended.Load()
	w.reflect(b, slot)
	return opened{physics.Load(w.mirror, slot), b, seen}
}

// share stores what an edit has changed, and nothing else: that could undo a worker's write.
func (w *World) share(before *opened) {
	b, after := before.body, physics.Load(w.mirror, before.Slot)
	b.setTrait(after.Trait)
	b.radius.store(after.Radius)
	if after.Pos != before.Pos {
		b.pos.store(after.Pos)
	}
	if after.Vel != before.Vel || (after.Flags^before.Flags)&world.Fixed != 0 {
		b.vel.write(after.Vel, before.seen, w.races, nil)
	}
	if after.Spin != before.Spin {
		b.spin.store(after.Spin)
	}
}
