package contact

import (
	"errors"
	"slices"

	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// Check says what is wrong with contacts that were read from a file. lacks reports whether a wall is there without
// a piece of that number.
func (c *State) Check(lacks func(wall world.WallID, piece int32) bool) error {
	isDamaged := func(c contact) bool {
		return c.isDamaged() || c.partner.Wall != 0 && (c.partner.Kind != scene.Wall || lacks(world.WallID(c.b), c.partner.Index))
	}
	if slices.ContainsFunc(c.all, isDamaged) ||
		slices.ContainsFunc(c.asleep, func(l *island) bool { return l.isDamaged() || slices.ContainsFunc(l.contacts, isDamaged) }) {
		return errors.New("its contacts do not fit together")
	}
	return nil
}

func (c contact) isDamaged() bool {
	return c.slot < 0 || c.partner.Index < 0 || c.a == 0 || !(c.radius > 0) || !(c.weight >= 0) ||
		c.partner.Kind != scene.Wall && (c.partner.Kind != scene.Body || c.a == c.b)
}

func (l *island) isDamaged() bool {
	return !(l.radius > 0) || !(l.weight >= 0) || len(l.sleepers) == 0 || len(l.contacts) == 0 ||
		slices.ContainsFunc(l.sleepers, func(p sleeper) bool { return p.trait.Slot < 0 }) ||
		slices.ContainsFunc(l.witnesses, func(w witness) bool { return w.contact < 0 || w.contact >= len(l.contacts) })
}
