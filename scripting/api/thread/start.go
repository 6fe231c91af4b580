package thread

import (
	"cmp"
	"fmt"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/engine/worker/osthread"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/clone"
	"rubble/scripting/sandbox"
)

// arguments returns those of the running Go function, from number first on.
func arguments(L *lua.LState, first int) (values []lua.LValue) {
	for i := first; i <= L.GetTop(); i++ {
		values = append(values, L.Get(i))
	}
	return values
}

func (s *state) thread(c bind.Call) {
	first, name, placement := 1, sandbox.TargetName(c.L), osthread.Placement{CPU: -1}
	if c.L.Get(1).Type() == lua.LTTable {
		options := c.Table(0)
		first, name = 2, cmp.Or(options.Get("name").Text, name)
		placement = osthread.Placement{Priority: int(options.Get("priority").Number), CPU: int(options.Get("cpu").Number)}
	}
	c.Check(&functionKey, c.L.Get(first))
	work := s.prepare(c, arguments(c.L, first)...)
	work.placement = placement
	c.Return(s.Import(s.start(c.L, name, work)))
}

func (s *state) parallelFor(c bind.Call) {
	first, last, fn, options := int64(c.Arg(0).Number), int64(c.Arg(1).Number), c.Arg(2).Lua, c.Table(3)
	if last < first {
		return
	}
	work := s.prepare(c, fn)
	threads, count := int64(world.Cores()), last-first+1
	if s.repeats {
		threads = 2
	}
	threads = min(cmp.Or(int64(options.Get("threads").Number), threads), count, threading.MostThreads)
	chunk := min(cmp.Or(int64(options.Get("chunk").Number), (count+threads-1)/threads), count)
	var started []*threading.Object
	for k := range min(threads, (count+chunk-1)/chunk) {
		work.share = share{first: first + k*chunk, last: last, chunk: chunk, stride: threads * chunk}
		started = append(started, s.start(c.L, fmt.Sprintf("parallel_for %d", k+1), work))
	}
	for _, thread := range started {
		s.do(c.L, threading.Op{Verb: threading.Join, Object: thread})
	}
}

// prepare copies a function and its arguments for threads that this state is about to start.
func (s *state) prepare(c bind.Call, call ...lua.LValue) code {
	c.MayChange()
	if g := s.group; s.isMain() {
		schedule, seed := g.host.Schedule()
		s.seed, s.flat = uint64(seed), s.binder.IsFlat()
		s.repeats = g.Schedule(schedule == Seeded, s.seed)
		g.watchBodies()
	}
	return s.newCode(c.L, call...)
}

// Every number that Lua computes is garbage, and a small heap is collected after each 2 MB of it. That takes a second
// core's time, which two threads need for themselves. The ballast is never touched, so it takes no real memory.
var keepBallast = sync.OnceValue(func() []byte { return make([]byte, 32<<20) })

func (s *state) newCode(L *lua.LState, call ...lua.LValue) code {
	keepBallast()
	return code{
		group: s.group, origin: s.binder.Sandbox.Origin(), call: s.pack(L, call...), strings: s.stringMethods(L),
		setting: s.setting, placement: osthread.Placement{CPU: -1},
	}
}

func stringMetatable(L *lua.LState) *lua.LTable { return L.GetMetatable(lua.LString("")).(*lua.LTable) }

func (s *state) stringMethods(L *lua.LState) *clone.Parcel {
	if methods, ok := stringMetatable(L).RawGetString("__index").(*lua.LTable); ok {
		for _, method := range sandbox.Pairs(methods) {
			if s.builtIns.nameOf(method) == foreign {
				return clone.Pack(&s.border, func() { sandbox.Poll(L) }, "string", methods)
			}
		}
	}
	return nil
}

func (s *state) start(L *lua.LState, name string, work code) *threading.Object {
	s.started++
	work.seed = childSeed(s.seed, s.started)
	switch {
	case name != "":
	case s.parent == "":
		name = fmt.Sprint("thread ", s.started)
	default:
		name = fmt.Sprint(s.parent, ".", s.started)
	}
	thread, err := s.scheduler.Make(&threading.Object{Kind: threading.Thread, Name: name, Code: &work})
	s.must(L, err)
	s.do(L, threading.Op{Verb: threading.Start, Object: thread})
	return thread
}

// childSeed depends only on who started a thread and how many it had started, never on timing.
func childSeed(parent uint64, nth int) uint64 {
	const odd = 0xd1342543de82ef95
	mixed := (parent ^ 1<<63) * odd
	return (mixed^mixed>>29)*odd + uint64(nth)
}
