package expr

import (
	"rubble/engine/physics/near"
	"rubble/engine/world"
)

// Field is a number that every body has.
type Field uint16

// The fields. A vector's y and z follow its x, and the attributes follow in their order. A flag is 1 or 0, and a Tag or a
// Material is 0 for none.
const (
	FieldPos Field = 3 * iota
	FieldVel
	FieldSpin
	FieldMass Field = 6 + iota
	FieldRadius
	FieldFixed
	FieldAttracts
	FieldID
	FieldTag
	FieldMaterial
	FieldAttribute
)

// readField sets out to a field of the bodies in some slots. All but the attributes are 0 for a body that is gone.
func readField(out, slots []float64, view *near.View, field Field) {
	b, slots := view.Bodies, slots[:len(out)]
	switch {
	case field >= FieldAttribute:
		values := b.Attributes[field-FieldAttribute].Values
		for i, slot := range slots {
			out[i] = values[int(slot)]
		}
	case field >= FieldVel && field < FieldSpin:
		rows, motions, axis := b.Row, b.Motion, field-FieldVel
		for i, slot := range slots {
			var x float64
			if row := rows[int(slot)]; row >= 0 {
				vel := &motions[row].Vel
				x = [...]float64{vel.X, vel.Y, vel.Z}[axis]
			}
			out[i] = x
		}
	default:
		for i, slot := range slots {
			out[i] = 0
			if row := b.Row[int(slot)]; row >= 0 {
				out[i] = fieldOf(view, row, field)
			}
		}
	}
}

func fieldOf(view *near.View, row int32, field Field) float64 {
	b := view.Bodies
	switch trait := &b.Trait[row]; {
	case field < FieldVel:
		return view.Pos(row).At(int(field))
	case field < FieldMass:
		return b.Spin[trait.Slot].At(int(field - FieldSpin))
	case field == FieldMass:
		return trait.Mass
	case field == FieldRadius:
		return b.Motion[row].Radius
	case field == FieldFixed:
		return truth(trait.Flags&world.Fixed != 0)
	case field == FieldAttracts:
		return truth(trait.Flags&world.Attracts != 0)
	case field == FieldID:
		return float64(b.ID[trait.Slot])
	case field == FieldTag:
		return float64(b.TagOf(trait.Slot))
	default:
		return float64(trait.Material)
	}
}

func numberOf(b *world.Bodies, field Field, name string) float64 {
	if field == FieldTag {
		return float64(b.TagNumber(name))
	}
	return float64(b.Materials.Number(name))
}
