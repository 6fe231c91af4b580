package body

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/native"
)

// Entries declares the class body and the functions that find bodies.
var Entries = append([]schema.Entry{classEntry, attributeEntry, attributesEntry}, searchEntries...)

var classEntry = schema.Entry{
	Name: "body", Kind: schema.Class, Help: "A solid sphere. One body is always the same value, so it can be a table key. A removed body can still be read.",
	Fields: slices.Concat(spawnKeys, []schema.Key{
		{Name: "id", Type: schema.Integer, ReadOnly: true, Help: "Counts up in order of creation. Only a rewind gives one out again."},
		{Name: "alive", Type: schema.Boolean, ReadOnly: true, Help: "False once it is removed."},
		{Name: "unwrapped", Type: schema.Vector, ReadOnly: true, Help: "Its position as if a wrapping box had never folded it back."},
	}),
	Methods: []schema.Entry{
		{Name: "push", Help: "Gives it an impulse.", Args: []schema.Key{{Name: "impulse", Type: schema.Vector, Required: true}}},
		{Name: "remove", Help: "Takes it out of the world. Harmless twice."},
		{
			Name: "near", Place: schema.InHooks,
			Help:    "Iterates over the others whose centres lie within r, in order of creation: for other, offset in body:near(r). The offset leads to the other, across a wrapping face too.",
			Args:    []schema.Key{{Name: "r", Type: schema.Number, Max: world.Largest, Required: true}},
			Results: []schema.Key{{Name: "iterator", Type: schema.Function, Annotation: "fun(): body, vec3"}},
		},
	},
}

func self(c bind.Call) *Handle { return bind.Self[*Handle](c, "b") }

// field returns Go's nil if there is no such field.
func (h *Handles) field(L *lua.LState, b *Handle, name string) lua.LValue {
	switch name {
	case "pos":
		pos, _ := h.motion(b)
		return h.vectors.Result(L, pos)
	case "vel":
		_, vel := h.motion(b)
		return h.vectors.Result(L, vel)
	case "spin":
		return h.vectors.Result(L, h.Values(b).Spin)
	case "radius":
		return lua.LNumber(h.Values(b).Radius)
	case "mass":
		return lua.LNumber(h.Values(b).Mass)
	case "fixed":
		return lua.LBool(h.Values(b).Fixed)
	case "attracts":
		return lua.LBool(h.Values(b).Attracts)
	case "color":
		return ColorToLua(h.state, h.Values(b).Color)
	case "tag":
		return schema.StringOrNil(h.Values(b).Tag)
	case "material":
		return schema.StringOrNil(h.Values(b).Material)
	case "label":
		return schema.StringOrNil(h.Values(b).Label)
	case "glow":
		return lua.LBool(h.Values(b).Glow)
	case "data":
		return h.dataOf(b)
	case "id":
		return lua.LNumber(b.ID)
	case "alive":
		return lua.LBool(!b.Removed())
	case "unwrapped":
		if declared, ok := h.top.bodies[b.ID]; ok {
			return h.vectors.New(declared.values.Pos)
		}
		if pos, alive := h.sim.Unwrapped(b.ID); alive {
			return h.vectors.New(pos)
		}
		return h.vectors.New(b.unwrapped)
	}
	if index := h.AttributeIndex(name); index >= 0 {
		return h.attribute(b, index)
	}
	return nil
}

// copiesVector implements vec3.Class.Copies.
func copiesVector(owner, key lua.LValue) bool {
	userdata, isUserData := owner.(*lua.LUserData)
	if !isUserData {
		return false
	}
	_, isBody := userdata.Value.(*Handle)
	name, _ := key.(lua.LString)
	return isBody && (name == "vel" || name == "pos" || name == "spin")
}

// steer is assign for the commonest case, where nothing can wait or be refused. It reports whether that applies.
func (h *Handles) steer(c bind.Call) bool {
	given, isUserData := c.L.Get(3).(*lua.LUserData)
	if !isUserData || c.FieldName() != "vel" || c.TopLevel || c.ReadOnly != "" || h.sim.Threads().Mode == world.Async {
		return false
	}
	vel, isVector := given.Value.(*world.Vec3)
	return isVector && h.sim.Internals().SetVelocity(self(c).ID, *vel) == nil
}

func (h *Handles) assign(c bind.Call) {
	if h.steer(c) {
		return
	}
	b, given := h.selfToChange(c), c.L.Get(3)
	key := schema.FindKey(c.Entry.Fields, c.FieldName())
	switch {
	case key == nil:
		known := schema.KeyNames(slices.Concat(spawnKeys, h.attributes.keys))
		message := schema.UnknownName("a body", "field", c.L.Get(2), known)
		if schema.DidYouMean(c.FieldName(), known) == "" {
			message += "; keep values of your own in its data, or declare a number with attribute()"
		}
		c.Raise("%s", message)
	case key.ReadOnly:
		c.Fail("%s can only be read", key.Name)
	}
	value, err := h.convert(key, given)
	if err != nil {
		c.Fail("%s %v", key.Name, err)
	}
	h.change(c, b.ID, Change{key.Name, value})
}

func setField(b *world.Body, name string, value *schema.Value) {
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
	case "label":
		b.Label = value.Text
	case "glow":
		b.Glow = value.Bool
	}
}

func (h *Handles) selfInHook(c bind.Call) *Handle {
	b := self(c)
	if c.TopLevel {
		c.Raise("a body cannot be changed at the top level; give the value to spawn, or change it in init()")
	}
	if b.ID != h.visit.body || c.ReadOnly != "each" {
		c.MayChange()
	}
	return b
}

func (h *Handles) selfToChange(c bind.Call) *Handle {
	b := h.selfInHook(c)
	if b.Removed() {
		c.Raise("body %d was removed, so it cannot be changed; test its alive field first", b.ID)
	}
	return b
}

func (h *Handles) push(c bind.Call) {
	b, impulse := h.selfToChange(c), c.MethodArg().Vector
	if b.ID != h.visit.body {
		c.Await(func() error { return h.sim.Push(b.ID, impulse) })
		return
	}
	values := h.Values(b)
	values.Push(impulse)
	c.Must(values.Validate())
	h.change(c, b.ID, Change{"vel", schema.VectorValue(values.Vel)})
}

func (h *Handles) remove(c bind.Call) { h.change(c, h.selfInHook(c).ID, Change{Field: native.Removal}) }

// ColorToLua returns {r, g, b}, or nil where the renderer chooses.
func ColorToLua(L *lua.LState, color world.Color) lua.LValue {
	if color.A == 0 {
		return lua.LNil
	}
	t := L.CreateTable(3, 0)
	for _, level := range [...]uint8{color.R, color.G, color.B} {
		t.Append(lua.LNumber(level) / 255)
	}
	return t
}
