package api

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/thread"
	"rubble/scripting/sandbox"
)

// HandIn is a student's module, and the check that it is to face.
type HandIn struct {
	Path, Text string
	Check      int // counted from 0
}

// LoadError says that a hand-in failed before any check had it, and so fails them all.
type LoadError struct{ error }

func (e *LoadError) Unwrap() error { return e.error }

// What a hand-in has of Lua. None of it leads to a value that the checker has not handed over.
var (
	handInFunctions = strings.Fields(`assert error ipairs next pairs pcall rawequal rawget rawset select setmetatable
		tonumber tostring type unpack vec3 xpcall`)
	handInLibraries = []string{"coroutine", "math", "string", "table"}
)

// handInThreadCalls returns the calls that a hand-in has unless they are forbidden.
func handInThreadCalls() (names []string) {
	for _, entry := range thread.Entries {
		if entry.Kind == Call && entry.Name != "explore" {
			names = append(names, entry.Name)
		}
	}
	return names
}

// withheldCalls returns those that it has only if they are allowed.
func withheldCalls() (names []string) {
	given := slices.Concat(handInFunctions, handInThreadCalls())
	for _, entry := range Reference {
		if (entry.Kind == Call || entry.Kind == Setting) && !slices.Contains(given, entry.Name) {
			names = append(names, entry.Name)
		}
	}
	return names
}

func (e *exercise) loadHandIn(handIn HandIn) (lua.LValue, error) {
	chunk, err := e.binder.Sandbox.CompileApart(handIn.Path, handIn.Text, e.handInGlobals())
	if err != nil {
		return nil, err
	}
	module, err := e.binder.Sandbox.Call(chunk)
	if err == nil && module == lua.LNil {
		last := lastLine(handIn.Path, handIn.Text)
		err = e.binder.ErrorAt(last, `the file returns nothing; a hand-in is a module, which ends with "return" and its answer`)
	}
	return module, err
}

func (e *exercise) handInGlobals() *lua.LTable {
	L, threads := e.binder.Sandbox.L, e.hooks.threads
	globals := L.NewTable()
	for _, name := range slices.Concat(withheldCalls(), e.forbid) {
		globals.RawSetString(name, threads.Refusal(name))
	}
	for _, name := range slices.Concat(handInFunctions, handInThreadCalls(), e.allow) {
		if !slices.Contains(e.forbid, name) {
			globals.RawSetString(name, threads.BuiltIn(name))
		}
	}
	for _, name := range handInLibraries {
		library := L.NewTable()
		if original, ok := L.GetGlobal(name).(*lua.LTable); ok {
			for member, value := range sandbox.Pairs(original) {
				library.RawSetString(member.String(), value)
			}
		}
		globals.RawSetString(name, library)
	}
	globals.RawGetString("math").(*lua.LTable).RawSetString("randomseed", threads.BuiltIn(thread.DoesNothing))
	globals.RawSetString("print", threads.BuiltIn(thread.DoesNothing))
	globals.RawSetString("getmetatable", threads.BuiltIn(thread.MetatableOfTable))
	globals.RawSetString("_G", globals)
	return globals
}
