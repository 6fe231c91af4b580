package api

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// Site is a line of a script.
type Site struct {
	File string
	Line int
}

func (s Site) String() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

func siteOf(fn lua.LValue) Site {
	if fn, ok := fn.(*lua.LFunction); ok && fn.Proto != nil {
		return Site{fn.Proto.SourceName, fn.Proto.LineDefined}
	}
	return Site{}
}

// call is one call from Lua of a declared function, or one use of a declared class.
type call struct {
	*Script
	L      *lua.LState // the calling thread
	entry  *Entry
	caller *plugin // whose own copy of the function this is, if any
}

// bind returns the entry's function, behind the checks that the entry declares.
func (s *Script) bind(entry *Entry, leading int) *lua.LFunction {
	return s.bindFor(nil, entry, leading)
}

func (s *Script) bindFor(caller *plugin, entry *Entry, leading int) *lua.LFunction {
	return s.box.L.NewFunction(func(L *lua.LState) int {
		c := call{s, L, entry, caller}
		most := leading + len(entry.Args)
		switch {
		case entry.Place == TopLevel && s.top == nil:
			c.fail("it works only at the top level, not in a hook")
		case entry.Place == InHooks && s.top != nil:
			c.fail("it works only in hooks, not at the top level; init() is the first to run")
		case L.GetTop() > most && L.Get(most+1) != lua.LNil:
			c.fail("it takes %s, not %d", countOf(len(entry.Args), "argument"), L.GetTop()-leading)
		case entry.Changes:
			c.mayChange()
		}
		return entry.run(c)
	})
}

// operator returns a metamethod of the class.
func (s *Script) operator(class *Entry, run func(call) int) *lua.LFunction {
	return s.box.L.NewFunction(func(L *lua.LState) int { return run(call{s, L, class, nil}) })
}

func countOf(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (c call) mayChange() {
	if c.computing != "" {
		c.fail("a %s function may not change the world; do it in update()", c.computing)
	}
}

func (c call) site() Site {
	file, line := sandbox.Where(c.L)
	return Site{file, line}
}

// raise ends the call with a Lua error at the calling line.
func (c call) raise(format string, args ...any) { c.box.Raise(c.L, fmt.Errorf(format, args...)) }

// fail is raise after the entry's name.
func (c call) fail(format string, args ...any) {
	c.raise("%s: %s", c.entry.Name, fmt.Sprintf(format, args...))
}

// must raises err, if any. An error that already names a line keeps it.
func (c call) must(err error) {
	if err == nil {
		return
	}
	if placed, ok := errors.AsType[*sandbox.Error](err); ok {
		c.box.Raise(c.L, placed)
	}
	if _, ok := errors.AsType[LimitError](err); ok {
		c.box.RaiseLimit(c.L, "%s: %v", c.entry.Name, err)
	}
	c.fail("%v", err)
}

func (c call) result(value lua.LValue) int {
	c.L.Push(value)
	return 1
}

// arg returns a function's argument, counted from 0.
func (c call) arg(i int) Value { return c.value(&c.entry.Args[i], c.L.Get(i+1)) }

// methodArg returns a method's only argument.
func (c call) methodArg() Value { return c.value(&c.entry.Args[0], c.L.Get(2)) }

// value checks what was given for a key; nil gives the default.
func (c call) value(key *Key, given lua.LValue) Value {
	if given == lua.LNil && !key.Required {
		return key.Default
	}
	value, err := key.check(given)
	if err != nil {
		c.fail("%s %v", key.Name, err)
	}
	return value
}

// keyOf finds the declaration of a key that a table of arguments holds.
func (c call) keyOf(keys []Key, owner string, name lua.LValue) *Key {
	word, isString := name.(lua.LString)
	key := findKey(keys, string(word))
	switch {
	case name.Type() == lua.LTNumber:
		c.raise("%s takes key = value pairs, and one value has no key (it has %s)", owner, listOf(keyNames(keys), "and"))
	case !isString || key == nil:
		c.raise("%s", unknownName(owner, "key", name, keyNames(keys)))
	}
	return key
}

// arguments is a checked table of arguments.
type arguments struct {
	keys  []Key
	given []argument // in the order written
}

type argument struct {
	name  string
	value Value
}

// table checks the function's argument i, which is a table with declared keys.
func (c call) table(i int) arguments {
	args := arguments{keys: c.entry.Args[i].Keys}
	t, isGiven := c.arg(i).lua.(*lua.LTable)
	if !isGiven {
		return args
	}
	args.given = make([]argument, 0, 2)
	for name, given := range entries(t) {
		key := c.keyOf(args.keys, c.entry.Name, name)
		// So that "color = hot and 'red'" works, false leaves out a key that cannot be false.
		if given != lua.LFalse || key.Type&(Boolean|Any) != 0 {
			args.given = append(args.given, argument{key.Name, c.value(key, given)})
		}
	}
	return args
}

func (a arguments) has(name string) bool {
	return slices.ContainsFunc(a.given, func(arg argument) bool { return arg.name == name })
}

// get returns the key's value or its default.
func (a arguments) get(name string) Value {
	for i := range a.given {
		if a.given[i].name == name {
			return a.given[i].value
		}
	}
	return findKey(a.keys, name).Default
}
