package vm

import (
	"reflect"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

var (
	threadStack    = field(reflect.TypeFor[lua.LState](), "stack", "lua.callFrameStack")
	threadUpvalues = field(reflect.TypeFor[lua.LState](), "uvcache", "*lua.Upvalue")
	upvalueNext    = field(reflect.TypeFor[lua.Upvalue](), "next", "*lua.Upvalue")
	registryTop    = field(threadRegistry.Type.Elem(), "top", "int")
)

// coroutineImage is a coroutine that is suspended, or has not begun.
type coroutineImage struct {
	thread    *lua.LState
	registers []lua.LValue
	top       int
	calls     []Frame // the outermost first
	begun     bool
	open      *lua.Upvalue // the first of those that lie in its registers
}

func privateField[T any](owner unsafe.Pointer, f reflect.StructField) *T {
	return (*T)(unsafe.Add(owner, f.Offset))
}

func registryOf(thread *lua.LState) unsafe.Pointer {
	return *privateField[unsafe.Pointer](unsafe.Pointer(thread), threadRegistry)
}

// callStack is a thread's stack of calls. Its type is private, but its methods are not.
type callStack struct{ reflect.Value }

func stackOf(thread *lua.LState) callStack {
	return callStack{reflect.NewAt(threadStack.Type, unsafe.Add(unsafe.Pointer(thread), threadStack.Offset)).Elem().Elem()}
}

func (s callStack) call(method string, args ...reflect.Value) []reflect.Value {
	return s.MethodByName(method).Call(args)
}

func (s callStack) len() int { return int(s.call("Sp")[0].Int()) }

func (s callStack) at(i int) *Frame {
	return (*Frame)(s.call("At", reflect.ValueOf(i))[0].UnsafePointer())
}

func (w *imageWalk) takeCoroutine(thread *lua.LState) {
	if thread.Dead {
		w.dead = append(w.dead, thread)
		return
	}
	image := coroutineImage{
		thread: thread, registers: slices.Clone(registers(thread)), top: *privateField[int](registryOf(thread), registryTop),
		begun: TopFrame(thread) != nil, open: *privateField[*lua.Upvalue](unsafe.Pointer(thread), threadUpvalues),
	}
	for stack, i := stackOf(thread), 0; i < stack.len(); i++ {
		image.calls = append(image.calls, *stack.at(i))
		w.add(image.calls[i].Fn)
	}
	for upvalue := image.open; upvalue != nil; upvalue = *privateField[*lua.Upvalue](unsafe.Pointer(upvalue), upvalueNext) {
		w.takeUpvalue(upvalue)
	}
	w.add(image.registers...)
	w.coroutines, w.Bytes = append(w.coroutines, image), w.Bytes+threadBytes
}

func (image *coroutineImage) restore() {
	thread, stack := image.thread, stackOf(image.thread)
	thread.Dead, thread.Parent = false, nil
	*privateField[[]lua.LValue](registryOf(thread), registryArray) = slices.Clip(slices.Clone(image.registers)) // the VM takes its capacity for its length
	*privateField[int](registryOf(thread), registryTop) = image.top
	*privateField[*lua.Upvalue](unsafe.Pointer(thread), threadUpvalues) = image.open
	for range stack.len() {
		stack.call("Pop")
	}
	var top *Frame
	for i, call := range image.calls {
		stack.call("Push", reflect.Zero(threadFrame.Type.Elem()))
		call.Parent, top = top, stack.at(i)
		*top = call
	}
	if !image.begun {
		top = nil
	}
	*privateField[*Frame](unsafe.Pointer(thread), threadFrame) = top
}
