// Package native turns a Lua function into an expr.Program, if the program gives the same results bit for bit.
//
// It interprets the function's bytecode with symbols in place of the body's values. Everything else that the function
// reads, such as upvalues, globals and params, is taken as it is now, so a program holds only until Lua next runs.
// The interpreter changes nothing in the Lua state: what it cannot do without an effect, it refuses.
package native

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// Past these bounds a function is left to Lua. They keep the interpreter's own memory and time small.
const (
	mostPaths       = 32
	mostDepth       = 100
	mostObjects     = 20_000  // tables, their entries and closures
	mostSpeculative = 200_000 // instructions after a branch on the time, which may never be taken
)

// Host describes the values that Rubble adds to Lua.
type Host struct {
	// Vector reads a vec3, or a table that stands for one.
	Vector func(lua.LValue) (world.Vec3, bool)
	// Flat reports whether a vector may have two numbers.
	Flat func() bool
	// OnlyReads reports whether a Go function that serves as __index has no effect.
	OnlyReads func(*lua.LFunction) bool
}

// Translator translates the functions of one Lua state. It is not safe for concurrent use.
type Translator struct {
	state     *sandbox.State
	host      Host
	builtins  map[*lua.LFunction]*builtin // by identity, as a script can give their names to others
	effectful []lua.LValue
}

// New returns a translator. The state must have the global vec3, and must not have run a script yet.
func New(state *sandbox.State, host Host) *Translator {
	return &Translator{state: state, host: host, builtins: findBuiltins(state), effectful: findEffectful(state)}
}

// Refusal says why a function has no program.
type Refusal struct {
	File   string
	Line   int
	Reason string // completes a sentence that begins with "it"
	Raises bool   // Lua will probably raise an error here, with a better message
}

// Translation holds either a program or a refusal.
type Translation struct {
	Program *expr.Program
	Refusal *Refusal
}

// Force translates fn(body, time). The program fails exactly where Lua would raise an error, or give a force that
// is out of range. The error is a limit or an interruption, as a *sandbox.Error.
func (tr *Translator) Force(fn lua.LValue) (Translation, error) {
	return tr.translate(func(t *trace) []expr.Value {
		result := first(t.call(t.lift(fn), []value{{kind: theBody}, number(t.Input(expr.Time))}))
		if result.isNil() {
			return nil
		}
		force := t.asVector(result)
		t.require(world.Largest, force[:]...)
		return force[:]
	})
}

// Restitution translates fn(speed) in the same way. The program fails on NaN, and does not clamp.
func (tr *Translator) Restitution(fn lua.LValue) (Translation, error) {
	return tr.translate(func(t *trace) []expr.Value {
		result := t.asNumber(first(t.call(t.lift(fn), []value{number(t.Input(expr.Speed))})))
		t.require(math.Inf(1), result)
		return []expr.Value{result}
	})
}

func (tr *Translator) translate(run func(*trace) []expr.Value) (translation Translation, err error) {
	err = tr.state.Supervise(func(stopped func() bool) (file string, line int) {
		t := &trace{}
		defer func() {
			file, line = t.where()
			switch cause := recover().(type) {
			case nil:
			case *Refusal:
				translation.Refusal = cause
			default:
				panic(cause)
			}
		}()
		var paths []expr.Path
		for pending := [][]bool{nil}; len(pending) > 0; pending = append(pending[1:], t.untaken...) {
			*t = trace{Translator: tr, stopped: stopped, choices: pending[0], otherPaths: len(paths) + len(pending) - 1}
			path, fits := t.Path(run(t)...)
			if !fits {
				t.noteLength()
				panic(t.tooLong)
			}
			paths = append(paths, path)
		}
		translation.Program = expr.NewProgram(paths[0], paths[1:]...)
		return t.where()
	})
	return translation, err
}

// trace is one run of a function, down one path.
type trace struct {
	*Translator
	expr.Builder
	stopped func() bool

	proto *lua.FunctionProto // of the current instruction
	pc    int

	choices    []bool // the outcome to assume for each comparison of the time, in order
	decided    []decision
	untaken    [][]bool
	otherPaths int

	depth, objects, speculative int
	tooLong                     *Refusal
}

func (t *trace) where() (file string, line int) {
	if t.proto == nil {
		return "", 0
	}
	return t.proto.SourceName, t.proto.DbgSourcePositions[t.pc]
}

// refuse abandons the translation.
func (t *trace) refuse(format string, args ...any) { panic(t.refusal(format, args...)) }

// refuseError is refuse for a place where Lua is expected to raise an error.
func (t *trace) refuseError(format string, args ...any) {
	refusal := t.refusal(format, args...)
	refusal.Raises = len(t.decided) == 0
	panic(refusal)
}

func (t *trace) refusal(format string, args ...any) *Refusal {
	file, line := t.where()
	return &Refusal{File: file, Line: line, Reason: fmt.Sprintf(format, args...)}
}

// noteLength records the place at which the path grew too long. The trace goes on, so that an endless loop meets
// the time limit instead of falling back.
func (t *trace) noteLength() {
	if t.tooLong == nil && t.TooLong() {
		t.tooLong = t.refusal("takes more than %d operations", expr.MostOperations)
	}
}

func (t *trace) require(most float64, values ...expr.Value) {
	for _, v := range values {
		t.Require(v, most)
	}
}

func (t *trace) countObject() {
	t.objects++
	if t.objects > mostObjects {
		t.refuse("makes too many tables or functions")
	}
}
