package sim

import (
	"errors"
	"iter"

	"rubble/engine/world"
)

// ErrNoBody means that an id names no living body.
var ErrNoBody = errors.New("the body has been removed")

// Len returns the number of living bodies.
func (s *Sim) Len() int { return s.run.bodies.Len() }

// NextID returns the id that the next Add gives. Ids are consecutive.
func (s *Sim) NextID() ID { return s.run.bodies.NextID() }

// Reserve makes room for count more bodies, which spares time and memory when they are many.
func (s *Sim) Reserve(count int) { s.run.bodies.Reserve(count) }

// Add adds a body, even where it overlaps others. It ignores body.ID. The next Step first parts bodies that share
// both position and velocity.
func (s *Sim) Add(body Body) (ID, error) {
	if err := s.admit(&body); err != nil {
		return 0, err
	}
	slot := s.run.bodies.Add(&body)
	s.mode.added(slot)
	s.run.cache.change(slot)
	s.run.cache.finder.Place(&s.run.bodies, slot)
	body.ID = s.run.bodies.ID[slot]
	s.run.placed.add(body.ID)
	s.run.dropped.checkVelocity(&body)
	return body.ID, nil
}

// Remove ends a body and returns its last values. It reports false if the body was gone already.
func (s *Sim) Remove(id ID) (Body, bool) {
	slot, alive := s.find(id)
	if !alive {
		return Body{}, false
	}
	last := s.run.bodies.Get(slot)
	s.run.cache.change(slot)
	s.run.bodies.Remove(slot)
	s.mode.removed(id)
	s.run.cache.finder.Drop(slot)
	return last, true
}

// Has reports whether a body is alive.
func (s *Sim) Has(id ID) bool { return s.run.has(id) }

// current returns the bodies, with the values of all of them current.
func (s *Sim) current() *world.Bodies {
	s.mode.refresh()
	return &s.run.bodies
}

// find returns the slot of a living body, whose values there are current.
func (s *Sim) find(id ID) (int32, bool) {
	slot, alive := s.run.bodies.Find(id)
	if alive {
		s.mode.refreshBody(slot)
	}
	return slot, alive
}

// Body returns a copy of a living body.
func (s *Sim) Body(id ID) (Body, bool) {
	slot, alive := s.find(id)
	if !alive {
		return Body{}, false
	}
	return s.run.bodies.Get(slot), true
}

// Edit has change alter a copy of a body, and stores the result if it is valid. The id cannot be changed.
// In async mode it obeys Threads.Sync, so it can wait for a lock; if a paused worker has that, it fails.
func (s *Sim) Edit(id ID, change func(*Body)) error {
	slot, alive := s.run.bodies.Find(id)
	if !alive {
		return ErrNoBody
	}
	edit, err := s.mode.beginEdit(slot)
	if err != nil {
		return err
	}
	defer edit.End()
	body := s.run.bodies.Get(slot)
	before := body
	change(&body)
	if err := s.admit(&body); err != nil {
		return err
	}
	s.run.bodies.Set(slot, &body)
	s.run.cache.change(slot)
	if body.Vel != before.Vel {
		s.run.dropped.checkVelocity(&body)
	}
	if body.Pos != before.Pos || body.Radius != before.Radius || body.Fixed != before.Fixed {
		s.run.placed.edit(id, s.Len())
		s.run.cache.finder.Place(&s.run.bodies, slot)
	}
	if body.Pos != before.Pos && s.audit != nil {
		delete(s.audit.before, id)
	}
	return nil
}

// Motion returns the position and the velocity of a living body. It is much quicker than Body.
func (s internals) Motion(id ID) (pos, vel Vec3, alive bool) {
	slot, alive := s.find(id)
	if !alive {
		return pos, vel, false
	}
	m := &s.run.bodies.Motion[s.run.bodies.Row[slot]]
	return m.Pos, m.Vel, true
}

// SetVelocity is an Edit of the velocity alone, and much quicker.
func (s internals) SetVelocity(id ID, vel Vec3) error {
	bodies := &s.run.bodies
	slot, alive := bodies.Find(id)
	if !alive || s.setup.Threads.Mode == Async || !vel.InRange() || bodies.Trait[bodies.Row[slot]].Flags&world.Fixed != 0 {
		return s.Edit(id, func(body *Body) { body.Vel = vel })
	}
	if s.setup.Space.Flat {
		vel.Z = 0
	}
	bodies.Motion[bodies.Row[slot]].Vel = vel
	s.run.cache.change(slot)
	return nil
}

// Push gives a body an impulse through its centre. A fixed body does not feel it.
func (s *Sim) Push(id ID, impulse Vec3) error {
	if err := world.CheckVector("the impulse", impulse); err != nil {
		return err
	}
	return s.Edit(id, func(body *Body) { body.Push(impulse) })
}

// After returns the first living body that was created after id; After(0) is the oldest.
// A loop over it may add and remove bodies.
func (s *Sim) After(id ID) (ID, bool) { return s.run.bodies.After(id) }

// AfterTagged is After for the bodies with a tag.
func (s internals) AfterTagged(id ID, tag string) (ID, bool) {
	return s.run.bodies.AfterTagged(id, tag)
}

// All yields the living bodies in order of creation. The loop must not change the Sim.
func (s *Sim) All() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		bodies := s.current()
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
	return s.run.cache.finder.Near(s.current(), s.setup.Space, pos, min(distance, world.Largest))
}

// Touches reports whether a sphere meets any body, across a wrapping boundary too.
func (s internals) Touches(pos Vec3, radius float64) bool {
	return pos.InRange() && radius >= 0 && s.run.cache.finder.Touches(s.current(), s.setup.Space, pos, min(radius, world.Largest))
}

// Raycast returns the first body that a ray enters and the distance to it. It passes over bodies that hold its start.
func (s *Sim) Raycast(from, direction Vec3) (id ID, distance float64, ok bool) {
	id, distance = s.run.cache.finder.Raycast(s.current(), from, direction)
	if id == 0 {
		return 0, 0, false
	}
	return id, distance, true
}
