package vm

import lua "github.com/yuin/gopher-lua"

// A script may keep thousands of coroutines, so each starts small.
var coroutineOptions = lua.Options{
	SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: 4_000,
	RegistrySize: 64, RegistryGrowStep: 512, RegistryMaxSize: 1 << 16,
}

// Only gopher-lua's own library can switch threads.
var stockCreate, stockResume = stockFunction("create"), stockFunction("resume")

func stockFunction(name string) lua.LGFunction {
	L := lua.NewState(coroutineOptions)
	lua.OpenCoroutine(L)
	return L.GetField(L.Get(-1), name).(*lua.LFunction).GFunction
}

// newCoroutineBase returns the function at the bottom of every coroutine, which calls its first argument with the
// rest. The VM loses a coroutine whose bottom frame is a Go function or a tail call to yield.
func (t *Threads) newCoroutineBase() *lua.LFunction {
	setHooks := t.Main.NewFunction(func(L *lua.LState) int {
		t.setHooks(L) // not sooner: the first resume replaces Panic
		return 0
	})
	code := []uint32{
		Encode(lua.OP_LOADK, 0, 0, 0), Encode(lua.OP_CALL, 0, 1, 1), // setHooks()
		Encode(lua.OP_VARARG, 0, 0, 0), Encode(lua.OP_CALL, 0, 0, 0), Encode(lua.OP_RETURN, 0, 0, 0),
	}
	proto := &lua.FunctionProto{
		IsVarArg: lua.VarArgIsVarArg, Constants: []lua.LValue{setHooks},
		Code: code, DbgSourcePositions: make([]int, len(code)),
	}
	Finish(proto, 1)
	return t.Main.NewFunctionFromProto(proto)
}

// NewCoroutine returns a coroutine that has not begun.
func (t *Threads) NewCoroutine(body *lua.LFunction) *lua.LState {
	t.factory.Options = coroutineOptions
	t.factory.Push(t.coroutineBase)
	stockCreate(t.factory)
	co := t.factory.ToThread(-1)
	t.factory.SetTop(0)
	co.SetContext(t.context)
	co.Push(body) // until the first resume
	return co
}

// Resume runs co, which is on L's stack below its arguments. It pushes true and the results, or false and an error.
func Resume(L, co *lua.LState) (results int, ok bool) {
	if frame := TopFrame(co); frame == nil {
		L.Insert(co.Get(1), 2)
	} else if wanted := frame.Instruction().C - 1; wanted >= 0 {
		L.SetTop(1 + wanted) // the VM does not fit the values to what yield's caller takes
	}
	if pushed := stockResume(L); L.Get(-pushed) == lua.LTrue {
		return pushed - 1, true
	}
	// A Go panic closes no upvalues, and the VM has wiped some of the slots they point at.
	slots := registers(co)
	for i, v := range slots {
		if v == nil {
			slots[i] = lua.LNil
		}
	}
	return 0, false
}

// CanYield reports whether the running Go function was reached from a coroutine's body by plain Lua calls alone.
func CanYield(L *lua.LState) bool {
	for frame := TopFrame(L).Parent; frame != nil; frame = frame.Parent {
		if frame.Fn.IsG || frame.Instruction().Op != lua.OP_CALL && frame.Instruction().Op != lua.OP_TAILCALL {
			return false
		}
	}
	return L.Parent != nil
}
