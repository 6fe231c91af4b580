package sim

import (
	"fmt"

	"rubble/engine/physics/geom"
	"rubble/engine/world"
)

// droppedValues tells the user of values that the engine ignores or changes, once in a run for each kind.
type droppedValues struct {
	told    [droppedKinds]bool
	notices *[]string
}

const (
	fixedVelocity = iota
	tooWide
	outsideBox
	idleStiffness
	droppedKinds
)

func (d *droppedValues) tell(kind int, body *Body, format string, args ...any) {
	if !d.told[kind] {
		d.told[kind] = true
		*d.notices = append(*d.notices, fmt.Sprintf("body %d%s ", body.ID, tagOf(body))+fmt.Sprintf(format, args...))
	}
}

// checkVelocity tells of a fixed body that has just been given a velocity.
func (d *droppedValues) checkVelocity(body *Body) {
	if body.Fixed && body.Vel != (Vec3{}) {
		d.tell(fixedVelocity, body, "is fixed, so the vel or push that it was given is dropped. Set fixed = false first. "+
			"For a body that moves but that hits hardly turn aside, leave it free and give it a huge mass")
	}
}

// checkFit looks for a free body that the walls will move.
func (d *droppedValues) checkFit(bodies *world.Bodies, rows []int32, space Space) {
	if space.Boundary != Reflect {
		return
	}
	box := geom.NewBox(space)
	for _, row := range rows {
		m, trait := &bodies.Motion[row], &bodies.Trait[row]
		if trait.Flags&world.Fixed != 0 {
			continue
		}
		d.checkWidth(bodies, row, space)
		if !d.told[outsideBox] && box.Beyond(m.Pos, 0) > m.Radius {
			d.tell(outsideBox, new(bodies.Get(trait.Slot)),
				`is at (%g, %g, %g), outside the box of %g by %g by %g around the origin, so it is put inside. `+
					`Give the world a larger size, or boundary = "open"`,
				m.Pos.X, m.Pos.Y, m.Pos.Z, space.Size.X, space.Size.Y, space.Size.Z)
		}
	}
}

// checkWidths looks for a free body that a new box is too small for.
func (d *droppedValues) checkWidths(bodies *world.Bodies, space Space) {
	for row, trait := range bodies.Trait {
		if space.Boundary == Reflect && trait.Flags&world.Fixed == 0 {
			d.checkWidth(bodies, int32(row), space)
		}
	}
}

func (d *droppedValues) checkWidth(bodies *world.Bodies, row int32, space Space) {
	size, radius := space.Size, bodies.Motion[row].Radius
	if !d.told[tooWide] && 2*radius > min(size.X, size.Y, size.Z) {
		d.tell(tooWide, new(bodies.Get(bodies.Trait[row].Slot)),
			`has a radius of %g and does not fit in the box of %g by %g by %g, so the walls hold it in the middle. `+
				`Make it fixed, or give the world a larger size or boundary = "open"`, radius, size.X, size.Y, size.Z)
	}
}
