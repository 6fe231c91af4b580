package load

import (
	"slices"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/body"
)

// updateAttributes gives the simulation the script's attributes. A kept spawn or field changes the values of its bodies
// only where it now declares another, by a key or by the default; the rest may have been set by hooks.
func (r *Result) updateAttributes(simulation *sim.Sim) error {
	before, now := simulation.Attributes(), r.Script.Attributes()
	if err := simulation.SetAttributes(now); err != nil {
		return err
	}
	for index, attribute := range now {
		was := attribute
		if i := slices.IndexFunc(before, func(old world.Attribute) bool { return old.Name == attribute.Name }); i >= 0 {
			was = before[i]
		}
		for _, g := range r.calls {
			isTable := g.call != nil && g.call.File != nil // which is read anew if its attributes change
			value := g.labels.Attributes.Of(attribute)
			if g.kept == nil || isTable || value == g.kept.labels.Attributes.Of(was) {
				continue
			}
			for id := range g.living(simulation) {
				if err := simulation.SetAttribute(id, index, value); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// GiveAttributes sets those of the i-th body of a batch, which has just been added.
func GiveAttributes(simulation *sim.Sim, id world.ID, given body.Attributes, bodies Batch, i int) error {
	if table, isTable := bodies.(*Table); isTable {
		for index, column := range table.attributes {
			if err := simulation.SetAttribute(id, index, column[i]); err != nil {
				return err
			}
		}
		return nil
	}
	for name, value := range given.All() {
		index := slices.IndexFunc(simulation.Attributes(), func(a world.Attribute) bool { return a.Name == name })
		if err := simulation.SetAttribute(id, index, value); err != nil {
			return err
		}
	}
	return nil
}
