// Package link binds links into a Lua state: link, links and the class of their handles. It is not safe for concurrent use.
package link

import (
	"fmt"
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
)

// Handle is the Value of a link's userdata. It keeps all that can be read once the link has ended.
type Handle struct {
	Last world.Link // as it was last made, changed or broken
	A, B lua.LValue // its bodies; B is Lua's nil for a fixed point
}

// Noun implements schema.Named.
func (*Handle) Noun() string { return "a link" }

// Held implements sandbox.Holder.
func (l *Handle) Held() ([2]lua.LValue, int64) {
	return [2]lua.LValue{l.A, l.B}, int64(reflect.TypeFor[Handle]().Size()) + int64(len(l.Last.Tag))
}

func (l *Handle) String() string { return fmt.Sprintf("%s %d", l.Last.Kind, l.Last.ID) }

// Of returns the Handle of a Lua value that is known to be a link.
func Of(value lua.LValue) *Handle { return value.(*lua.LUserData).Value.(*Handle) }

// Handles keeps one Lua value for each link, made when the script first meets that link.
type Handles struct {
	sim      *sim.Sim
	stage    Stage
	state    *lua.LState
	vectors  *vec3.Class
	bodies   *body.Handles
	class    bind.Class[Handle]
	known    bind.Known[world.LinkID]
	declared map[world.LinkID]world.Link // by a top level, while it runs
	order    []world.LinkID              // of those
}

// Open binds the class link into a Lua state.
func Open(b *bind.Binder, vectors *vec3.Class, bodies *body.Handles, simulation *sim.Sim, stage Stage) *Handles {
	h := &Handles{
		sim: simulation, stage: stage, state: b.Sandbox.L, vectors: vectors, bodies: bodies,
		known: bind.NewKnown[world.LinkID](), declared: map[world.LinkID]world.Link{},
	}
	h.class = bind.NewClass(b, &classEntry, h.field, map[string]bind.Func{
		"remove":     func(c bind.Call) { h.sim.RemoveLink(bind.SelfToChange[*Handle](c, "link").Last.ID) },
		"__newindex": h.assign,
		"__tostring": func(c bind.Call) { c.Return(lua.LString(Of(c.L.Get(1)).String())) },
	})
	return h
}

// Copy returns this state's value for another state's handle. copyOf does the same for a body or nil.
func (h *Handles) Copy(other *Handle, copyOf func(lua.LValue) lua.LValue) *lua.LUserData {
	handle := h.handle(other.Last, func() (a, b lua.LValue) { return copyOf(other.A), copyOf(other.B) })
	Of(handle).Last = other.Last
	return handle
}

// handle returns the Lua value of a link, and notes its values. If that is new, bodies gives it the ends.
func (h *Handles) handle(last world.Link, bodies func() (a, b lua.LValue)) *lua.LUserData {
	handle, ok := h.known.Values[last.ID]
	if !ok {
		handle = h.class.New(Handle{})
		h.known.Values[last.ID] = handle
		Of(handle).A, Of(handle).B = bodies()
	}
	Of(handle).Last, Of(handle).Last.Tension = last, 0
	return handle
}

// get returns the Lua value of a link whose bodies have not been marked as removed.
func (h *Handles) get(values world.Link) *lua.LUserData {
	return h.handle(values, func() (a, b lua.LValue) {
		if values.B == 0 {
			return h.bodies.Get(values.A), lua.LNil
		}
		return h.bodies.Get(values.A), h.bodies.Get(values.B)
	})
}

// AfterStep must follow each step, before the bodies that it absorbed are marked. It returns the links that broke.
func (h *Handles) AfterStep() (broken []lua.LValue) {
	for _, last := range h.sim.Broken() {
		handle := h.get(last)
		Of(handle).Last, broken = last, append(broken, handle)
	}
	h.tidy()
	return broken
}

func (h *Handles) tidy() {
	h.known.Tidy(func(id world.LinkID) bool {
		_, alive := h.sim.Link(id)
		return !alive
	})
}

// EndTopLevel makes the top level's handles show live values.
func (h *Handles) EndTopLevel() { h.declared, h.order = nil, nil }

// values returns a link's values as the script should see them at this moment.
func (h *Handles) values(l *Handle) (values world.Link, alive bool) {
	id := l.Last.ID
	values, alive = h.sim.Link(id)
	if !alive {
		values = l.Last
	}
	if declared, ok := h.declared[id]; ok {
		return declared, alive || id >= h.sim.Internals().NextLinkID()
	}
	return values, alive
}

// field returns Go's nil if there is no such field.
func (h *Handles) field(_ *lua.LState, l *Handle, name string) lua.LValue {
	values, alive := h.values(l)
	switch name {
	case "a":
		return l.A
	case "b":
		if values.B == 0 {
			return h.vectors.New(values.Point)
		}
		return l.B
	case "kind":
		return lua.LString(values.Kind)
	case "length":
		return lua.LNumber(values.Length)
	case "stiffness":
		return lua.LNumber(values.Stiffness)
	case "damping":
		return lua.LNumber(values.Damping)
	case "breaks":
		if values.Breaks == 0 {
			return lua.LNil
		}
		return lua.LNumber(values.Breaks)
	case "color":
		return body.ColorToLua(h.state, values.Color)
	case "tag":
		return schema.StringOrNil(values.Tag)
	case "tension":
		return lua.LNumber(values.Tension)
	case "alive":
		return lua.LBool(alive)
	}
	return nil
}

func (h *Handles) assign(c bind.Call) {
	l, key := bind.SelfToChange[*Handle](c, "link"), c.AssignedField()
	values, alive := h.values(l)
	if !alive {
		c.Raise("%s has ended, so it cannot be changed; test its alive field first", l)
	}
	value := c.AssignedValue(key, key.Name == "breaks" || key.Name == "color" || key.Name == "tag")
	if key.Name == "b" && (values.B != 0 || value.Type == schema.Body) {
		c.Fail("b can be changed only from one fixed point to another; remove the link, and make a new one")
	}
	setField(&values, key.Name, &value)
	c.Must(h.sim.EditLink(values.ID, func(stored *world.Link) { *stored = values }))
	h.get(values)
}

func setField(l *world.Link, name string, value *schema.Value) {
	switch name {
	case "a":
		l.A = value.Body
	case "b":
		l.B, l.Point = value.Body, value.Vector
	case "kind":
		l.Kind = world.LinkKind(value.Text)
	case "length":
		l.Length = value.Number
	case "stiffness":
		l.Stiffness = value.Number
	case "damping":
		l.Damping = value.Number
	case "breaks":
		l.Breaks = value.Number
	case "color":
		l.Color = value.Color
	case "tag":
		l.Tag = value.Text
	}
}
