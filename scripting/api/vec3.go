package api

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

var vec3Entries = []Entry{
	{
		Name: "vec3", Help: "Makes a vector from three numbers or from another vector; with no argument, the zero vector.", run: makeVec3,
		Args: componentKeys, Results: []Key{{Type: Vector}},
	},
	{
		Name: "vec3", Kind: Class, Help: "An immutable vector, with + - * /, unary minus and ==. Two vectors multiply and divide by component.",
		Fields: componentKeys,
		Methods: []Entry{
			{Name: "length", Help: "The Euclidean length.", Results: []Key{{Type: Number}},
				run: func(c call) int { return c.result(lua.LNumber(norm(c.selfVec3()))) }},
			{Name: "dot", Help: "The dot product.", Args: otherVector, Results: []Key{{Type: Number}},
				run: func(c call) int { return c.result(lua.LNumber(dot(c.selfVec3(), c.methodArg().Vector))) }},
			{Name: "cross", Help: "The cross product.", Args: otherVector, Results: []Key{{Type: Vector}},
				run: func(c call) int { return c.result(c.newVec3(cross(c.selfVec3(), c.methodArg().Vector))) }},
			{Name: "normalize", Help: "The vector at length 1; the zero vector stays zero.", Results: []Key{{Type: Vector}},
				run: func(c call) int { return c.result(c.newVec3(normalize(c.selfVec3()))) }},
			{Name: "unpack", Help: "The three components.", Results: componentKeys, run: unpackVec3},
		},
	},
}

var componentKeys = []Key{component("x", "To the right."), component("y", "Up."), component("z", "Towards the viewer.")}

var otherVector = []Key{{Name: "v", Type: Vector, Min: -math.MaxFloat64, Max: math.MaxFloat64, Required: true}}

func component(name, help string) Key {
	return Key{Name: name, Type: Number, Min: -math.MaxFloat64, Max: math.MaxFloat64, Required: true, ReadOnly: true, Help: help}
}

func (s *Script) newVec3(v world.Vec3) *lua.LUserData {
	// One allocation holds both.
	both := &struct {
		lua.LUserData
		v world.Vec3
	}{v: v}
	both.Value, both.Metatable = &both.v, s.vec3Meta
	return &both.LUserData
}

func formatVec3(v world.Vec3) string {
	return fmt.Sprintf("vec3(%s, %s, %s)", formatNumber(v.X), formatNumber(v.Y), formatNumber(v.Z))
}

func makeVec3(c call) int {
	if v, ok := toVector(c.L.Get(1)); c.L.GetTop() == 0 || ok && c.L.GetTop() == 1 {
		return c.result(c.newVec3(v))
	}
	return c.result(c.newVec3(world.Vec3{X: c.arg(0).Number, Y: c.arg(1).Number, Z: c.arg(2).Number}))
}

func unpackVec3(c call) int {
	v := c.selfVec3()
	return c.result(lua.LNumber(v.X)) + c.result(lua.LNumber(v.Y)) + c.result(lua.LNumber(v.Z))
}

func (c call) selfVec3() world.Vec3 {
	v, ok := toVector(c.L.Get(1))
	if !ok {
		c.fail("call it with a colon, as in v:%s()", c.entry.Name)
	}
	return v
}

func (s *Script) newVec3Meta() *lua.LTable {
	class := classOf("vec3")
	method := s.methodsOf(class)
	return s.newMeta(class, map[string]func(call) int{
		"__index": func(c call) int {
			switch c.fieldName() {
			case "x":
				return c.result(lua.LNumber(c.selfVec3().X))
			case "y":
				return c.result(lua.LNumber(c.selfVec3().Y))
			case "z":
				return c.result(lua.LNumber(c.selfVec3().Z))
			}
			return method(c)
		},
		"__newindex": func(c call) int {
			c.raise("a vec3 cannot be changed; make a new one, as in b.pos = vec3(1, b.pos.y, b.pos.z)")
			return 0
		},
		"__add": arithmetic("+", false, world.Vec3.Add),
		"__sub": arithmetic("-", false, world.Vec3.Sub),
		"__mul": arithmetic("*", true, func(a, b world.Vec3) world.Vec3 { return world.Vec3{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }),
		"__div": arithmetic("/", true, func(a, b world.Vec3) world.Vec3 { return world.Vec3{X: a.X / b.X, Y: a.Y / b.Y, Z: a.Z / b.Z} }),
		"__unm": func(c call) int { return c.result(c.newVec3(world.Vec3{}.Sub(c.selfVec3()))) },
		"__eq": func(c call) int {
			other, ok := toVector(c.L.Get(2))
			return c.result(lua.LBool(ok && other == c.selfVec3()))
		},
		"__tostring": func(c call) int { return c.result(lua.LString(formatVec3(c.selfVec3()))) },
	})
}

// arithmetic returns an operator on two vectors. If it scales, a number may stand for either.
func arithmetic(sign string, scales bool, apply func(a, b world.Vec3) world.Vec3) func(call) int {
	operand := func(c call, i int) world.Vec3 {
		if n, isNumber := c.L.Get(i).(lua.LNumber); isNumber && scales {
			return world.Vec3{X: float64(n), Y: float64(n), Z: float64(n)}
		}
		v, ok := toVector(c.L.Get(i))
		if !ok {
			wanted := "a vector"
			if scales {
				wanted = "a number or a vector"
			}
			c.raise("cannot compute %s %s %s; each side must be %s", describe(c.L.Get(1)), sign, describe(c.L.Get(2)), wanted)
		}
		return v
	}
	return func(c call) int { return c.result(c.newVec3(apply(operand(c, 1), operand(c, 2)))) }
}
