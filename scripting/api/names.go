package api

import (
	"sync"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// mostNames bounds how many globals Names looks at, and mostMembers how many keys of each.
const mostNames, mostMembers = 1000, 100

// declaredNames returns the fields and methods of all classes, and the keys of the calls that take a table.
var declaredNames = sync.OnceValue(func() (names []string) {
	for i := range Reference {
		entry := &Reference[i]
		for _, field := range entry.Fields {
			names = append(names, "."+field.Name)
		}
		for _, method := range entry.Methods {
			names = append(names, ":"+method.Name)
		}
		if len(entry.Args) == 1 {
			for _, key := range entry.Args[0].Keys {
				names = append(names, entry.Name+"{"+key.Name)
			}
		}
	}
	return names
})

// eachName visits those among a table's first keys that can follow a dot.
func eachName(table *lua.LTable, most int, visit func(name string, value lua.LValue)) {
	for key, value := range sandbox.Pairs(table) {
		most--
		if most < 0 {
			return
		}
		if name, isString := key.(lua.LString); isString && len(name) <= schema.LongestName && schema.Identifier.MatchString(string(name)) {
			visit(string(name), value)
		}
	}
}
