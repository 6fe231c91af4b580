package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

// Definition is a table that a file put in a variable, outside its functions and loops.
type Definition struct {
	File, Variable string
	Table          *lua.LTable
}

// definitions collects them until they are taken.
type definitions struct {
	list  []Definition
	taken bool
}

// TakeDefinitions returns those made so far, in order. Later ones are not noted.
func (s *State) TakeDefinitions() []Definition {
	list := s.runner.definitions.list
	s.runner.definitions = definitions{taken: true}
	return list
}

// noteDefinition is given a variable's name, and its value unless it is a global.
func noteDefinition(L *lua.LState) int {
	chunk, name, value := vm.TopFrame(L).Parent.Fn, L.ToString(1), L.Get(2)
	if L.GetTop() == 1 {
		value = chunk.Env.RawGetString(name)
	}
	d := &runnerOf(L).definitions
	if table, ok := value.(*lua.LTable); ok && !d.taken {
		d.list = append(d.list, Definition{chunk.Proto.SourceName, name, table})
	}
	return 0
}
