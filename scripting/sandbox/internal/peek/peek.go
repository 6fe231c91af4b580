// Package peek reaches the few private fields of gopher-lua that its API does not
// offer. It is the only unsafe code of the sandbox. Fields are found by name and
// checked when the program starts, so a version with another layout fails every test.
package peek

import (
	"fmt"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Frame mirrors one call on a thread's stack. Read it only.
type Frame struct {
	Idx        int // how many calls lie below it
	Fn         *lua.LFunction
	Parent     *Frame
	Pc         int // of the next instruction
	Base       int
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int
	TailCall   int
}

var (
	threadFrame     = field(reflect.TypeFor[lua.LState](), "currentFrame", "*lua.callFrame")
	threadRegistry  = field(reflect.TypeFor[lua.LState](), "reg", "*lua.registry")
	registryArray   = field(threadRegistry.Type.Elem(), "array", "[]lua.LValue")
	tableArray      = field(reflect.TypeFor[lua.LTable](), "array", "[]lua.LValue")
	tableKeys       = field(reflect.TypeFor[lua.LTable](), "keys", "[]lua.LValue")
	tableKeyIndex   = field(reflect.TypeFor[lua.LTable](), "k2i", "map[lua.LValue]int")
	stringConstants = field(reflect.TypeFor[lua.FunctionProto](), "stringConstants", "[]string")
)

func init() {
	for mirror := range reflect.TypeFor[Frame]().Fields() {
		actual, ok := threadFrame.Type.Elem().FieldByName(mirror.Name)
		if !ok || actual.Offset != mirror.Offset || actual.Type.Kind() != mirror.Type.Kind() {
			panic("peek: gopher-lua's call frame has changed at " + mirror.Name)
		}
	}
}

func field(owner reflect.Type, name, typeName string) reflect.StructField {
	f, ok := owner.FieldByName(name)
	if !ok || f.Type.String() != typeName {
		panic(fmt.Sprintf("peek: gopher-lua's %v has no field %s of type %s", owner, name, typeName))
	}
	return f
}

// TopFrame returns the innermost call of a thread, or nil.
func TopFrame(thread *lua.LState) *Frame {
	return *(**Frame)(unsafe.Add(unsafe.Pointer(thread), threadFrame.Offset))
}

// Registers returns all of a thread's slots; those not in use may be nil.
func Registers(thread *lua.LState) []lua.LValue {
	registry := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(thread), threadRegistry.Offset))
	return *(*[]lua.LValue)(unsafe.Add(registry, registryArray.Offset))
}

// Array returns a table's array part.
func Array(t *lua.LTable) *[]lua.LValue {
	return (*[]lua.LValue)(unsafe.Add(unsafe.Pointer(t), tableArray.Offset))
}

// Keys returns every key that a table's hash part has ever held, oldest first.
func Keys(t *lua.LTable) *[]lua.LValue {
	return (*[]lua.LValue)(unsafe.Add(unsafe.Pointer(t), tableKeys.Offset))
}

// KeyIndex returns the position of each key in Keys.
func KeyIndex(t *lua.LTable) *map[lua.LValue]int {
	return (*map[lua.LValue]int)(unsafe.Add(unsafe.Pointer(t), tableKeyIndex.Offset))
}

// IndexConstants fills the copy of a function's string constants that the VM reads.
func IndexConstants(proto *lua.FunctionProto) {
	texts := make([]string, len(proto.Constants))
	for i, constant := range proto.Constants {
		if text, ok := constant.(lua.LString); ok {
			texts[i] = string(text)
		}
	}
	*(*[]string)(unsafe.Add(unsafe.Pointer(proto), stringConstants.Offset)) = texts
}

// Address returns where a value's content lies, to tell shared values from copies.
func Address(v lua.LValue) uintptr {
	if text, ok := v.(lua.LString); ok {
		return uintptr(unsafe.Pointer(unsafe.StringData(string(text))))
	}
	return (*[2]uintptr)(unsafe.Pointer(&v))[1]
}
