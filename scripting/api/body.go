package api

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

var bodyEntries = []Entry{{
	Name: "body", Kind: Class, Help: "A solid sphere. One body is always the same value, so it can be a table key. A removed body can still be read.",
	Fields: slices.Concat(spawnKeys, []Key{
		{Name: "id", Type: Integer, ReadOnly: true, Help: "Counts up in order of creation; never reused."},
		{Name: "alive", Type: Boolean, ReadOnly: true, Help: "False once it is removed."},
		{Name: "unwrapped", Type: Vector, ReadOnly: true, Help: "Its position as if a wrapping box had never folded it back."},
	}),
	Methods: []Entry{
		{Name: "push", Help: "Gives it an impulse.", Changes: true, Args: []Key{{Name: "impulse", Type: Vector, Required: true}}, run: pushBody},
		{Name: "remove", Help: "Takes it out of the world. Harmless twice.", Changes: true, run: removeBody},
	},
}}

func (s *Script) newBodyMeta() *lua.LTable {
	class := classOf("body")
	method := s.methodsOf(class)
	return s.newMeta(class, map[string]func(call) int{
		"__index": func(c call) int {
			if value := c.readBody(c.selfBody(), c.fieldName()); value != nil {
				return c.result(value)
			}
			return method(c)
		},
		"__newindex": writeBody,
		"__tostring": func(c call) int { return c.result(lua.LString(fmt.Sprintf("body %d", c.selfBody().id))) },
	})
}

func (c call) selfBody() *body {
	if handle, ok := c.L.Get(1).(*lua.LUserData); ok {
		if b, ok := handle.Value.(*body); ok {
			return b
		}
	}
	c.fail("call it with a colon, as in b:%s()", c.entry.Name)
	return nil
}

// readBody returns Go's nil if there is no such field.
func (s *Script) readBody(b *body, name string) lua.LValue {
	switch name {
	case "pos":
		return s.newVec3(s.valuesOf(b).Pos)
	case "vel":
		return s.newVec3(s.valuesOf(b).Vel)
	case "spin":
		return s.newVec3(s.valuesOf(b).Spin)
	case "radius":
		return lua.LNumber(s.valuesOf(b).Radius)
	case "mass":
		return lua.LNumber(s.valuesOf(b).Mass)
	case "fixed":
		return lua.LBool(s.valuesOf(b).Fixed)
	case "attracts":
		return lua.LBool(s.valuesOf(b).Attracts)
	case "color":
		return s.colorToLua(s.valuesOf(b).Color)
	case "tag":
		return labelToLua(s.valuesOf(b).Tag)
	case "material":
		return labelToLua(s.valuesOf(b).Material)
	case "data":
		return s.dataOf(b)
	case "id":
		return lua.LNumber(b.id)
	case "alive":
		return lua.LBool(b.last == nil)
	case "unwrapped":
		if declared, ok := s.bodies.declared[b.id]; ok {
			return s.newVec3(declared.values.Pos)
		}
		if pos, alive := s.sim.Unwrapped(b.id); alive {
			return s.newVec3(pos)
		}
		return s.newVec3(b.unwrapped)
	}
	return nil
}

func labelToLua(label string) lua.LValue {
	if label == "" {
		return lua.LNil
	}
	return lua.LString(label)
}

func writeBody(c call) int {
	b, given := c.changeableBody(), c.L.Get(3)
	key := findKey(c.entry.Fields, c.fieldName())
	switch {
	case key == nil:
		message := unknownName("a body", "field", c.L.Get(2), keyNames(spawnKeys))
		if didYouMean(c.fieldName(), keyNames(spawnKeys)) == "" {
			message += "; keep values of your own in its data"
		}
		c.raise("%s", message)
	case key.ReadOnly:
		c.fail("%s can only be read", key.Name)
	case key.Name == "data":
		c.setData(b.id, given)
		return 0
	}
	var value Value
	if lua.LVAsBool(given) || key.Default.IsSet() { // nil and false clear a colour, tag or material
		var err error
		if value, err = key.check(given); err != nil {
			c.fail("%s %v", key.Name, err)
		}
	}
	if key.Name == "material" {
		c.must(c.run.NameMaterial(value.Text))
	}
	c.await(func() error {
		return c.sim.Edit(b.id, func(values *world.Body) { setBodyField(values, key.Name, &value) })
	})
	return 0
}

func setBodyField(b *world.Body, name string, value *Value) {
	switch name {
	case "pos":
		b.Pos = value.Vector
	case "vel":
		b.Vel = value.Vector
	case "spin":
		b.Spin = value.Vector
	case "radius":
		b.Radius = value.Number
	case "mass":
		b.Mass = value.Number
	case "fixed":
		b.Fixed = value.Bool
	case "attracts":
		b.Attracts = value.Bool
	case "color":
		b.Color = value.Color
	case "tag":
		b.Tag = value.Text
	case "material":
		b.Material = value.Text
	}
}

func (c call) bodyInHook() *body {
	b := c.selfBody()
	if c.top != nil {
		c.raise("a body cannot be changed at the top level; give the value to spawn, or change it in init()")
	}
	c.mayChange()
	return b
}

func (c call) changeableBody() *body {
	b := c.bodyInHook()
	if b.last != nil {
		c.raise("body %d was removed, so it cannot be changed; test its alive field first", b.id)
	}
	return b
}

func pushBody(c call) int {
	id, impulse := c.changeableBody().id, c.methodArg().Vector
	c.await(func() error { return c.sim.Push(id, impulse) })
	return 0
}

func removeBody(c call) int {
	c.Remove(c.bodyInHook().id)
	return 0
}
