package thread

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/engine/threading/live"
	"rubble/engine/worker/osthread"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/clone"
	"rubble/scripting/api/vec3"
	"rubble/scripting/sandbox"
)

// code implements threading.Code.
type code struct {
	group   *Group
	origin  sandbox.Origin
	call    *clone.Parcel // the function, then its arguments
	strings *clone.Parcel // the methods of strings, if the script has added any
	setting
	placement osthread.Placement
	share     share
	explored  bool // it is the function that explore was given
}

// share is one thread's part of a parallel_for. It is zero for any other thread.
type share struct{ first, last, chunk, stride int64 }

func (c *code) Placement() osthread.Placement { return c.placement }

func (c *code) Describe(emit func(any)) {
	emit(c.seed)
	emit(c.share)
	c.call.Describe(emit)
}

func (c *code) Load(self *threading.Object, scheduler threading.Scheduler) threading.Runner {
	s := c.search.take()
	if s == nil {
		s = c.newState()
	}
	s.scheduler, s.setting, s.started, s.index = scheduler, c.setting, 0, 0
	s.parent = self.Name
	if c.explored {
		s.parent = ""
	}
	s.binder.Sandbox.Reuse(sandbox.NewRandom(c.seed))
	if thread, ok := scheduler.(*live.Thread); ok {
		thread.Watch = watch{s.binder.Sandbox}
	}
	return &runner{c, s, self.Name}
}

func (c *code) newState() *state {
	var s *state
	options := sandbox.ThreadOptions{Halted: c.group.Stopped}
	if c.search != nil {
		options.Halted = c.group.main.binder.Sandbox.Interrupted
	}
	if c.repeats {
		options.Compute = func(L *lua.LState) { s.do(L, threading.Op{Verb: threading.Compute}) }
	}
	b := &bind.Binder{Sandbox: c.origin.NewThread(options)}
	L, vectors := b.Sandbox.L, vec3.Open(b)
	s = newState(c.group, b, vectors, body.OpenHits(b, vectors, nil))
	s.setting, b.Flat = c.setting, func() bool { return s.flat }
	calls := s.calls()
	for i := range callEntries {
		if run := calls[callEntries[i].Name]; run != nil {
			L.SetGlobal(callEntries[i].Name, b.Function(&callEntries[i], run))
		}
	}
	L.SetGlobal("vec3", b.Function(&vec3.Entries[0], vectors.Make))
	s.openWorld()
	s.builtIns.addGlobals(L)
	return s
}

// runner implements threading.Runner.
type runner struct {
	code  *code
	state *state
	name  string
}

func (r *runner) Run() (results threading.Value, err error) {
	box := r.state.binder.Sandbox
	if r.code.search == nil {
		defer box.Close()
	} else {
		defer r.code.search.release(r.state)
	}
	_, err = box.Call(box.L.NewFunction(func(L *lua.LState) int {
		if methods := r.code.strings; methods != nil {
			stringMetatable(L).RawSetString("__index", methods.Unpack(box.L, &r.state.border, box.Freeze)[0])
		}
		results = r.call(L, r.code.call.Unpack(box.L, &r.state.border, box.Freeze))
		return 0
	}))
	if fault, ok := errors.AsType[*sandbox.Error](err); ok {
		return nil, &sandbox.Error{
			File: fault.File, Line: fault.Line, SourceLine: fault.SourceLine, Traceback: fault.Traceback,
			Message: "thread " + strings.TrimPrefix(r.name, "thread ") + ": " + fault.Message, Limit: fault.Limit, Varies: fault.Varies,
		}
	}
	return results, err
}

func (r *runner) call(L *lua.LState, call []lua.LValue) threading.Value {
	s, share := r.state, r.code.share
	if share.chunk > 0 {
		for first := share.first; first <= share.last; first += share.stride {
			for s.index = first; s.index <= min(first+share.chunk-1, share.last); s.index++ {
				sandbox.Poll(L)
				L.Push(call[0])
				L.Push(lua.LNumber(s.index))
				L.Call(1, 0)
			}
		}
		return nil
	}
	for _, v := range call {
		L.Push(v)
	}
	L.Call(len(call)-1, lua.MultRet)
	switch {
	case r.code.explored:
		return s.message(L, L.Get(1))
	case L.GetTop() == 0:
		return nil
	}
	return parcel{s.pack(L, arguments(L, 1)...), "its results"}
}

func (r *runner) Computed() int { return r.state.binder.Sandbox.Instructions() }

func (r *runner) Describe(emit func(any)) bool {
	s := r.state
	emit(s.index)
	emit(s.started)
	emit(len(s.trail))
	for _, result := range s.trail {
		emit(result)
	}
	return s.binder.Sandbox.Describe(emit, func(v lua.LValue) (any, bool) {
		if value, ok := s.plain(v); ok {
			return value, true
		}
		name, ok := s.builtIns.names[v]
		return name, ok
	})
}
