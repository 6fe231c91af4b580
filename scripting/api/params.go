package api

import (
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// params holds the declared params of a scenario and its plugins, and the Lua tables through which they are read.
type params struct {
	binder *bind.Binder
	host   *host
	list   []Param
	tables []paramTable // the scenario's, and then one for each plugin in order of use
}

type paramTable struct {
	*lua.LTable
	prefix string // a plugin's label and a dot
}

// declare implements param(). A plugin's params get its prefix.
func (ps *params) declare(c call, prefix string) {
	options := c.Table(2)
	p := Param{
		Name: c.Arg(0).Text, Default: c.Arg(1), Help: options.Get("help").Text,
		Min: options.Get("min").Number, Max: options.Get("max").Number, Step: options.Get("step").Number,
	}
	if !schema.Identifier.MatchString(p.Name) {
		c.Fail("name is %q; it must be letters, digits and _, and not begin with a digit", p.Name)
	}
	p.Name = prefix + p.Name
	switch {
	case ps.find("", p.Name) != nil:
		c.Fail("%s is declared twice", p.Name)
	case p.Default.Type != Number && (options.Has("min") || options.Has("max") || options.Has("step")):
		c.Fail("%s is not a number, so it takes no min, max or step", p.Name)
	case p.Min > p.Max:
		c.Fail("%s has a min of %s, above its max of %s", p.Name, schema.FormatNumber(p.Min), schema.FormatNumber(p.Max))
	case options.Has("choices"):
		p.Choices = choiceList(c, &p, options.Get("choices").Lua.(*lua.LTable))
	}
	if !p.allows(p.Default) {
		c.Fail("the default of %s is %s; it must be %s", p.Name, schema.Describe(c.L.Get(2)), p.allowed())
	}
	var err error
	p.Value, err = ps.host.draft.Tune(p)
	c.Must(err)
	ps.list = append(ps.list, p)
}

func choiceList(c call, p *Param, list *lua.LTable) (choices []Value) {
	if list.Len() == 0 || !schema.HasSize(list, list.Len()) {
		c.Fail("choices is %s; it must be a list of values", schema.Describe(list))
	}
	for _, given := range sandbox.Pairs(list) {
		choice, err := c.Entry.Args[1].Check(given)
		if err != nil || !p.allows(choice) {
			c.Fail("a choice of %s is %s; like the default, it must be %s", p.Name, schema.Describe(given), p.allowed())
		}
		choices = append(choices, choice)
	}
	return choices
}

func (ps *params) find(prefix, name string) *Param {
	for i := range ps.list {
		if rest, ok := strings.CutPrefix(ps.list[i].Name, prefix); ok && rest == name {
			return &ps.list[i]
		}
	}
	return nil
}

// Params returns the params in order of declaration.
func (ps *params) Params() []Param { return slices.Clone(ps.list) }

// Param returns the named param, or an error that lists those there are.
func (ps *params) Param(name string) (Param, error) {
	if p := ps.find("", name); p != nil {
		return *p, nil
	}
	var names []string
	for i := range ps.list {
		names = append(names, ps.list[i].Name)
	}
	return Param{}, errors.New(schema.UnknownName("the scenario", "param", lua.LString(name), names))
}

// SetParam changes the value of a declared param, without running the top level again.
func (ps *params) SetParam(name string, value Value) { ps.find("", name).Value = value }

// addTable returns a new table params. It stays empty, so that every read goes through __index.
// A plugin's table looks first for the names that begin with its prefix.
func (ps *params) addTable(prefix string) *lua.LTable {
	table := ps.binder.Sandbox.L.NewTable()
	table.Metatable = ps.binder.Metatable(declared("params"), map[string]bind.Func{
		"__index": func(c call) { c.Return(ps.read(c, prefix, c.FieldName())) },
		"__newindex": func(c call) {
			c.Raise("params can only be read; declare one with param(), and keep values that the script changes in state")
		},
	})
	ps.tables = append(ps.tables, paramTable{table, prefix})
	return table
}

// read returns a param's value or, for a plugin's label, that plugin's table.
func (ps *params) read(c call, prefix, name string) lua.LValue {
	p := ps.find(prefix, name)
	if p == nil {
		p = ps.find("", name)
	}
	if p != nil {
		p.ReadAtTopLevel = p.ReadAtTopLevel || c.TopLevel
		return p.Value.Scalar()
	}
	i := slices.IndexFunc(ps.tables, func(t paramTable) bool { return t.prefix == name+"." })
	if i < 0 {
		_, err := ps.Param(prefix + name)
		c.Raise("%v", err)
	}
	return ps.tables[i].LTable
}

// isIndex reports whether fn is the __index of a table params, which native functions may call as it has no effect.
func (ps *params) isIndex(fn *lua.LFunction) bool {
	return slices.ContainsFunc(ps.tables, func(t paramTable) bool { return t.Metatable.(*lua.LTable).RawGetString("__index") == fn })
}

// snapshot returns a plain table of what a table params holds, and nil for any other table.
func (ps *params) snapshot(table *lua.LTable) *lua.LTable {
	i := slices.IndexFunc(ps.tables, func(t paramTable) bool { return t.LTable == table })
	if i < 0 {
		return nil
	}
	L := ps.binder.Sandbox.L
	values := L.NewTable()
	for _, prefix := range [...]string{"", ps.tables[i].prefix} {
		for k := range ps.list {
			p, into := &ps.list[k], values
			name, ok := strings.CutPrefix(p.Name, prefix)
			if !ok {
				continue
			}
			if dot := strings.LastIndexByte(name, '.'); dot >= 0 { // a plugin's
				if into, ok = values.RawGetString(name[:dot]).(*lua.LTable); !ok {
					into = L.NewTable()
					values.RawSetString(name[:dot], into)
				}
				name = name[dot+1:]
			}
			into.RawSetString(name, p.Value.Scalar())
			p.ReadAtTopLevel = p.ReadAtTopLevel || ps.binder.TopLevel
		}
	}
	return values
}
