package clone

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// Classes names the tables of a script that can give methods to others, by where its top level put them.
// The next version of the script has its own classes under the same names. The zero value has none.
type Classes struct {
	tables map[place][]*lua.LTable // in order of definition
	names  map[*lua.LTable][]className
}

// place is a variable or a path from one, such as "shapes.Ship". With no file it stands for that path in any file.
type place struct{ file, path string }

// className is one of the classes that have been in a place. It means nothing once their number has changed.
type className struct {
	place
	index, of int
}

// deepest is how many fields may lie between a variable and a class.
const deepest = 3

// FindClasses looks in and below the definitions, but not into the table skipped.
func FindClasses(definitions []sandbox.Definition, skipped lua.LValue) Classes {
	var found []sandbox.Definition
	opened, search := map[lua.LValue]bool{skipped: true}, methodSearch{}
	for depth := 0; len(definitions) > 0; depth++ {
		var fields []sandbox.Definition
		for _, d := range definitions {
			if d.Table != skipped && search.inherits(d.Table) {
				found = append(found, d)
			}
			if depth < deepest && !opened[d.Table] {
				opened[d.Table], fields = true, appendFields(fields, d)
			}
		}
		definitions = fields
	}
	return nameClasses(found)
}

func appendFields(fields []sandbox.Definition, d sandbox.Definition) []sandbox.Definition {
	for key, value := range sandbox.Pairs(d.Table) {
		if table, ok := value.(*lua.LTable); ok && key.Type() == lua.LTString {
			fields = append(fields, sandbox.Definition{File: d.File, Variable: d.Variable + "." + key.String(), Table: table})
		}
	}
	return fields
}

// nameClasses gives each class its surest names first: its places, then its __name, then its places in any file.
func nameClasses(found []sandbox.Definition) Classes {
	c := Classes{map[place][]*lua.LTable{}, map[*lua.LTable][]className{}}
	added := map[sandbox.Definition]bool{}
	add := func(at place, class *lua.LTable) {
		if d := (sandbox.Definition{File: at.file, Variable: at.path, Table: class}); !added[d] {
			added[d] = true
			c.names[class] = append(c.names[class], className{place: at, index: len(c.tables[at])})
			c.tables[at] = append(c.tables[at], class)
		}
	}
	for _, d := range found {
		add(place{d.File, d.Variable}, d.Table)
	}
	for _, d := range found {
		if name, ok := d.Table.RawGetString("__name").(lua.LString); ok {
			add(place{path: string(name)}, d.Table)
		}
		add(place{path: d.Variable}, d.Table)
	}
	for _, names := range c.names {
		for i := range names {
			names[i].of = len(c.tables[names[i].place])
		}
	}
	return c
}

// find returns the class that has the first of these names that any has, or nil.
func (c Classes) find(names []className) *lua.LTable {
	for _, name := range names {
		if tables := c.tables[name.place]; len(tables) == name.of {
			return tables[name.index]
		}
	}
	return nil
}

// methodSearch remembers which tables hold a function.
type methodSearch map[*lua.LTable]bool

// inherits reports whether a table holds a function, or leads to one that does through metatables and __index.
func (s methodSearch) inherits(class *lua.LTable) bool {
	const mostAncestors = 32
	ancestors := []*lua.LTable{class}
	for i := 0; i < min(len(ancestors), mostAncestors); i++ {
		t := ancestors[i]
		if _, known := s[t]; !known {
			s[t] = hasFunction(t)
		}
		if s[t] {
			return true
		}
		for _, link := range []lua.LValue{t.Metatable, t.RawGetString("__index")} {
			if parent, ok := link.(*lua.LTable); ok && !slices.Contains(ancestors, parent) {
				ancestors = append(ancestors, parent)
			}
		}
	}
	return false
}

func hasFunction(t *lua.LTable) bool {
	for key, value := range sandbox.Pairs(t) {
		if value.Type() == lua.LTFunction && key.Type() == lua.LTString {
			return true
		}
	}
	return false
}
