package sandbox

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
)

var withheld = []string{
	"collectgarbage", "debug", "dofile", "gcinfo", "getfenv", "io", "load", "loadfile",
	"loadstring", "module", "newproxy", "os", "package", "setfenv", "string.dump", "table.setn",
}

// Withheld returns the names of Lua 5.1 that a script does not get.
func Withheld() []string { return slices.Clone(withheld) }

// AdviceOnWithheld says that a name is one of those, or returns "".
func AdviceOnWithheld(name string) string {
	if !slices.Contains(withheld, name) {
		return ""
	}
	return fmt.Sprintf("scripts run in a sandbox, which has no '%s'", name)
}

// elsewhere has the names that people bring from later versions of Lua and from other languages.
var elsewhere = map[string]string{
	"table.unpack": "write unpack", "table.pack": "write {...}", "table.append": "write table.insert",
	"math.round": "write math.floor(x + 0.5)", "math.inf": "write math.huge",
}

// adviceOnNil returns a function that guesses what the script meant by v. Guessing is slow, and pcall never needs it.
func (s *sources) adviceOnNil(in instruction, v bytecode.Variable) func() string {
	L, owner := in.thread, lua.LNil
	if v.Owner != nil {
		switch v.Owner.Kind {
		case "global":
			owner = L.G.Global.RawGetString(v.Owner.Name)
		case "local":
			owner = in.registers[v.Owner.Slot]
		case "upvalue":
			owner = in.fn.Upvalues[v.Owner.Slot].Value()
		}
	}
	return func() string {
		switch {
		case v.Kind == "global", owner == L.G.Global:
			return adviceOnGlobal(L, v.Name, s.files[in.fn.Proto.SourceName].locals)
		case v.Kind == "local", v.Kind == "upvalue": // as after "local os = os"
			return AdviceOnWithheld(v.Name)
		case v.Owner == nil:
			return ""
		case slices.Contains(withheld, v.Owner.Name+"."+v.Name):
			return AdviceOnWithheld(v.Owner.Name + "." + v.Name)
		case elsewhere[v.Owner.Name+"."+v.Name] != "":
			return "in Lua 5.1, " + elsewhere[v.Owner.Name+"."+v.Name]
		}
		return didYouMean(v.Name, fieldNames(L, owner))
	}
}

func adviceOnGlobal(L *lua.LState, name string, locals map[string]bool) string {
	if advice := AdviceOnWithheld(name); advice != "" {
		return advice
	}
	if L.G.Global.RawGetString(name) != lua.LNil {
		return ""
	}
	if locals[name] {
		return fmt.Sprintf("the local '%s' is not in scope here: declare it earlier, outside the block", name)
	}
	for _, library := range []string{"math", "table", "string"} {
		if slices.Contains(fieldNames(L, L.G.Global.RawGetString(library)), name) {
			return fmt.Sprintf("did you mean '%s.%s'?", library, name)
		}
	}
	return didYouMean(name, slices.AppendSeq(fieldNames(L, L.G.Global), maps.Keys(locals)))
}

func didYouMean(name string, known []string) string {
	if nearest := Suggest(name, known); nearest != "" && !slices.Contains(known, name) {
		return fmt.Sprintf("did you mean '%s'?", nearest)
	}
	return ""
}

// fieldNames lists the names that v has or inherits, without running the script.
func fieldNames(L *lua.LState, v lua.LValue) (names []string) {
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
		v = L.GetMetaField(v, "__index")
	}
	return names
}
