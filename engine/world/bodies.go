package world

import (
	"errors"
	"math"
	"slices"
)

// Motion is what a step reads of a body for every hit. It fills one cache line, and the vector kernels rely on its layout.
type Motion struct {
	Pos    Vec3
	Radius float64
	Vel    Vec3
	Clock  float64 // the time within the step at which Pos and Vel hold; 0 between steps
}

// Flags are a body's yes-or-no traits.
type Flags uint8

// The flags. A removed body is Fixed too, and so is one while it is Parked.
const (
	Fixed Flags = 1 << iota
	Attracts
	Removed
	Glows
)

// Scratch is what a step notes of a body. The next step works it out again, and reads only the Lasting notes first.
type Scratch uint8

// The notes.
const (
	Untested  Scratch = 1 << iota // left out of the search for pairs, as every removed body is
	Supported                     // rests on a wall or a body
	Piled                         // rests on a body, or carries one
	Coasting                      // has hit no body since it last left its bound
	Parked                        // has had too many hits, and stands still until the step ends
	Asleep                        // belongs to an island of contacts that was not solved at the start of this step
	Linked                        // is an end of a link
	Crushed                       // lies in a wall, and has nowhere to go
)

// Lasting are the notes that a saved world needs.
const Lasting = Supported | Piled | Crushed

// Trait is what a step reads of a body now and then.
type Trait struct {
	Mass     float64
	Slot     int32
	Material uint16
	Flags    Flags
	Scratch  Scratch // fits in the padding, so it is read and sorted with the row at no cost
}

// Bodies holds every body as parallel arrays under two indices. Rows are in the order that suits the search, and change
// whenever it sorts them. Slots are in order of creation, and change only in Tidy.
type Bodies struct {
	Motion []Motion // by row
	Trait  []Trait  // by row

	Row   []int32 // by slot, as are the rest; once removed, minus the number of slots from here on that are known to be empty
	ID    []ID
	Spin  []Vec3
	Laps  [][3]int32 // crossings of a wrapping box
	Color []Color
	tag   []uint32

	labels map[ID]string // few bodies have one; those of removed bodies stay until Tidy

	Attributes Attributes

	Materials Names
	tags      Names
	lastID    ID
	living    int
	spun      bool
	attracts  bool

	byTag       *tagIndex `saved:"-"` // nil until it pays
	tagsScanned int       `saved:"-"` // slots passed over without it
}

// ErrFull means that an index has no room for another body or material.
var ErrFull = errors.New("the world cannot hold more than 2 billion bodies or 65,535 materials")

// Len returns the number of living bodies.
func (b *Bodies) Len() int { return b.living }

// NextID returns the id that the next Add gives.
func (b *Bodies) NextID() ID { return b.lastID + 1 }

// Reserve makes room for count more bodies.
func (b *Bodies) Reserve(count int) {
	b.Motion, b.Trait, b.Row, b.ID = grown(b.Motion, count), grown(b.Trait, count), grown(b.Row, count), grown(b.ID, count)
	b.Spin, b.Laps, b.Color, b.tag = grown(b.Spin, count), grown(b.Laps, count), grown(b.Color, count), grown(b.tag, count)
}

// grown is slices.Grow without its write to the new room. Most worlds leave some columns zero, and the OS gives memory
// only to what is written.
func grown[T any](column []T, count int) []T {
	if len(column)+count <= cap(column) {
		return column
	}
	return append(make([]T, 0, len(column)+max(count, len(column)/4)), column...)
}

// Update writes a value only if it differs. A needless write would make the OS supply an untouched page, or take a line out
// of other threads' caches.
func Update[T comparable](cell *T, value T) {
	if *cell != value {
		*cell = value
	}
}

// Admit returns the reason, if any, why the body cannot be stored.
func (b *Bodies) Admit(body *Body) error {
	if err := body.Validate(); err != nil {
		return err
	}
	if len(b.ID) >= math.MaxInt32 || b.Materials.Intern(body.Material) > math.MaxUint16 {
		return ErrFull
	}
	return nil
}

// Add appends an admitted body under a new id and returns its slot.
func (b *Bodies) Add(body *Body) int32 {
	slot := int32(len(b.ID))
	b.Reserve(1)
	b.lastID++
	b.living++
	b.Row, b.ID = append(b.Row, int32(len(b.Motion))), append(b.ID, b.lastID)
	b.Motion, b.Trait = append(b.Motion, Motion{}), append(b.Trait, Trait{Slot: slot})
	b.Spin, b.Laps, b.Color, b.tag = b.Spin[:slot+1], b.Laps[:slot+1], b.Color[:slot+1], b.tag[:slot+1]
	Update(&b.Laps[slot], [3]int32{})
	b.Attributes.addBody()
	b.Set(slot, body)
	if b.byTag != nil {
		b.byTag.Insert(tagKey(b.tag[slot], slot))
	}
	return slot
}

