package world

// ReplaceRows makes these the living bodies, each in the slot that its trait names. They must include all that live
// now, and may bring back those removed since the last Tidy.
func (b *Bodies) ReplaceRows(motion []Motion, trait []Trait) {
	b.Motion, b.Trait, b.living = motion, trait, len(motion)
	b.forgetTagIndex()
	for slot := range b.Row {
		b.Row[slot] = -1 // no longer a leap over those that come back
	}
	for row := range trait {
		b.Row[trait[row].Slot] = int32(row)
	}
}
