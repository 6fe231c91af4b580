package world

// BeginCopy empties the bodies, to be filled by AppendCopy and SkipSlot as a worker's private copy.
// A copy holds what the searches, responses and forces read, and no more.
func (b *Bodies) BeginCopy() {
	b.Motion, b.Trait, b.Row, b.ID, b.Spin = b.Motion[:0], b.Trait[:0], b.Row[:0], b.ID[:0], b.Spin[:0]
	b.living, b.attracts = 0, false
}

// AppendCopy puts a body in the next slot.
func (b *Bodies) AppendCopy(id ID, motion Motion, trait Trait, spin Vec3) {
	trait.Slot, trait.Scratch = int32(len(b.ID)), 0
	b.Row, b.ID, b.Spin = append(b.Row, int32(len(b.Motion))), append(b.ID, id), append(b.Spin, spin)
	b.Motion, b.Trait = append(b.Motion, motion), append(b.Trait, trait)
	b.living, b.attracts = b.living+1, b.attracts || trait.Flags&Attracts != 0
}

// SkipSlot leaves the next slot empty.
func (b *Bodies) SkipSlot() {
	b.Row, b.ID, b.Spin = append(b.Row, -1), append(b.ID, 0), append(b.Spin, Vec3{})
}
