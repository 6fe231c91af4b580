package body

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/near"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

var searchEntries = []schema.Entry{
	{
		Name:    "bodies",
		Help:    "Iterates over the bodies in order of creation. The loop may spawn and remove; it does not visit what it spawned. At the top level it visits the spawns above it.",
		Args:    []schema.Key{{Name: "tag", Type: schema.String, Help: "Only those with this tag."}},
		Results: []schema.Key{{Name: "iterator", Type: schema.Function, Class: "body"}},
	},
	{
		Name: "bodies_near", Place: schema.InHooks, Help: "Lists the bodies whose centres lie within r of pos, in order of creation.",
		Args:    []schema.Key{{Name: "pos", Type: schema.Vector, Required: true}, {Name: "r", Type: schema.Number, Max: world.Largest, Required: true}},
		Results: []schema.Key{{Name: "bodies", Type: schema.Table, Annotation: "body[]", Class: "body"}},
	},
	{
		Name: "raycast", Place: schema.InHooks, Help: "Finds the first body that a ray meets, or nil.",
		Args: []schema.Key{{Name: "from", Type: schema.Vector, Required: true}, {Name: "dir", Type: schema.Vector, Required: true}, {
			Name: "options", Type: schema.Table, Keys: []schema.Key{schema.Flag("walls", "It may find a wall too.")},
		}},
		Results: []schema.Key{{Name: "body", Type: schema.Body, Annotation: "body|wall?"}, {Name: "distance", Type: schema.Number}},
	},
}

// All implements the function bodies.
func (h *Handles) All(c bind.Call) {
	c.RefuseAsIterator()
	if c.TopLevel {
		c.Return(sandbox.NewIterator(c.L, h.declaredIterator(c, c.Arg(0))))
		return
	}
	after, end := h.sim.After, h.sim.NextID()
	if tag := c.Arg(0); tag.IsSet() {
		after = func(id world.ID) (world.ID, bool) { return h.sim.Internals().AfterTagged(id, tag.Text) }
	}
	at := new(Handle)
	c.Return(sandbox.NewIterator(c.L, func(L *lua.LState) int {
		next, ok := after(at.ID)
		if !ok || next >= end {
			L.Push(lua.LNil)
			return 1
		}
		handle := at.next
		if handle == nil || Of(handle).ID != next {
			handle = h.Get(next)
			if !at.Removed() { // or a kept handle would keep all later ones
				at.next = handle
			}
		}
		at = Of(handle)
		L.Push(handle)
		return 1
	}))
}

// declaredIterator visits what the top level has spawned so far, which is the same at the start and on a reload.
func (h *Handles) declaredIterator(c bind.Call, tag schema.Value) lua.LGFunction {
	rest, hasField := h.top.order, len(h.top.fieldTags) > 0
	if tag.IsSet() {
		rest, hasField = h.top.tagged[tag.Text], h.top.fieldTags[tag.Text]
	}
	if hasField {
		c.Fail("a field gets its bodies only when the top level has ended; move this loop into init()")
	}
	return func(L *lua.LState) int {
		if len(rest) == 0 {
			L.Push(lua.LNil)
			return 1
		}
		L.Push(h.spawned[rest[0]])
		rest = rest[1:]
		return 1
	}
}

// Near implements the function bodies_near.
func (h *Handles) Near(c bind.Call) { c.Return(h.List(h.sim.Near(c.Arg(0).Vector, c.Arg(1).Number))) }

// neighbors implements the method near. It lists them at once, and passes over those that the loop removes.
func (h *Handles) neighbors(c bind.Call) {
	b, distance, space := self(c), c.MethodArg().Number, h.sim.Space()
	center, _ := h.motion(b)
	periods := near.PeriodsOf(new(geom.NewBox(space)))
	type neighbor struct {
		id     world.ID
		offset world.Vec3
	}
	// The simulation rounds otherwise than native functions do, so it is asked for a little more.
	ids := h.sim.Near(center, float64(distance*(1+1e-9))+float64(1e-12*space.Size.Length()))
	found := make([]neighbor, 0, len(ids))
	for _, id := range ids {
		pos, _, _ := h.sim.Internals().Motion(id)
		if offset := periods.Offset(center, pos); id != b.ID && near.Square(offset) <= distance*distance {
			found = append(found, neighbor{id, offset})
		}
	}
	c.Return(sandbox.NewIterator(c.L, func(L *lua.LState) int {
		for len(found) > 0 {
			next := found[0]
			found = found[1:]
			if other := h.Living(next.id); other != nil {
				L.Push(other)
				L.Push(h.vectors.New(next.offset))
				return 2
			}
		}
		L.Push(lua.LNil)
		return 1
	}))
}

// List returns a Lua list of living bodies.
func (h *Handles) List(ids []world.ID) *lua.LTable {
	list := h.state.CreateTable(len(ids), 0)
	for _, id := range ids {
		list.Append(h.Get(id))
	}
	return list
}

// Raycast implements the function raycast.
func (h *Handles) Raycast(c bind.Call) {
	from, dir := c.Arg(0).Vector, c.Arg(1).Vector.Normalize()
	if dir == (world.Vec3{}) {
		c.Fail("dir is the zero vector; it must point somewhere")
	}
	if id, distance, ok := h.sim.Raycast(from, dir); ok {
		c.Return(h.Get(id))
		c.Return(lua.LNumber(distance))
	} else {
		c.Return(lua.LNil)
	}
}
