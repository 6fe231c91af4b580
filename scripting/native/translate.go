// Package native turns a Lua function into an expr.Program, if the program gives the same results bit for bit.
//
// It interprets the function's bytecode with symbols in place of the body's values. Everything else that the function
// reads, such as upvalues, globals and params, is taken as it is now, so a program holds only until Lua next runs.
// The interpreter changes nothing in the Lua state: what it cannot do without an effect, it refuses.
package native

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// Past these bounds a function is left to Lua. They keep the interpreter's own memory and time small.
const (
	mostDepth       = 100
	mostObjects     = 20_000  // tables, their entries and closures
	mostSpeculative = 200_000 // instructions in branches, which may never be taken
)

// Host describes the values that Rubble adds to Lua.
type Host struct {
	// Vector reads a vec3, or a table that stands for one.
	Vector func(lua.LValue) (world.Vec3, bool)
	// Flat reports whether a vector may have two numbers.
	Flat func() bool
	// OnlyReads reports whether a Go function that serves as __index has no effect.
	OnlyReads func(*lua.LFunction) bool
	Bodies
}

// Bodies describes the bodies of a Lua state.
type Bodies interface {
	// LivingID returns the id of a body, if the value is one that is in the world.
	LivingID(lua.LValue) (world.ID, bool)
	// DataOf returns the data of such a body.
	DataOf(lua.LValue) lua.LValue
	// AttributeIndex returns the place of an attribute, or -1.
	AttributeIndex(name string) int
	// HasField reports whether bodies have a field, and Takes whether a value can be assigned to it.
	HasField(name string) bool
	Takes(field string, value lua.LValue) bool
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

// Translation holds either a program or a refusal. The program fails wherever Lua would raise an error.
type Translation struct {
	Program *expr.Program
	Refusal *Refusal

	Pull        *expr.Program // of a potential, as pair.Potential says
	Forceless   bool          // the potential reads where bodies are, and has no slope by their distance
	Assignments []Assignment  // of each
}

// translate runs a trace. The error is a limit or an interruption, as a *sandbox.Error.
func (tr *Translator) translate(purpose purpose, run func(*trace) Translation) (translation Translation, err error) {
	err = tr.state.Supervise(func(stopped func() bool) (file string, line int) {
		t := &trace{Translator: tr, purpose: purpose, stopped: stopped, ways: ways{guard: always, sound: expr.Constant(1)}}
		defer func() {
			file, line = t.place()
			switch cause := recover().(type) {
			case nil:
			case *Refusal:
				translation = Translation{Refusal: cause}
			default:
				panic(cause)
			}
		}()
		translation = run(t)
		t.checkBranches()
		t.noteLength()
		if t.tooLong != nil {
			panic(t.tooLong)
		}
		return t.place()
	})
	return translation, err
}

// trace is one run of a function, down all its ways.
type trace struct {
	*Translator
	ways
	purpose      purpose
	skipsEffects bool
	stopped      func() bool

	own        ownBody
	readsPlace bool // of any body

	depth, objects, speculative int
	tooLong                     *Refusal
}

// refuseEffect is refuse for an effect, which the trace may be skipping instead.
func (t *trace) refuseEffect(format string, args ...any) {
	if !t.skipsEffects {
		t.refuse(format, args...)
	}
}

// noteLength records the place at which the program grew too long. The trace goes on, so that an endless loop meets
// the time limit instead of falling back.
func (t *trace) noteLength() {
	if t.tooLong == nil && t.TooLong() {
		t.tooLong = t.refusal(fmt.Sprintf("takes more than %d operations", expr.MostOperations))
	}
}

func (t *trace) countObject() {
	t.objects++
	if t.objects > mostObjects {
		t.refuse("makes too many tables or functions")
	}
}
