package body

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
)

// HitEntries declares the class hit.
var HitEntries = []schema.Entry{{
	Name: "hit", Kind: schema.Class, Help: "One bounce or merge. It never changes, and may be kept.",
	Fields: []schema.Key{
		{Name: "time", Type: schema.Number, ReadOnly: true, Help: "Since the start."},
		{Name: "point", Type: schema.Vector, ReadOnly: true, Help: "Where they touched."},
		{Name: "normal", Type: schema.Vector, ReadOnly: true, Help: "From a to b, or from the body into the wall."},
		{Name: "speed", Type: schema.Number, ReadOnly: true, Help: "Closing speed along the normal."},
		{Name: "impulse", Type: schema.Number, ReadOnly: true, Help: "Impulse along the normal."},
		{Name: "wall", Type: schema.Any, Annotation: "wall?", ReadOnly: true, Help: "The wall that was hit; nil for the box, between bodies, and in a script's thread."},
	},
}}

// OpenHits binds the class hit into a Lua state. wallOf gives the value of a wall, and is nil in a state that has none.
func OpenHits(b *bind.Binder, vectors *vec3.Class, wallOf func(world.WallID) lua.LValue) bind.Class[world.Hit] {
	field := func(_ *lua.LState, hit *world.Hit, name string) lua.LValue {
		switch name {
		case "time":
			return lua.LNumber(hit.Time)
		case "point":
			return vectors.New(hit.Point)
		case "normal":
			return vectors.New(hit.Normal)
		case "speed":
			return lua.LNumber(hit.Speed)
		case "wall":
			if hit.Wall == 0 || wallOf == nil {
				return lua.LNil
			}
			return wallOf(hit.Wall)
		case "impulse":
			return lua.LNumber(hit.Impulse)
		}
		return nil
	}
	return bind.NewClass(b, &HitEntries[0], field, map[string]bind.Func{
		"__newindex": func(c bind.Call) { c.Raise("a hit cannot be changed") },
		"__tostring": func(c bind.Call) { c.Return(lua.LString(FormatHit(c.L.Get(1).(*lua.LUserData).Value.(*world.Hit)))) },
	})
}

// FormatHit writes a hit as tostring does.
func FormatHit(hit *world.Hit) string {
	return fmt.Sprintf("hit at time %s, speed %s", schema.FormatNumber(hit.Time), schema.FormatNumber(hit.Speed))
}
