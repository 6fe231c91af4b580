package bind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// KeyOf finds the declaration of a key that a table of arguments holds.
func (c Call) KeyOf(keys []schema.Key, owner string, name lua.LValue) *schema.Key {
	word, _ := name.(lua.LString)
	key := schema.FindKey(keys, string(word))
	switch {
	case name.Type() == lua.LTNumber:
		c.Raise("%s takes key = value pairs, and one value has no key (it has %s)", owner, schema.Join(schema.KeyNames(keys), "and"))
	case key == nil:
		c.Raise("%s", schema.UnknownName(owner, "key", name, schema.KeyNames(keys)))
	}
	return key
}

// Table is a checked table of arguments.
type Table struct {
	keys  []schema.Key
	Given []Argument // in the order written
}

// Argument is one key of a Table, with its value.
type Argument struct {
	Name  string
	Value schema.Value
}

// Table checks the function's argument i, which is a table with declared keys.
func (c Call) Table(i int) Table { return c.TableOf(i, c.Entry.Args[i].Keys) }

// TableOf is Table for keys that are known only when the script runs.
func (c Call) TableOf(i int, keys []schema.Key) Table {
	args := Table{keys: keys}
	t, isGiven := c.Arg(i).Lua.(*lua.LTable)
	if !isGiven {
		return args
	}
	args.Given = make([]Argument, 0, 2)
	for name, given := range sandbox.Pairs(t) {
		key := c.KeyOf(args.keys, c.Entry.Name, name)
		// So that "color = hot and 'red'" works, false leaves out a key that cannot be false.
		if given != lua.LFalse || key.Type&(schema.Boolean|schema.Any) != 0 {
			args.Given = append(args.Given, Argument{key.Name, c.Check(key, given)})
		}
	}
	return args
}

// Has reports whether the key was given.
func (t Table) Has(name string) bool {
	return slices.ContainsFunc(t.Given, func(arg Argument) bool { return arg.Name == name })
}

// Get returns the key's value or its default.
func (t Table) Get(name string) schema.Value {
	for i := range t.Given {
		if t.Given[i].Name == name {
			return t.Given[i].Value
		}
	}
	return schema.FindKey(t.keys, name).Default
}
