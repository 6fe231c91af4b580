package wall

import (
	"maps"
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
)

// Image is the handles at one moment.
type Image struct {
	of     *Handles
	known  map[sim.WallID]*lua.LUserData
	values map[*lua.LUserData]Handle
}

// TakeImage returns the handles as they are now.
func (h *Handles) TakeImage() *Image {
	m := &Image{h, maps.Clone(h.known.Values), make(map[*lua.LUserData]Handle, len(h.known.Values))}
	for _, handle := range h.known.Values {
		m.Add(handle)
	}
	return m
}

// Add notes a handle. That of a removed wall may be known only to the script.
func (m *Image) Add(handle *lua.LUserData) { m.values[handle] = *of(handle) }

// Bytes returns about how much memory the image takes.
func (m *Image) Bytes() int64 {
	return int64(len(m.values)) * int64(reflect.TypeFor[Handle]().Size()+32)
}

// Restore forgets all later handles, as their ids may come to stand for other walls.
func (m *Image) Restore() {
	m.of.known.Values = maps.Clone(m.known)
	for handle, was := range m.values {
		*of(handle) = was
	}
}

// Pack returns a wall's values without its shape.
func (h *Handles) Pack(w *Handle) sim.Wall {
	values, _ := h.values(w)
	values.Shape = nil
	return values
}

// Unpack returns a handle that is only to be copied. A wall that has not been made in this world gets an id that no
// wall will have.
func (h *Handles) Unpack(last sim.Wall) *lua.LUserData {
	if _, alive := h.sim.Wall(last.ID); alive {
		last = sim.Wall{ID: last.ID}
	} else if last.ID >= h.sim.Internals().NextWallID() {
		last.ID |= 1 << 62
	}
	return h.class.New(Handle{last})
}
