package world

import "github.com/tidwall/btree"

// tagIndex holds the living bodies in the order of their tags, and within a tag in that of their slots.
type tagIndex = btree.Set[uint64]

func tagKey(tag uint32, slot int32) uint64 { return uint64(tag)<<32 | uint64(slot) }

// tagScansBeforeIndex is how many times looking at every body costs as much as building the index does.
const tagScansBeforeIndex = 32

// AfterTagged returns the first living body with a tag that was created after id.
func (b *Bodies) AfterTagged(id ID, tag string) (next ID, found bool) {
	number, known := b.tags.numbers[tag]
	if !known && tag != "" {
		return 0, false
	}
	first := b.firstSlotFrom(id + 1)
	if b.byTag == nil && b.tagsScanned <= tagScansBeforeIndex*len(b.ID) {
		for slot := first; slot < len(b.ID); slot++ {
			if b.tag[slot] == number && b.Row[slot] >= 0 {
				return b.ID[slot], true
			}
			b.tagsScanned++
		}
		return 0, false
	}
	if b.byTag == nil {
		b.byTag = new(tagIndex)
		for slot, row := range b.Row {
			if row >= 0 {
				b.byTag.Insert(tagKey(b.tag[slot], int32(slot)))
			}
		}
	}
	b.byTag.Ascend(tagKey(number, int32(first)), func(key uint64) bool {
		found = uint32(key>>32) == number
		if found {
			next = b.ID[uint32(key)]
		}
		return false
	})
	return next, found
}

// TagOf returns the number of a body's tag, which holds until the next Tidy.
func (b *Bodies) TagOf(slot int32) int { return int(b.tag[slot]) }

// TagNumber returns what TagOf gives for a tag, or -1 if no body has had it.
func (b *Bodies) TagNumber(name string) int { return b.tags.Number(name) }

func (b *Bodies) setTag(slot int32, tag uint32) {
	if b.byTag != nil && b.tag[slot] != tag {
		b.byTag.Delete(tagKey(b.tag[slot], slot))
		b.byTag.Insert(tagKey(tag, slot))
	}
	Update(&b.tag[slot], tag)
}

// forgetTagIndex must follow a new numbering of the tags or the slots.
func (b *Bodies) forgetTagIndex() { b.byTag, b.tagsScanned = nil, 0 }

func (b *Bodies) forgetUnusedTags() {
	var used Names
	for slot, tag := range b.tag {
		b.tag[slot] = used.Intern(b.tags.Name(tag))
	}
	b.tags = used
	b.forgetTagIndex()
}
