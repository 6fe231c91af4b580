package contact

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// Lookup finds a contact from its bodies. It is built anew from the State before each move, and finds nothing after it.
// Its exported methods only read, so threads may share it.
type Lookup struct {
	entries  []entry // beside the contacts
	first    []int32 // by slot: the first entry of the body's chain, counted from 1
	sleeping bool    // some contacts are asleep, and have no entries
}

// entry is what a prediction reads of a contact. It is in the chain of the smaller body, which has few contacts.
type entry struct {
	key
	next      int32 // an entry, counted from 1
	held      bool
	doublings uint8 // of the closing speed that it bears
	clustered bool
	steady    bool // it joins two bodies without links, and has had no hit since renew measured it in full
}

// key names a contact. Bodies are given by their slots.
type key struct {
	owner int32
	other scene.Partner
}

func keyOf(s *scene.Scene, row int32, partner scene.Partner) key {
	k := key{s.Bodies.Trait[row].Slot, partner}
	if partner.Kind == scene.Body {
		k.other.Index = s.Bodies.Trait[partner.Index].Slot
		radiusA, radiusB := s.Bodies.Motion[row].Radius, s.Bodies.Motion[partner.Index].Radius
		if radiusB < radiusA || radiusB == radiusA && k.other.Index < k.owner {
			k.owner, k.other.Index = k.other.Index, k.owner
		}
	}
	return k
}

// Any reports whether there are contacts, awake or asleep.
func (l *Lookup) Any() bool { return len(l.entries) > 0 || l.sleeping }

// Resting returns the note of bodies that cannot hit each other until one has been hit, or 0 if there are none.
func (l *Lookup) Resting() world.Scratch {
	if l.sleeping {
		return world.Asleep
	}
	return 0
}

// find returns the index of a contact, or -1.
func (l *Lookup) find(wanted key) int {
	if int(wanted.owner) >= len(l.first) {
		return -1
	}
	at := l.first[wanted.owner]
	for at > 0 && l.entries[at-1].other != wanted.other {
		at = l.entries[at-1].next
	}
	return int(at) - 1
}

func (l *Lookup) add(e entry) {
	l.entries = append(l.entries, e)
	l.link(len(l.entries) - 1)
}

// link puts an entry in its owner's chain.
func (l *Lookup) link(index int) {
	e := &l.entries[index]
	if int(e.owner) >= len(l.first) {
		l.first = blocks.Resized(l.first, int(e.owner)+1)
	}
	world.Update(&e.next, l.first[e.owner])
	l.first[e.owner] = int32(index + 1)
}

// unlink empties the chains. That must come before an entry is moved or dropped.
func (l *Lookup) unlink() { clear(l.first) }

// Bears reports whether a held contact takes the place of a hit. busy is as in Hit.
func (l *Lookup) Bears(s *scene.Scene, row int32, partner scene.Partner, closing float64, busy bool) bool {
	slow, _, _ := slowSpeed(s, row, partner)
	if closing >= slow && !busy {
		return false
	}
	lies := func(row int32) bool { return s.Bodies.Trait[row].Scratch&world.Asleep != 0 || s.Fixed(row) }
	if l.sleeping && closing < slow && lies(row) && (partner.Kind == scene.Wall || lies(partner.Index)) {
		return true
	}
	index := l.find(keyOf(s, row, partner))
	return index >= 0 && l.entries[index].held && l.entries[index].bears(closing, slow)
}

func (e *entry) bears(closing, slow float64) bool {
	return closing < slow || e.doublings > 0 && closing < math.Ldexp(slow, int(e.doublings))
}
