package scene

import (
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/world"
)

// Journal keeps what a step overwrites, so that a stopped step can be undone. Copying every body would add half to the
// step of a gas, so a part that changes few calls Keep first, and one that changes most calls KeepAll.
// A nil Journal keeps nothing.
type Journal struct {
	some []keptBody // oldest first, and all older than the copy below

	attributes []keptValue // oldest first

	whole  bool
	motion []world.Motion
	trait  []world.Trait
	spin   []vec3
	laps   [][3]int32
}

type keptBody struct {
	motion world.Motion
	trait  world.Trait
	spin   vec3
}

type keptValue struct {
	place *float64
	value float64
}

// KeepAttributes notes the attributes of a body, which are about to be changed.
func (j *Journal) KeepAttributes(b *world.Bodies, slot int32) {
	if j == nil {
		return
	}
	for _, column := range b.Attributes {
		j.attributes = append(j.attributes, keptValue{&column.Values[slot], column.Values[slot]})
	}
}

// Clear forgets what has been kept.
func (j *Journal) Clear() { j.some, j.attributes, j.whole = j.some[:0], j.attributes[:0], false }

// Wanting reports whether Keep would keep anything.
func (j *Journal) Wanting() bool { return j != nil && !j.whole }

// Keep notes a body that is about to be changed or removed.
func (j *Journal) Keep(b *world.Bodies, row int32) {
	if !j.Wanting() {
		return
	}
	j.some = blocks.Resized(j.some, len(j.some)+1)
	kept := &j.some[len(j.some)-1]
	kept.motion, kept.trait, kept.spin = b.Motion[row], b.Trait[row], vec3{}
	if b.Spun() {
		kept.spin = b.Spin[kept.trait.Slot]
	}
}

// KeepNoted keeps the bodies that have one of some lasting notes, which are about to be cleared.
func (j *Journal) KeepNoted(b *world.Bodies, notes world.Scratch) {
	if !j.Wanting() {
		return
	}
	for row := range b.Trait {
		if trait := &b.Trait[row]; trait.Scratch&notes != 0 && trait.Flags&world.Removed == 0 {
			j.Keep(b, int32(row))
		}
	}
}

// KeepAll notes every body. It must come before a body is moved round a wrapping box.
func (j *Journal) KeepAll(team blocks.Team, s *Scene) {
	if !j.Wanting() {
		return
	}
	b := s.Bodies
	j.whole, j.spin, j.laps = true, j.spin[:0], j.laps[:0]
	j.motion, j.trait = blocks.Copy(team, b.Motion, j.motion), blocks.Copy(team, b.Trait, j.trait)
	if b.Spun() {
		j.spin = blocks.Copy(team, b.Spin, j.spin)
	}
	if s.Box.Wraps {
		j.laps = blocks.Copy(team, b.Laps, j.laps)
	}
}

// Restore puts the bodies back as they were at Clear. Their rows come in order of age and with only the lasting notes,
// so that nothing tells how far the step had come.
func (j *Journal) Restore(b *world.Bodies) {
	for _, kept := range slices.Backward(j.attributes) {
		*kept.place = kept.value
	}
	motion, trait := b.Motion, b.Trait
	if j.whole {
		motion, trait = j.motion, j.trait
		copy(b.Spin, j.spin)
		copy(b.Laps, j.laps)
	}
	motionOf, traitOf := make([]world.Motion, len(b.ID)), slices.Repeat([]world.Trait{{Flags: world.Removed}}, len(b.ID))
	for row, each := range trait {
		if each.Flags&world.Removed == 0 {
			motionOf[each.Slot], traitOf[each.Slot] = motion[row], each
		}
	}
	for _, kept := range slices.Backward(j.some) {
		slot := kept.trait.Slot
		motionOf[slot], traitOf[slot], b.Spin[slot] = kept.motion, kept.trait, kept.spin
	}
	living := 0
	for slot, each := range traitOf {
		if each.Flags&world.Removed == 0 {
			each.Scratch &= world.Lasting
			motionOf[living], traitOf[living] = motionOf[slot], each
			living++
		}
	}
	b.ReplaceRows(motionOf[:living], traitOf[:living])
}
