package body

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// Image is the bodies' data, and those handles that the script could reach, at one moment.
type Image struct {
	of      *Handles
	data    map[world.ID]lua.LValue
	living  []*lua.LUserData
	removed map[*lua.LUserData]Handle // an earlier image may bring them back to life
}

// TakeImage returns one that has no handles yet.
func (h *Handles) TakeImage() *Image {
	return &Image{of: h, data: maps.Clone(h.Data), removed: map[*lua.LUserData]Handle{}}
}

// Add notes a handle.
func (m *Image) Add(handle *lua.LUserData) {
	if b := Of(handle); b.Removed() {
		m.removed[handle] = *b
	} else {
		m.living = append(m.living, handle)
	}
}

// Restore forgets all other handles, as their ids may come to stand for other bodies.
func (m *Image) Restore() {
	h := m.of
	h.Data = maps.Clone(m.data)
	clear(h.living)
	for handle, was := range m.removed {
		*Of(handle) = was
	}
	for _, handle := range m.living {
		id := Of(handle).ID
		*Of(handle), h.living[id] = Handle{ID: id}, handle
	}
}

// Packed is a handle without its data, in a form that belongs to no Lua state.
type Packed struct {
	last       world.Body
	unwrapped  world.Vec3
	attributes Attributes
	Removed    bool
}

// Pack also notes a living body's values, for a world in which it is not.
func (h *Handles) Pack(b *Handle) Packed {
	p := Packed{h.Values(b), b.unwrapped, b.attributes, b.Removed()}
	p.last.ID = b.ID
	if !p.Removed {
		p.unwrapped, _ = h.sim.Unwrapped(b.ID)
		p.attributes = h.attributesOf(b.ID)
	}
	return p
}

// Unpack returns the handle of a living body if there is one and the packed one was not Removed. Otherwise it returns
// a new one, which has no data yet.
func (h *Handles) Unpack(p Packed) *lua.LUserData {
	if !p.Removed && h.sim.Has(p.last.ID) {
		return h.Get(p.last.ID)
	}
	return h.class.New(Handle{ID: p.last.ID, last: &p.last, unwrapped: p.unwrapped, attributes: p.attributes})
}

// AllSpawned returns the handles of the bodies that the top level spawned. The caller may add to it.
func (h *Handles) AllSpawned() map[world.ID]*lua.LUserData { return h.spawned }
