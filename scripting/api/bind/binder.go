// Package bind makes Lua functions and classes from the declarations of package schema, and checks each call against
// its declaration. It is not safe for concurrent use.
package bind

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// Binder binds functions into one Lua state, and knows what kind of code that state is running.
type Binder struct {
	Sandbox  *sandbox.State
	TopLevel bool   // a top level is running, not a hook
	ReadOnly string // the kind of function that runs, such as "force", if it may not change the world
	// Flat reports whether the world is flat, so that a vector may have two numbers. It may be nil.
	Flat func() bool
}

// IsFlat reports whether a vector may have two numbers.
func (b *Binder) IsFlat() bool { return b.Flat != nil && b.Flat() }

// Convert is the key's Check, in this state's world.
func (b *Binder) Convert(key *schema.Key, given lua.LValue) (schema.Value, error) {
	return key.CheckFlat(given, b.IsFlat)
}

// ToVector is schema.ToVector, in this state's world.
func (b *Binder) ToVector(given lua.LValue) (world.Vec3, bool) {
	if v, ok := schema.ToVector(given); ok {
		return v, true
	}
	v, ok := schema.ToFlatVector(given)
	return v, ok && b.IsFlat()
}

// Func implements a declared function. It gives its results to Call.Return.
type Func func(Call)

// Function returns run as a Lua function, behind the checks that the entry declares.
func (b *Binder) Function(entry *schema.Entry, run Func) *lua.LFunction {
	return b.checked(entry, 0, run)
}

// checked skips the first self arguments, of which a method has one.
func (b *Binder) checked(entry *schema.Entry, self int, run Func) *lua.LFunction {
	most := self + len(entry.Args)
	if schema.FindKey(entry.Args, schema.Rest) != nil {
		most = math.MaxInt
	}
	return b.Sandbox.L.NewFunction(func(L *lua.LState) int {
		c, args := Call{b, L, entry}, L.GetTop()
		switch {
		case entry.Place == schema.TopLevel && !b.TopLevel:
			c.Fail("it works only at the top level, not in a hook")
		case entry.Place == schema.InHooks && b.TopLevel:
			c.Fail("it works only in hooks, not at the top level; init() is the first to run")
		case args > most && L.Get(most+1) != lua.LNil:
			c.Fail("it takes %s, not %d", schema.Count(len(entry.Args), "argument"), args-self)
		case entry.Changes:
			c.MayChange()
		}
		run(c)
		return L.GetTop() - args
	})
}

// ErrorAt returns a script error at the given line.
func (b *Binder) ErrorAt(site schema.Site, format string, args ...any) error {
	return b.Sandbox.ErrorAt(site.File, site.Line, fmt.Sprintf(format, args...))
}
