package sandbox

import (
	"sync/atomic"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

// Origin is what the state of a script's thread takes from the state that starts it. It is safe for concurrent use.
type Origin struct {
	limits  Limits
	sources sources
	pool    *atomic.Int64
}

// Origin returns the means to make states that can run this one's functions, and that share its memory limit.
func (s *State) Origin() Origin {
	if s.runner.watch == nil {
		s.sources.operators = s.operators
	}
	s.sources.lent = true
	return Origin{s.Limits(), s.sources, s.runner.guard.memory.pool}
}

// Charge adds to the memory that counts as the script's, and reports whether that is still within the limit.
func (o Origin) Charge(bytes int64) bool { return o.pool.Add(bytes) <= o.limits.Memory }

// ThreadOptions connect a thread's state to its scheduler.
type ThreadOptions struct {
	Halted func() bool // is asked every few milliseconds whether the running call must end
	// Compute, which may be nil, is called after a fixed number of instructions without Stepped. Describe works there.
	Compute func(*lua.LState)
}

// NewThread returns a state whose code cannot assign to globals, nor change what Freeze is given.
func (o Origin) NewThread(options ThreadOptions) *State {
	s := New(Options{Limits: o.limits})
	s.sources = o.sources
	g := &s.runner.guard
	g.halted, g.memory.pool, g.memory.ofThread = options.Halted, o.pool, true
	s.runner.watch = &watch{compute: options.Compute}
	s.runner.watch.guardLibraries(s.L)
	return s
}

// Reuse prepares a thread's state for another run, which will go as if the state were new.
func (s *State) Reuse(random *Random) {
	s.SetRandom(random)
	s.runner.watch.reset()
	*serialsOf(s.L) = serials{numbers: map[weak.Pointer[byte]]int{}}
}

// Rest starts the running call's time limit afresh.
func (s *State) Rest() {
	g := &s.runner.guard
	g.scriptTime, g.totalTime, g.repeats = 0, 0, Repeats{}
}

// Interrupted reports whether Interrupt has come during the running call. Unlike Stopped, it charges no time.
func (s *State) Interrupted() bool { return s.runner.guard.interrupted.Load() }

// Stepped says that a thread has just met its scheduler.
func (s *State) Stepped() {
	if w := s.runner.watch; w != nil {
		w.instructions = 0
	}
}

// Instructions returns how many a thread has run since Stepped. Those of other states are not counted.
func (s *State) Instructions() int {
	if w := s.runner.watch; w != nil {
		return w.instructions
	}
	return 0
}

// Describe emits comparable values for the calls in progress in a thread's state and all that they can reach, and
// reports false if Go code holds part of that. Known returns what stands for a userdata or a Go function.
func (s *State) Describe(emit func(any), known func(lua.LValue) (any, bool)) bool {
	type frozenTable int
	emit(*s.random.stream)
	d := vm.Describer{
		Emit:  emit,
		InUse: func(proto *lua.FunctionProto, pc int) int { return int(s.sources.notes[proto].InUse[pc]) },
		Known: func(v lua.LValue) (any, bool) {
			if copied, ok := s.runner.watch.frozen[v]; ok {
				return frozenTable(copied.number), true
			}
			if fn, ok := v.(*lua.LFunction); ok && s.sources.isOperator(fn) {
				return fn, true
			}
			return known(v)
		},
	}
	return d.Describe(&s.runner.stack)
}

// TargetName returns the name of the variable that gets the result of the running Go function, or "".
func TargetName(L *lua.LState) string {
	caller := vm.TopFrame(L).Parent
	if caller == nil || caller.Fn.IsG {
		return ""
	}
	faults := faultsOf(L)
	target := faults.sources.notes[caller.Fn.Proto].Targets[caller.Pc-1]
	if target.IsItem {
		switch key := faults.instructionOf(L, caller).value(target.Operand).(type) {
		case lua.LNumber, lua.LString:
			const longest = 40
			return target.Name + "[" + shorten(ToString(L, key), longest) + "]"
		}
	}
	return target.Name
}

func (s *sources) isOperator(fn *lua.LFunction) bool {
	o := &s.operators
	return fn == o.Concat || fn == o.Modulo || fn == o.Power || fn == o.Length || fn == o.ForValue
}
