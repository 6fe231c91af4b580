// Package contact brings bodies to rest. Hits alone cannot do that: in a pile they come ever faster, and time stops.
// So a body and its partner bounce exactly until they show a sign of rest. Then they become a held contact, which the
// solver keeps apart by impulses until the two drift away from each other. Fast hits on a contact stay exact.
package contact

import (
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Set is all contacts.
type Set struct {
	State
	Lookup
	beds    beds
	cluster cluster
	groups  groups
}

// State is what a saved world needs of its contacts. Their order and their loads both change the result.
type State struct {
	all    []contact // those that are awake, in order of creation or waking
	asleep []*island
	span   float64 // that the loads were found for
}

// Count returns the number of contacts, those that the next step will find ended included.
func (c *State) Count() int {
	count := len(c.all)
	for _, l := range c.asleep {
		count += len(l.contacts)
	}
	return count
}

// CopyFrom makes the state a copy of another.
func (c *State) CopyFrom(team blocks.Team, other *State) {
	c.all, c.asleep, c.span = blocks.Copy(team, other.all, c.all), append(c.asleep[:0], other.asleep...), other.span
}

// contact is a body and its partner that are watched for the signs of rest, or are held.
type contact struct {
	a, b    world.ID      // the older first; for a wall b is its id
	slot    int32         // where a was last found
	partner scene.Partner // a body is given by its slot here, not its row
	held    bool
	radius  float64 // the smaller
	weight  float64 // the acceleration that presses on a wall or a fixed body

	slowHits, still                       int32 // still counts steps
	slowHitsNow, hits, rattles, collapses int32 // within this step
	lastHit                               float64

	warmStart
}

// Awake returns the number of contacts that are not asleep.
func (c *State) Awake() int { return len(c.all) }

// Blanks are the indices of empty contacts, which one of several threads may fill. Those left over end with the move.
type Blanks []int32

// Reserve tops up the blanks of a thread. No thread may be at work on the set.
func (c *Set) Reserve(s *scene.Scene, blanks *Blanks) {
	const wanted = 32
	c.first = blocks.Resized(c.first, max(len(c.first), len(s.Bodies.ID)))
	for len(*blanks) < wanted {
		*blanks, c.all, c.entries = append(*blanks, int32(len(c.all))), append(c.all, contact{}), append(c.entries, entry{})
	}
}

// watch returns the index of a hit's contact, which it makes if there is none.
func (c *Set) watch(s *scene.Scene, h *Hit) int {
	row, partner := h.Row, h.Partner
	key := keyOf(s, row, partner)
	if index := c.find(key); index >= 0 {
		return index
	}
	if partner.Wall != 0 {
		if index := c.findOnWall(s, row, partner, h.Now); index >= 0 {
			return index
		}
	}
	slot := s.Bodies.Trait[row].Slot
	_, radius, pull := slowSpeed(s, row, partner)
	made := contact{a: s.Bodies.ID[slot], slot: slot, partner: partner, radius: radius, weight: pull}
	if partner.Kind == scene.Body {
		made.partner.Index = s.Bodies.Trait[partner.Index].Slot
		made.b = s.Bodies.ID[made.partner.Index]
		if !s.Fixed(row) && !s.Fixed(partner.Index) {
			made.weight = 0
		}
	}
	if w := s.WallOf(partner); w != nil {
		made.b = world.ID(w.ID)
	}
	if h.Blanks != nil {
		index := int((*h.Blanks)[0])
		*h.Blanks, c.all[index], c.entries[index] = slices.Delete(*h.Blanks, 0, 1), made, entry{key: key}
		c.link(index)
		return index
	}
	c.all = append(c.all, made)
	c.add(entry{key: key})
	return len(c.all) - 1
}
