package api

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// PromptFile is the file that errors name for a line typed at the prompt.
const PromptFile = "prompt"

// Evaluate runs an expression or else statements among the script's globals, as a hook would.
// It returns their values as text, which is empty if there are none.
func (s *Script) Evaluate(line string) (string, error) {
	chunk, err := s.modules.compile(PromptFile, "return "+line)
	if err != nil {
		chunk, err = s.modules.compile(PromptFile, line)
		if err != nil {
			return "", err
		}
	}
	var shown []string
	_, err = s.binder.Sandbox.Call(s.values.State.NewFunction(func(L *lua.LState) int {
		L.Push(chunk)
		L.Call(0, lua.MultRet)
		for i := range min(L.GetTop(), mostItems) {
			value := L.Get(i + 1)
			if value.Type() == lua.LTTable && L.GetMetaField(value, "__tostring") != lua.LNil {
				shown = append(shown, sandbox.ToString(L, value))
			} else {
				shown = append(shown, s.show(value))
			}
		}
		return 0
	}))
	return strings.Join(shown, ", "), s.plugins.attribute(err)
}

// ShowData returns a living body's attributes and data as the prompt would show them, or "". It runs no Lua.
func (s *Script) ShowData(id world.ID) string {
	var shown []string
	for index, attribute := range s.Attributes() {
		value, _ := s.sim.Attribute(id, index)
		shown = append(shown, attribute.Name+" = "+s.show(lua.LNumber(value)))
	}
	if data, ok := s.values.Bodies.Data[id]; ok {
		shown = append(shown, s.show(data))
	}
	return strings.Join(shown, ", ")
}

// show writes a value for a person to read, much as Lua source. It runs no Lua.
func (s *Script) show(value lua.LValue) string {
	p := printer{bodies: s.values.Bodies, params: s.Params(), paramsTable: s.values.State.G.Global.RawGetString("params")}
	return p.value(value)
}
