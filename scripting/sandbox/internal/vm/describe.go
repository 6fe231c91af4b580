package vm

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

var upvalueIndex = field(reflect.TypeFor[lua.Upvalue](), "index", "int")

// Running returns the thread that runs now.
func (s *Stack) Running() *lua.LState { return s.threads[len(s.threads)-1].LState }

// Opcode returns the kind of instruction that a Lua function is at.
func (f *Frame) Opcode() uint32 { return f.Fn.Proto.Code[f.Pc-1] >> 26 }

// Describer writes out all that decides how a stack of calls will go on, as comparable values.
// Equal series mean equal futures.
type Describer struct {
	Emit func(any)
	// InUse returns how many registers hold values when a function is at that instruction.
	InUse func(proto *lua.FunctionProto, pc int) int
	// Known returns what stands for a value that is not to be looked into, such as a userdata or a Go function.
	Known func(lua.LValue) (any, bool)

	numbers map[any]int // in order of meeting, which tells aliases from copies
	pending []lua.LValue
	hidden  bool
}

type marker byte

// Describe reports false if Go code holds part of the state, as table.sort does while it calls a comparison.
// The outermost call is taken to hold none.
func (d *Describer) Describe(stack *Stack) bool {
	d.numbers = map[any]int{}
	for _, thread := range stack.threads {
		d.value(thread.LState)
	}
	for i := 0; i < len(d.pending) && !d.hidden; i++ {
		switch v := d.pending[i].(type) {
		case *lua.LTable:
			d.value(v.Metatable)
			for key, value := range Pairs(v) {
				d.value(key)
				d.value(value)
			}
		case *lua.LFunction:
			d.function(v)
		case *lua.LState:
			d.thread(v, i == 0)
		}
		d.Emit(marker('.'))
	}
	return !d.hidden
}

// isNew emits the number of something that has an identity.
func (d *Describer) isNew(identity any) bool {
	number, met := d.numbers[identity]
	if !met {
		number = len(d.numbers)
		d.numbers[identity] = number
	}
	d.Emit(number)
	return !met
}

func (d *Describer) value(v lua.LValue) {
	switch v := v.(type) {
	case nil, *lua.LNilType:
		d.Emit(nil)
	case lua.LNumber:
		d.Emit(float64(v))
	case lua.LString:
		d.Emit(string(v))
	case lua.LBool:
		d.Emit(v)
	default:
		if standIn, ok := d.Known(v); ok {
			d.Emit(standIn)
		} else if d.isNew(v) {
			d.Emit(v.Type())
			d.pending, d.hidden = append(d.pending, v), d.hidden || v.Type() == lua.LTUserData
		}
	}
}

func (d *Describer) function(fn *lua.LFunction) {
	if fn.IsG {
		// The closures of coroutine.wrap and string.gmatch keep all their state in upvalues. No other Go function has any.
		d.hidden = d.hidden || len(fn.Upvalues) == 0
		d.Emit(len(fn.Upvalues))
	} else {
		d.Emit(fn.Proto)
		d.value(fn.Env)
	}
	for _, upvalue := range fn.Upvalues {
		if !d.isNew(upvalue) {
			continue
		}
		if !upvalue.IsClosed() {
			d.Emit(marker('^'))
			d.Emit(*(*int)(unsafe.Add(unsafe.Pointer(upvalue), upvalueIndex.Offset)))
		}
		d.value(upvalue.Value())
	}
}

func (d *Describer) thread(thread *lua.LState, outermost bool) {
	top, slots := TopFrame(thread), registers(thread)
	values := func(from, to int) {
		for _, v := range slots[from:min(to, len(slots))] {
			d.value(v)
		}
		d.Emit(marker(','))
	}
	d.Emit(thread.Dead)
	if thread.Dead {
		return
	}
	if top == nil { // a coroutine that has not begun
		values(0, thread.GetTop())
	}
	for frame := top; frame != nil; frame = frame.Parent {
		switch {
		case frame.Fn.IsG && outermost && frame.Parent == nil:
		case frame.Fn.IsG:
			d.hidden = d.hidden || frame != top
			standIn, _ := d.Known(frame.Fn)
			d.Emit(standIn)
			values(frame.LocalBase, frame.LocalBase+frame.NArgs)
		default:
			d.value(frame.Fn)
			d.Emit(frame.Pc)
			values(frame.Base+1, frame.LocalBase) // the extra arguments
			if in := frame.Instruction(); in.Op == lua.OP_CALL || in.Op == lua.OP_TAILCALL {
				values(frame.LocalBase, frame.LocalBase+in.A)
			} else {
				values(frame.LocalBase, frame.LocalBase+d.InUse(frame.Fn.Proto, frame.Pc-1))
			}
		}
	}
}
