package thread

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/engine/threading/live"
	"rubble/scripting/api/body"
	"rubble/scripting/api/clone"
	"rubble/scripting/sandbox"
)

// sharedWorld is how a script's threads use the world. A thread's call is made in the script's own state, while that
// stands still, so the world has one set of bindings.
type sharedWorld struct {
	handles *body.Handles
	writers writers

	observed  bool // Handles.Observe has been called
	watching  bool // the script's own uses of bodies count as steps
	delegated bool // the script's state is running a thread's call
}

// inWorld runs a Go function in the script's own state, on copies of the arguments, and pushes copies of what it leaves
// on its stack. If they are given a name, they are read-only.
func (s *state) inWorld(L *lua.LState, name string, args []lua.LValue, work func(M *lua.LState)) int {
	return s.push(L, s.fromWorld(L, name, args, work))
}

// fromWorld is inWorld, but returns the copies.
func (s *state) fromWorld(L *lua.LState, name string, args []lua.LValue, work func(M *lua.LState)) *clone.Parcel {
	g, given := s.group, s.pack(L, args...)
	var results *clone.Parcel
	var err error
	call := func() {
		box := g.main.binder.Sandbox
		g.world.delegated = true
		_, err = box.Call(box.L.NewFunction(func(M *lua.LState) int {
			work(M)
			results = clone.Pack(&g.main.border, func() { sandbox.Poll(M) }, name, arguments(M, 1)...)
			return 0
		}), g.main.unpack(given)...)
		g.world.delegated = false
	}
	if thread, ok := s.scheduler.(*live.Thread); ok {
		s.must(L, thread.InWorld(call))
	} else {
		call()
	}
	if fault, ok := errors.AsType[*sandbox.Error](err); ok {
		if fault.Limit || fault.Interrupted {
			sandbox.RaiseLimit(L, "%s", fault.Message)
		}
		sandbox.Raise(L, errors.New(fault.Message))
	}
	return results
}

func (s *state) push(L *lua.LState, results *clone.Parcel) int {
	values := results.Unpack(s.binder.Sandbox.L, &s.border, s.binder.Sandbox.FreezePassing)
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

// callInWorld calls one of the script's built-in functions, as a step. Then, which may be nil, can change the results.
func (s *state) callInWorld(L *lua.LState, name builtIn, args []lua.LValue, then func(M *lua.LState)) int {
	s.do(L, threading.Op{Verb: threading.Call, Value: name})
	return s.inWorld(L, "", args, func(M *lua.LState) {
		M.Insert(s.group.main.builtIns.byName[name], 1)
		M.Call(len(args), lua.MultRet)
		if then != nil {
			then(M)
		}
	})
}

// openWorld gives a thread's state its bodies, and the calls into the world.
func (s *state) openWorld() {
	L := s.binder.Sandbox.L
	s.openBodies()
	for _, name := range [...]builtIn{"bodies_near", "raycast", "stats"} {
		L.SetGlobal(string(name), L.NewFunction(func(L *lua.LState) int { return s.callInWorld(L, name, arguments(L, 1), nil) }))
	}
	if s.search != nil {
		L.SetGlobal("spawn", s.binder.Function(&body.SpawnEntries[0], s.exploreSpawn))
	} else {
		L.SetGlobal("spawn", L.NewFunction(func(L *lua.LState) int {
			return s.callInWorld(L, "spawn", arguments(L, 1), func(M *lua.LState) { s.noteWrite(body.Of(M.Get(1)).ID) })
		}))
	}
	L.SetGlobal("bodies", L.NewFunction(func(L *lua.LState) int {
		args := arguments(L, 1)
		L.Push(s.lists.nextListed)
		return 1 + s.callInWorld(L, "bodies", args, func(M *lua.LState) { listAll(M, 1) })
	}))
	L.SetGlobal("print", L.NewFunction(func(L *lua.LState) int {
		args := arguments(L, 1)
		for i, v := range args {
			args[i] = lua.LString(sandbox.ToString(L, v))
		}
		if s.search != nil { // it would print each line again and again
			return 0
		}
		return s.callInWorld(L, "print", args, nil)
	}))
}

// listAll replaces the iterator on the stack with a cursor over all that it gives, so many values at a time.
func listAll(M *lua.LState, values int) {
	var items []lua.LValue
	for iterator := M.Get(1); ; {
		M.SetTop(0)
		M.Push(iterator)
		M.Call(0, values)
		if M.Get(1) == lua.LNil {
			M.SetTop(1)
			M.Replace(1, cursor(M, items))
			return
		}
		items = append(items, arguments(M, 1)...)
	}
}
