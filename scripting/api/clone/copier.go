// Package clone copies values from one Lua state into another: tables with their aliases and cycles, vectors, hits, links,
// walls and bodies. It only reads the source, which can go on running. It is not safe for concurrent use.
package clone

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/link"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
	"rubble/scripting/api/wall"
	"rubble/scripting/sandbox"
)

// Target is the Lua state that receives the copies, with its classes.
type Target struct {
	State   *lua.LState
	Vectors *vec3.Class
	Hits    bind.Class[world.Hit]
	Bodies  *body.Handles
	Links   *link.Handles
	Walls   *wall.Handles
}

// Copier copies values into a Target. A value that is copied twice gets one copy.
type Copier struct {
	// Exact keeps the places of deleted keys, so that pairs goes on in the order that it would have had in the source.
	Exact bool

	to       Target
	copies   map[lua.LValue]lua.LValue
	unfilled []unfilled // a queue in place of recursion, because a chain of tables can have any length
	warnings []string

	sourceClasses Classes
	classes       []*class // those in use
	classOf       map[*lua.LTable]*class
}

// unfilled is a table or a removed body whose copy has no contents yet.
type unfilled struct {
	from, to lua.LValue
	path     *path
}

// New returns a copier. Known maps values of the source that are not to be copied to the target's own.
func New(to Target, known map[lua.LValue]lua.LValue) *Copier {
	return &Copier{to: to, copies: known, classOf: map[*lua.LTable]*class{}}
}

// Copy returns a deep copy of the value, without its functions and coroutines. Warnings call the value by the name.
func (c *Copier) Copy(value lua.LValue, name string) lua.LValue {
	defer c.fill()
	return c.copy(value, &path{root: name})
}

// CopyData gives the target's bodies copies of the data that they have in the source.
func (c *Copier) CopyData(from *body.Handles) {
	for _, id := range slices.Sorted(maps.Keys(from.Data)) {
		c.to.Bodies.SetData(id, c.copy(from.Data[id], &path{body: id}))
	}
	c.fill()
}

// copy returns the value's counterpart, whose contents fill adds later, or Lua's nil if it cannot be copied.
func (c *Copier) copy(value lua.LValue, at *path) lua.LValue {
	if isScalar(value) || value == lua.LNil {
		return value
	}
	if known, ok := c.copies[value]; ok {
		return known
	}
	var copied lua.LValue
	switch value := value.(type) {
	case *lua.LTable:
		copied = c.newTableFor(value)
		c.unfilled = append(c.unfilled, unfilled{value, copied, at})
	case *lua.LUserData:
		copied = c.copyUserData(value)
	}
	if copied == nil {
		c.warnings = append(c.warnings, fmt.Sprintf("%s is %s, which cannot outlive a reload; it was dropped", at, nounOf(value)))
		return lua.LNil
	}
	c.copies[value] = copied
	return copied
}

func (c *Copier) newTableFor(t *lua.LTable) *lua.LTable {
	items, names := 0, 0
	for key := range sandbox.Pairs(t) {
		if key.Type() == lua.LTString {
			names++
		} else if key == lua.LNumber(items+1) {
			items++
		}
	}
	return c.to.State.CreateTable(items, names)
}

func (c *Copier) copyUserData(value *lua.LUserData) lua.LValue {
	switch inner := value.Value.(type) {
	case *world.Vec3:
		return c.to.Vectors.New(*inner)
	case *world.Hit:
		return c.to.Hits.New(*inner)
	case *wall.Handle:
		return c.to.Walls.Copy(inner)
	case *link.Handle:
		return c.to.Links.Copy(inner, func(end lua.LValue) lua.LValue { return c.copy(end, nil) })
	case *body.Handle:
		handle := c.to.Bodies.Import(inner)
		if inner.Data != nil {
			c.unfilled = append(c.unfilled, unfilled{value, handle, &path{body: inner.ID}})
		}
		return handle
	}
	return nil
}

func (c *Copier) fill() {
	for len(c.unfilled) > 0 {
		job := c.unfilled[0]
		c.unfilled = c.unfilled[1:]
		switch from := job.from.(type) {
		case *lua.LTable:
			c.fillTable(from, job.to.(*lua.LTable), job.path)
		case *lua.LUserData:
			body.Of(job.to).Data = c.copy(body.Of(from).Data, job.path)
		}
	}
}

func (c *Copier) fillTable(from, to *lua.LTable, at *path) {
	for key, value := range sandbox.PairsAndDeleted(from) {
		if value == lua.LNil {
			if c.Exact && c.to.mayReturn(key) {
				sandbox.RawSetOrList(to, c.copy(key, at), lua.LNil)
			}
			continue
		}
		if !isScalar(key) || !isScalar(value) {
			here := &path{parent: at, key: key}
			if key == lua.LString("__index") && value != from {
				value = c.copyLink(value, to, here)
			} else {
				key, value = c.copy(key, here), c.copy(value, here)
			}
		}
		if key != lua.LNil && value != lua.LNil {
			sandbox.RawSet(to, key, value)
		}
	}
	if meta, ok := from.Metatable.(*lua.LTable); ok {
		to.Metatable = c.copyLink(meta, to, &path{parent: at})
	}
}

// copyLink is copy for a metatable or an __index, which may be a class.
func (c *Copier) copyLink(value lua.LValue, user *lua.LTable, at *path) lua.LValue {
	if placeholder := c.placeholder(value, user, at); placeholder != nil {
		return placeholder
	}
	return c.copy(value, at)
}

func isScalar(value lua.LValue) bool {
	kind := value.Type()
	return kind == lua.LTNumber || kind == lua.LTString || kind == lua.LTBool
}

// nounOf says what a value is that cannot be copied.
func nounOf(value lua.LValue) string {
	if value.Type() == lua.LTThread {
		return "a coroutine"
	}
	return schema.Describe(value)
}
