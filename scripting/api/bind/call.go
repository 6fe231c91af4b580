package bind

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// Call is one call from Lua of a declared function, method or metamethod.
type Call struct {
	*Binder
	L     *lua.LState // the calling thread
	Entry *schema.Entry
}

// Return adds a result to the call. Read all arguments first.
func (c Call) Return(value lua.LValue) { c.L.Push(value) }

// MayChange raises an error if the running function may not change the world.
func (c Call) MayChange() {
	if c.ReadOnly == "each" {
		c.Fail("an each function may change only the body that it is given; do the rest before or after each()")
	}
	if c.ReadOnly != "" {
		c.Fail("a %s function may not change the world; do it in update()", c.ReadOnly)
	}
}

// Site returns the line that made the call.
func (c Call) Site() schema.Site {
	file, line := sandbox.Where(c.L)
	return schema.Site{File: file, Line: line}
}

// Raise ends the call with a Lua error at the calling line.
func (c Call) Raise(format string, args ...any) { sandbox.Raise(c.L, fmt.Errorf(format, args...)) }

// Fail is Raise with the entry's name before the message.
func (c Call) Fail(format string, args ...any) {
	c.Raise("%s: %s", c.Entry.Name, fmt.Sprintf(format, args...))
}

// Must raises err, if any. An error that already names a line keeps it.
func (c Call) Must(err error) {
	if err == nil {
		return
	}
	if placed, ok := errors.AsType[*sandbox.Error](err); ok {
		sandbox.Raise(c.L, placed)
	}
	if _, ok := errors.AsType[LimitError](err); ok {
		sandbox.RaiseLimit(c.L, "%s: %v", c.Entry.Name, err)
	}
	c.Fail("%v", err)
}

// Arg returns a function's argument, counted from 0.
func (c Call) Arg(i int) schema.Value { return c.Check(&c.Entry.Args[i], c.L.Get(i+1)) }

// MethodArg returns a method's only argument.
func (c Call) MethodArg() schema.Value { return c.Check(&c.Entry.Args[0], c.L.Get(2)) }

// Check converts what was given for a key, or raises an error. Nil gives the key's default.
func (c Call) Check(key *schema.Key, given lua.LValue) schema.Value {
	if given == lua.LNil && !key.Required {
		return key.Default
	}
	value, err := c.Convert(key, given)
	if err != nil {
		c.Fail("%s %v", key.Name, err)
	}
	return value
}

// FieldName returns the key of an __index or __newindex call, or "" if it is no string.
func (c Call) FieldName() string {
	name, _ := c.L.Get(2).(lua.LString)
	return string(name)
}

// Await runs work that may wait for a worker, and raises its error.
func (c Call) Await(work func() error) {
	var err error
	c.Sandbox.Wait(func() { err = work() })
	c.Must(err)
}

// InEngine runs work whose time and memory do not count as the script's, and raises its error.
func (c Call) InEngine(work func() error) {
	var err error
	c.Sandbox.Engine(func() { err = work() })
	c.Must(err)
}

// LimitError is an error that Must raises so that pcall cannot catch it.
type LimitError string

func (e LimitError) Error() string { return string(e) }
