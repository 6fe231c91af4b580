package link

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// Image is those handles that the script could reach at one moment.
type Image struct {
	of      *Handles
	handles map[*lua.LUserData]world.Link
}

// TakeImage returns one that has no handles yet.
func (h *Handles) TakeImage() *Image { return &Image{h, map[*lua.LUserData]world.Link{}} }

// Add notes a handle.
func (m *Image) Add(handle *lua.LUserData) { m.handles[handle] = Of(handle).Last }

// Restore forgets all other handles, as their ids may come to stand for other links.
func (m *Image) Restore() {
	clear(m.of.known.Values)
	for handle, last := range m.handles {
		Of(handle).Last, m.of.known.Values[last.ID] = last, handle
	}
}

// Unpack returns a handle that is only to be copied, and has no ends yet. A link that has not been made in this world
// gets an id that no link will have.
func (h *Handles) Unpack(last world.Link) *lua.LUserData {
	if last.ID >= h.sim.Internals().NextLinkID() {
		last.ID |= 1 << 62
	}
	return h.class.New(Handle{Last: last})
}
