package sandbox

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
)

var withheld = []string{
	"channel", "collectgarbage", "debug", "dofile", "gcinfo", "getfenv", "io", "load", "loadfile",
	"loadstring", "module", "newproxy", "os", "package", "setfenv",
}

// elsewhere has the names that people bring from later versions of Lua and from other languages.
var elsewhere = map[string]string{
	"table.unpack": "write unpack", "table.pack": "write {...}", "table.append": "write table.insert",
	"math.round": "write math.floor(x + 0.5)", "math.inf": "write math.huge",
}

// adviceOnNil returns the way to say, later, what the script may have meant by v.
func (s *State) adviceOnNil(in instruction, v bytecode.Variable) func() string {
	owner := lua.LNil
	if v.Owner != nil {
		switch v.Owner.Kind {
		case "global":
			owner = s.L.G.Global.RawGetString(v.Owner.Name)
		case "local":
			owner = in.registers[v.Owner.Slot]
		case "upvalue":
			owner = in.fn.Upvalues[v.Owner.Slot].Value()
		}
	}
	return func() string {
		switch {
		case v.Kind == "global":
			return s.adviceOnGlobal(v.Name, in.fn.Proto.SourceName)
		case v.Owner == nil:
			return ""
		case elsewhere[v.Owner.Name+"."+v.Name] != "":
			return "in Lua 5.1, " + elsewhere[v.Owner.Name+"."+v.Name]
		}
		return didYouMean(v.Name, s.fieldNames(owner))
	}
}

func (s *State) adviceOnGlobal(name, file string) string {
	if slices.Contains(withheld, name) {
		return fmt.Sprintf("scripts run in a sandbox, which has no '%s'", name)
	}
	if s.L.G.Global.RawGetString(name) != lua.LNil {
		return ""
	}
	locals := s.files[file].locals
	if locals[name] {
		return fmt.Sprintf("the local '%s' is not in scope here: declare it earlier, outside the block", name)
	}
	for _, library := range []string{"math", "table", "string"} {
		if slices.Contains(s.fieldNames(s.L.G.Global.RawGetString(library)), name) {
			return fmt.Sprintf("did you mean '%s.%s'?", library, name)
		}
	}
	return didYouMean(name, slices.AppendSeq(s.fieldNames(s.L.G.Global), maps.Keys(locals)))
}

func didYouMean(name string, known []string) string {
	if nearest := Suggest(name, known); nearest != "" && !slices.Contains(known, name) {
		return fmt.Sprintf("did you mean '%s'?", nearest)
	}
	return ""
}

// fieldNames lists the names that v has or inherits, without running the script.
func (s *State) fieldNames(v lua.LValue) (names []string) {
	const generations, mostNames = 8, 2000
	for range generations {
		if table, ok := v.(*lua.LTable); ok {
			for key, _ := table.Next(lua.LNil); key != lua.LNil && len(names) < mostNames; key, _ = table.Next(key) {
				if name, ok := key.(lua.LString); ok {
					names = append(names, string(name))
				}
			}
		}
		if v == nil {
			break
		}
		v = metamethod(s.L, v, "__index")
	}
	return names
}
