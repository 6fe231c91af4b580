// Package vec3 is the Lua class vec3, an immutable vector.
package vec3

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// Entries declares the function vec3 and its class.
var Entries = []schema.Entry{
	{
		Name: "vec3", Help: "Makes a vector from three numbers, in a flat world also from two, or from another vector; with no argument, the zero vector.",
		Args: componentKeys, Results: []schema.Key{{Type: schema.Vector}},
	},
	{
		Name: "vec3", Kind: schema.Class, Help: "An immutable vector, with + - * /, unary minus and ==. Two vectors multiply and divide by component.",
		Fields: componentKeys,
		Methods: []schema.Entry{
			{Name: "length", Help: "The Euclidean length.", Results: []schema.Key{{Type: schema.Number}}},
			{Name: "dot", Help: "The dot product.", Args: otherVector, Results: []schema.Key{{Type: schema.Number}}},
			{Name: "cross", Help: "The cross product.", Args: otherVector, Results: []schema.Key{{Type: schema.Vector}}},
			{Name: "normalize", Help: "The vector at length 1; the zero vector stays zero.", Results: []schema.Key{{Type: schema.Vector}}},
			{Name: "unpack", Help: "The three components.", Results: componentKeys},
		},
	},
}

var componentKeys = []schema.Key{component("x", "To the right."), component("y", "Up."), component("z", "Towards the viewer.")}

var otherVector = []schema.Key{{Name: "v", Type: schema.Vector, Min: -math.MaxFloat64, Max: math.MaxFloat64, Required: true}}

func component(name, help string) schema.Key {
	return schema.Key{Name: name, Type: schema.Number, Min: -math.MaxFloat64, Max: math.MaxFloat64, Required: true, ReadOnly: true, Help: help}
}

// Class makes the vectors of one Lua state.
type Class struct {
	bind.Class[world.Vec3]
	// Copies reports whether an assignment to that field keeps only a vector's numbers, and runs no Lua. It may be nil.
	Copies func(owner, key lua.LValue) bool

	sandbox *sandbox.State
	scratch *lua.LUserData // see Result
}

// Open binds the class into a Lua state.
func Open(b *bind.Binder) *Class {
	class := &Class{sandbox: b.Sandbox}
	class.Class = bind.NewClass(b, &Entries[1], field, map[string]bind.Func{
		"length":    func(c bind.Call) { c.Return(lua.LNumber(self(c).Length())) },
		"dot":       func(c bind.Call) { c.Return(lua.LNumber(self(c).Dot(c.MethodArg().Vector))) },
		"cross":     func(c bind.Call) { c.Return(class.Result(c.L, self(c).Cross(c.MethodArg().Vector))) },
		"normalize": func(c bind.Call) { c.Return(class.Result(c.L, self(c).Normalize())) },
		"unpack": func(c bind.Call) {
			v := self(c)
			c.Return(lua.LNumber(v.X))
			c.Return(lua.LNumber(v.Y))
			c.Return(lua.LNumber(v.Z))
		},
		"__add": class.operator("+", false, world.Vec3.Add),
		"__sub": class.operator("-", false, world.Vec3.Sub),
		"__mul": class.operator("*", true, func(a, b world.Vec3) world.Vec3 { return world.Vec3{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }),
		"__div": class.operator("/", true, func(a, b world.Vec3) world.Vec3 { return world.Vec3{X: a.X / b.X, Y: a.Y / b.Y, Z: a.Z / b.Z} }),
		"__unm": func(c bind.Call) { c.Return(class.Result(c.L, world.Vec3{}.Sub(self(c)))) },
		"__eq": func(c bind.Call) {
			other, ok := schema.ToVector(c.L.Get(2))
			c.Return(lua.LBool(ok && other == self(c)))
		},
		"__tostring": func(c bind.Call) { c.Return(lua.LString(schema.FormatVector(self(c)))) },
		"__newindex": func(c bind.Call) {
			c.Raise("a vec3 cannot be changed; make a new one, as in b.pos = vec3(1, b.pos.y, b.pos.z)")
		},
	})
	class.scratch = class.New(world.Vec3{})
	return class
}

// Result is New for the only result of the running Go function, which must keep no reference to it. Most vectors in a
// formula are read by the next operation and never again. Those all share one value, which no script can get hold of,
// so they make no garbage.
func (class *Class) Result(L *lua.LState, v world.Vec3) *lua.LUserData {
	if first, key, ok := class.sandbox.OnlyUse(L); !ok || !class.onlyReads(first, key) {
		return class.New(v)
	}
	*class.scratch.Value.(*world.Vec3) = v
	return class.scratch
}

// onlyReads reports whether a use, as OnlyUse describes it, leads to a metamethod that is known not to keep a vector.
func (class *Class) onlyReads(first, key lua.LValue) bool {
	if key != nil {
		return class.Copies != nil && class.Copies(first, key)
	}
	switch first := first.(type) {
	case nil, lua.LNumber:
		return true
	case *lua.LUserData:
		_, isVector := first.Value.(*world.Vec3)
		return isVector
	}
	return false
}

// Make implements the function vec3.
func (class *Class) Make(c bind.Call) {
	v, isVector := c.ToVector(c.L.Get(1))
	if args := c.L.GetTop(); args == 2 && c.IsFlat() {
		v = world.Vec3{X: c.Arg(0).Number, Y: c.Arg(1).Number}
	} else if args > 1 || args == 1 && !isVector {
		v = world.Vec3{X: c.Arg(0).Number, Y: c.Arg(1).Number, Z: c.Arg(2).Number}
	}
	c.Return(class.Result(c.L, v))
}

func field(_ *lua.LState, v *world.Vec3, name string) lua.LValue {
	switch name {
	case "x":
		return lua.LNumber(v.X)
	case "y":
		return lua.LNumber(v.Y)
	case "z":
		return lua.LNumber(v.Z)
	}
	return nil
}

func self(c bind.Call) world.Vec3 {
	v, ok := schema.ToVector(c.L.Get(1))
	if !ok {
		c.Fail("call it with a colon, as in v:%s()", c.Entry.Name)
	}
	return v
}

// operator returns a metamethod on two vectors. If scales is set, a number may stand for either.
func (class *Class) operator(sign string, scales bool, apply func(a, b world.Vec3) world.Vec3) bind.Func {
	operand := func(c bind.Call, i int) world.Vec3 {
		if n, isNumber := c.L.Get(i).(lua.LNumber); isNumber && scales {
			return world.Vec3{X: float64(n), Y: float64(n), Z: float64(n)}
		}
		v, ok := c.ToVector(c.L.Get(i))
		if !ok {
			wanted := "a vector"
			if scales {
				wanted = "a number or a vector"
			}
			c.Raise("cannot compute %s %s %s; each side must be %s", schema.Describe(c.L.Get(1)), sign, schema.Describe(c.L.Get(2)), wanted)
		}
		return v
	}
	return func(c bind.Call) { c.Return(class.Result(c.L, apply(operand(c, 1), operand(c, 2)))) }
}