// Set overwrites all but the id of a living body with admitted values.
func (b *Bodies) Set(slot int32, body *Body) {
	row := b.Row[slot]
	motion, trait := &b.Motion[row], &b.Trait[row]
	*motion = Motion{Pos: body.Pos, Radius: body.Radius, Vel: body.Vel}
	trait.Mass, trait.Material = body.Mass, uint16(b.Materials.Intern(body.Material))
	trait.Flags &^= Fixed | Attracts | Glows
	if body.Glow {
		trait.Flags |= Glows
	}
	if body.Fixed {
		trait.Flags |= Fixed
		motion.Vel = Vec3{}
	}
	if body.Attracts {
		trait.Flags |= Attracts
		b.attracts = true
	}
	Update(&b.Spin[slot], body.Spin)
	Update(&b.Color[slot], body.Color)
	b.setLabel(slot, body.Label)
	b.setTag(slot, b.tags.Intern(body.Tag))
	b.spun = b.spun || body.Spin != Vec3{}
}

// Get returns a copy of a living body.
func (b *Bodies) Get(slot int32) Body {
	row := b.Row[slot]
	motion, trait := &b.Motion[row], &b.Trait[row]
	return Body{
		ID: b.ID[slot], Pos: motion.Pos, Vel: motion.Vel, Spin: b.Spin[slot], Radius: motion.Radius, Mass: trait.Mass,
		Fixed: trait.Flags&Fixed != 0, Attracts: trait.Flags&Attracts != 0,
		Color: b.Color[slot], Tag: b.tags.Name(b.tag[slot]), Material: b.Materials.Name(uint32(trait.Material)),
		Label: b.Label(slot), Glow: trait.Flags&Glows != 0,
	}
}

// Spun reports whether any body may have spin. While none has, sums can leave Spin unread.
func (b *Bodies) Spun() bool { return b.spun }

// MayAttract reports whether any body may have the flag Attracts.
func (b *Bodies) MayAttract() bool { return b.attracts }

// MarkSpun must be called by whoever writes Spin directly.
func (b *Bodies) MarkSpun() { b.spun = true }

// Remove ends a living body. Its row stays, inert, until the rows are next sorted.
func (b *Bodies) Remove(slot int32) {
	row := b.Row[slot]
	b.Trait[row].Flags, b.Trait[row].Scratch = Removed|Fixed, Untested
	b.Motion[row].Vel = Vec3{}
	b.Row[slot] = -1
	b.living--
	if b.byTag != nil {
		b.byTag.Delete(tagKey(b.tag[slot], slot))
	}
}

// Clear removes every body. IDs run on, and the attributes stay.
func (b *Bodies) Clear() { *b = Bodies{lastID: b.lastID, Attributes: b.Attributes.emptied()} }

// Find returns the slot of a living body.
func (b *Bodies) Find(id ID) (int32, bool) {
	slot := b.firstSlotFrom(id)
	return int32(slot), slot < len(b.ID) && b.ID[slot] == id && b.Row[slot] >= 0
}

// Slot returns the slot of a body that lives, or was removed since the last Tidy.
func (b *Bodies) Slot(id ID) (int32, bool) {
	slot := b.firstSlotFrom(id)
	return int32(slot), slot < len(b.ID) && b.ID[slot] == id
}

// After returns the first living body that was created after id.
func (b *Bodies) After(id ID) (ID, bool) {
	first := b.firstSlotFrom(id + 1)
	slot := first
	for slot < len(b.ID) && b.Row[slot] < 0 {
		slot -= int(b.Row[slot])
	}
	// The next search crosses the gap in one leap, or removing the oldest body again and again would be quadratic.
	if slot > first {
		b.Row[first] = int32(first - slot)
	}
	if slot == len(b.ID) {
		return 0, false
	}
	return b.ID[slot], true
}

func (b *Bodies) firstSlotFrom(id ID) int {
	// Until slots are tidied ids have no gaps, so the first guess is right.
	if guess := ID(len(b.ID)) - (b.NextID() - id); guess < ID(len(b.ID)) && b.ID[guess] == id {
		return int(guess)
	}
	slot, _ := slices.BinarySearch(b.ID, id)
	return slot
}

// Tidy frees the slots of removed bodies once they outnumber the living, and unused tags likewise.
// It must not run within a step.
func (b *Bodies) Tidy() {
	if len(b.tags.names) > 2*len(b.ID)+64 {
		b.forgetUnusedTags()
	}
	if len(b.ID) <= 2*b.living+64 {
		return
	}
	b.forgetUnusedLabels()
	b.Attributes.dropRemoved(b.Row)
	kept := 0
	for slot, row := range b.Row {
		if row < 0 {
			continue
		}
		b.Trait[row].Slot = int32(kept)
		b.Row[kept], b.ID[kept], b.Spin[kept] = row, b.ID[slot], b.Spin[slot]
		b.Laps[kept], b.Color[kept], b.tag[kept] = b.Laps[slot], b.Color[slot], b.tag[slot]
		kept++
	}
	b.Row, b.ID, b.Spin = b.Row[:kept], b.ID[:kept], b.Spin[:kept]
	b.Laps, b.Color, b.tag = b.Laps[:kept], b.Color[:kept], b.tag[:kept]
	b.forgetTagIndex()
}

// DropRemovedRows closes the gaps that removed bodies left in the rows.
func (b *Bodies) DropRemovedRows() {
	kept := 0
	for row, trait := range b.Trait {
		if trait.Flags&Removed == 0 {
			b.Motion[kept], b.Trait[kept], b.Row[trait.Slot] = b.Motion[row], trait, int32(kept)
			kept++
		}
	}
	b.Motion, b.Trait = b.Motion[:kept], b.Trait[:kept]
}
