package thread

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/engine/threading/live"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/vec3"
	"rubble/scripting/sandbox"
)

// state is one Lua state that can use shared objects: the script's own, or a thread's.
type state struct {
	group  *Group
	binder *bind.Binder
	border
	lists *lists

	scheduler threading.Scheduler
	setting
	parent  string // what the unnamed threads that it starts are called after; empty for a first thread
	started int    // threads
	index   int64  // that a thread of parallel_for is at
	trail   []any  // the results so far of a call that takes several steps; nil outside one
}

// setting is what a thread's run takes place in. The script's own state renews it each time that it starts a thread.
type setting struct {
	seed    uint64
	repeats bool         // under the seeded schedule or explore
	search  *exploration // nil unless under explore
	flat    bool         // the world is flat, so a vector may have two numbers
}

func newState(g *Group, b *bind.Binder, vectors *vec3.Class, hits bind.Class[world.Hit]) *state {
	s := &state{group: g, binder: b}
	s.border = border{owner: s, vectors: vectors, hits: hits, builtIns: newBuiltIns()}
	s.builtIns.addMethods(b.Sandbox.L, &vec3.Entries[1], vectors.New(world.Vec3{}))
	s.openClasses()
	s.lists = openLists(s)
	return s
}

func (s *state) isMain() bool { return s == s.group.main }

// do takes a step for the running Go function, and raises what goes wrong.
func (s *state) do(L *lua.LState, op threading.Op) threading.Value {
	op.Site.File, op.Site.Line = sandbox.Where(L)
	var result threading.Value
	var err error
	if during := s.binder.ReadOnly; during == "" {
		result, err = s.scheduler.Do(op)
	} else if op.Verb == threading.Get || op.OnField() && op.Verb != threading.Write {
		result, err = s.group.Owner.DoAlone(op)
	} else {
		err = errors.New("a " + during + " function may only read shared objects")
	}
	s.must(L, err)
	s.binder.Sandbox.Stepped()
	if s.search != nil {
		s.binder.Sandbox.Rest() // the search has a budget of its own
	}
	if misuse, ok := result.(threading.Misuse); ok {
		sandbox.Raise(L, errors.New(string(misuse)))
	}
	if s.trail != nil {
		s.trail = append(s.trail, result)
	}
	return result
}

// inSteps runs a call that keeps results in Go between its steps, so that explore can tell where in it a thread is.
func (s *state) inSteps(work func() int) int {
	if s.search != nil {
		s.trail = []any{}
		defer func() { s.trail = nil }()
	}
	return work()
}

// must raises a scheduler's error. A script can catch none but a deadlock.
func (s *state) must(L *lua.LState, err error) {
	if err == nil {
		return
	}
	if _, isLimit := errors.AsType[live.LimitError](err); !isLimit && !errors.Is(err, threading.ErrStopped) {
		sandbox.Raise(L, err)
	}
	sandbox.Poll(L)
	if s.isMain() && s.group.Failure() != nil {
		err = s.group.Failure()
	}
	sandbox.RaiseLimit(L, "%v", err)
}

// watch implements live.Watch.
type watch struct{ *sandbox.State }

func (w watch) MustStop() bool { return w.Stopped() }
