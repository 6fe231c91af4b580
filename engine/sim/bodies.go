package sim

import (
	"errors"
	"fmt"
	"iter"

	"rubble/engine/physics"
	"rubble/engine/world"
)

// ErrNoBody means that an id names no living body.
var ErrNoBody = errors.New("the body has been removed")

// Len returns the number of living bodies.
func (s *Sim) Len() int { return s.bodies.Len() }

// NextID returns the id that the next Add gives. Ids are consecutive.
func (s *Sim) NextID() ID { return s.bodies.NextID() }

// Reserve makes room for count more bodies, which spares time and memory when they are many.
func (s *Sim) Reserve(count int) { s.bodies.Reserve(count) }

// Add adds a body, even where it overlaps others. It ignores body.ID.
func (s *Sim) Add(body Body) (ID, error) {
	if err := s.bodies.Admit(&body); err != nil {
		return 0, err
	}
	slot := s.bodies.Add(&body)
	if s.live != nil {
		s.live.Add(slot, s.Time())
	}
	s.moved()
	return s.bodies.ID[slot], nil
}

// Remove ends a body and returns its last values. It reports false if the body was gone already.
func (s *Sim) Remove(id ID) (Body, bool) {
	slot, alive := s.find(id)
	if !alive {
		return Body{}, false
	}
	last := s.bodies.Get(slot)
	s.bodies.Remove(slot)
	if s.live != nil {
		s.live.Remove(id)
	}
	s.totals = nil
	return last, true
}

// Has reports whether a body is alive.
func (s *Sim) Has(id ID) bool {
	_, alive := s.bodies.Find(id)
	return alive
}

// find returns the slot of a living body, whose values there are current.
func (s *Sim) find(id ID) (int32, bool) {
	slot, alive := s.bodies.Find(id)
	if alive && s.live != nil {
		s.live.Mirror(slot)
	}
	return slot, alive
}

// Body returns a copy of a living body.
func (s *Sim) Body(id ID) (Body, bool) {
	slot, alive := s.find(id)
	if !alive {
		return Body{}, false
	}
	return s.bodies.Get(slot), true
}

// Unwrapped returns where a body would be if the box did not wrap.
func (s *Sim) Unwrapped(id ID) (Vec3, bool) {
	slot, alive := s.find(id)
	if !alive {
		return Vec3{}, false
	}
	laps, size := s.bodies.Laps[slot], s.settings.Space.Size
	travelled := Vec3{X: float64(laps[0]) * size.X, Y: float64(laps[1]) * size.Y, Z: float64(laps[2]) * size.Z}
	return s.bodies.Motion[s.bodies.Row[slot]].Pos.Add(travelled), true
}

// Edit has change alter a copy of a body, and stores the result if it is valid. The id cannot be changed.
// In async mode it obeys the guard, so it can wait for a lock; if a held worker has that, it fails.
func (s *Sim) Edit(id ID, change func(*Body)) error {
	slot, alive := s.bodies.Find(id)
	if !alive {
		return ErrNoBody
	}
	if s.live != nil {
		return s.live.Edit(s.settings.Threads.Sync, slot, func() error { return s.edit(slot, change) })
	}
	return s.edit(slot, change)
}

func (s *Sim) edit(slot int32, change func(*Body)) error {
	body := s.bodies.Get(slot)
	id, from := body.ID, body.Pos
	change(&body)
	if err := s.bodies.Admit(&body); err != nil {
		return err
	}
	s.bodies.Set(slot, &body)
	if s.totals = nil; body.Pos != from {
		s.finder.Forget()
		if s.audit != nil {
			delete(s.audit.before, id)
		}
	}
	return nil
}

// Push gives a body an impulse through its centre. A fixed body does not feel it.
func (s *Sim) Push(id ID, impulse Vec3) error {
	if !impulse.InRange() {
		return fmt.Errorf("the impulse is (%g, %g, %g); each component must be a number from %g to %g",
			impulse.X, impulse.Y, impulse.Z, -world.Largest, world.Largest)
	}
	return s.Edit(id, func(body *Body) { body.Vel = body.Vel.AddScaled(impulse, 1/body.Mass) })
}

// After returns the first living body that was created after id; After(0) is the oldest.
// A loop over it may add and remove bodies.
func (s *Sim) After(id ID) (ID, bool) { return s.bodies.After(id) }

// All yields the living bodies in order of creation. The loop must not change the Sim.
func (s *Sim) All() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		bodies := s.refresh()
		for slot, row := range bodies.Row {
			if row >= 0 && !yield(bodies.Get(int32(slot))) {
				return
			}
		}
	}
}

// Near returns the bodies whose centres lie within a distance of pos, across a wrapping boundary too, in order of creation.
func (s *Sim) Near(pos Vec3, distance float64) []ID {
	if !pos.InRange() || !(distance >= 0) {
		return nil
	}
	return s.finder.Near(s.refresh(), s.settings.Space, pos, min(distance, world.Largest))
}

// Raycast returns the first body that a ray enters and the distance to it. It passes over bodies that hold its start.
func (s *Sim) Raycast(from, direction Vec3) (id ID, distance float64, ok bool) {
	if id, distance = physics.Raycast(s.refresh(), from, direction); id == 0 {
		return 0, 0, false
	}
	return id, distance, true
}
