package api

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

var searchEntries = []Entry{
	{
		Name: "bodies", run: iterateBodies,
		Help:    "Iterates over the bodies in order of creation. The loop may spawn and remove; it does not visit what it spawned. At the top level it visits the spawns above it.",
		Args:    []Key{{Name: "tag", Type: String, Help: "Only those with this tag."}},
		Results: []Key{{Name: "iterator", Type: Function, Class: "body"}},
	},
	{
		Name: "bodies_near", Place: InHooks, run: bodiesNear, Help: "Lists the bodies whose centres lie within r of pos, in order of creation.",
		Args:    []Key{{Name: "pos", Type: Vector, Required: true}, {Name: "r", Type: Number, Max: world.Largest, Required: true}},
		Results: []Key{{Name: "bodies", Type: Table, Annotation: "body[]", Class: "body"}},
	},
	{
		Name: "raycast", Place: InHooks, run: raycast, Help: "Finds the first body that a ray meets, or nil.",
		Args:    []Key{{Name: "from", Type: Vector, Required: true}, {Name: "dir", Type: Vector, Required: true}},
		Results: []Key{{Name: "body", Type: Body, Annotation: "body?"}, {Name: "distance", Type: Number}},
	},
}

// iterateDeclared visits what the top level has spawned so far, which is the same at the start and on a reload.
func iterateDeclared(c call) int {
	s, tag, rest := c.Script, c.arg(0), c.bodies.order
	if len(s.bodies.fieldTags) > 0 && (!tag.IsSet() || s.bodies.fieldTags[tag.Text]) {
		c.fail("a field gets its bodies only when the top level has ended; move this loop into init()")
	}
	return c.result(c.L.NewFunction(func(L *lua.LState) int {
		for len(rest) > 0 {
			id := rest[0]
			if rest = rest[1:]; !tag.IsSet() || s.bodies.declared[id].values.Tag == tag.Text {
				L.Push(s.bodies.spawned[id])
				return 1
			}
		}
		L.Push(lua.LNil)
		return 1
	}))
}

func iterateBodies(c call) int {
	if c.L.GetTop() == 2 { // as a for loop calls its iterator
		c.fail(`it must be called, as in "for b in bodies() do"`)
	}
	if c.top != nil {
		return iterateDeclared(c)
	}
	s, tag, end := c.Script, c.arg(0), c.sim.NextID()
	var id world.ID
	return c.result(c.L.NewFunction(func(L *lua.LState) int {
		for {
			s.box.Poll(L)
			next, ok := s.sim.After(id)
			if !ok || next >= end {
				L.Push(lua.LNil)
				return 1
			}
			if id = next; !tag.IsSet() || s.hasTag(id, tag.Text) {
				L.Push(s.handle(id))
				return 1
			}
		}
	}))
}

func (s *Script) hasTag(id world.ID, tag string) bool {
	values, _ := s.sim.Body(id)
	return values.Tag == tag
}

func bodiesNear(c call) int {
	ids := c.sim.Near(c.arg(0).Vector, c.arg(1).Number)
	list := c.L.CreateTable(len(ids), 0)
	for _, id := range ids {
		list.Append(c.handle(id))
	}
	return c.result(list)
}

func raycast(c call) int {
	from, dir := c.arg(0).Vector, c.arg(1).Vector.Normalize()
	if dir == (world.Vec3{}) {
		c.fail("dir is the zero vector; it must point somewhere")
	}
	id, distance, ok := c.sim.Raycast(from, dir)
	if !ok {
		return c.result(lua.LNil)
	}
	return c.result(c.handle(id)) + c.result(lua.LNumber(distance))
}
