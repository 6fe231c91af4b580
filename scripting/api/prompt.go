package api

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/clone"
	"rubble/scripting/sandbox"
)

// PromptFile is the file that errors name for a line typed at the prompt.
const PromptFile = "prompt"

// prompt lets a user look into a running script, and type lines for it.
type prompt struct {
	sandbox *sandbox.State
	sim     *sim.Sim
	values  clone.Target
	modules *modules
	plugins *plugins
	params  *params
}

// Evaluate runs an expression or else statements among the script's globals, as a hook would.
// It returns their values as text, which is empty if there are none.
func (p *prompt) Evaluate(line string) (string, error) {
	chunk, err := p.modules.compile(PromptFile, "return "+line)
	if err != nil {
		chunk, err = p.modules.compile(PromptFile, line)
		if err != nil {
			return "", err
		}
	}
	var shown []string
	_, err = p.sandbox.Call(p.values.State.NewFunction(func(L *lua.LState) int {
		L.Push(chunk)
		L.Call(0, lua.MultRet)
		for i := range min(L.GetTop(), mostItems) {
			value := L.Get(i + 1)
			if value.Type() == lua.LTTable && L.GetMetaField(value, "__tostring") != lua.LNil {
				shown = append(shown, sandbox.ToString(L, value))
			} else {
				shown = append(shown, p.show(value))
			}
		}
		return 0
	}))
	return strings.Join(shown, ", "), p.plugins.attribute(err)
}

// ShowData returns a living body's attributes and data as the prompt would show them, or "". It runs no Lua.
func (p *prompt) ShowData(id world.ID) string {
	var shown []string
	for index, attribute := range p.values.Bodies.Attributes() {
		value, _ := p.sim.Attribute(id, index)
		shown = append(shown, attribute.Name+" = "+p.show(lua.LNumber(value)))
	}
	if data, ok := p.values.Bodies.Data[id]; ok {
		shown = append(shown, p.show(data))
	}
	return strings.Join(shown, ", ")
}

// show writes a value for a person to read, much as Lua source. It runs no Lua.
func (p *prompt) show(value lua.LValue) string {
	writer := printer{bodies: p.values.Bodies, params: p.params.Params(), paramsTable: p.values.State.G.Global.RawGetString("params")}
	return writer.value(value)
}

// Names returns what a prompt can complete, as in frame.Frame. It runs no Lua.
func (p *prompt) Names() []string {
	names := slices.Clone(declaredNames())
	for _, param := range p.params.list {
		names = append(names, "params."+param.Name)
	}
	eachName(p.values.State.G.Global, mostNames, func(name string, value lua.LValue) {
		names = append(names, name)
		if table, isTable := value.(*lua.LTable); isTable && name != "_G" {
			eachName(table, mostMembers, func(member string, _ lua.LValue) { names = append(names, name+"."+member) })
		}
	})
	slices.Sort(names)
	return slices.Compact(names)
}
