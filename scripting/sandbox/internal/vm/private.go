// Package vm holds all that depends on gopher-lua's private parts: its fields, the format of its instructions, the
// layout of its tables, how it switches threads, and the wording of its errors. Each assumption has a test.
package vm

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

// Fields are found by name when the program starts, so a version with another layout fails every test.
var (
	threadFrame     = field(reflect.TypeFor[lua.LState](), "currentFrame", "*lua.callFrame")
	threadRegistry  = field(reflect.TypeFor[lua.LState](), "reg", "*lua.registry")
	registryArray   = field(threadRegistry.Type.Elem(), "array", "[]lua.LValue")
	tableArray      = field(reflect.TypeFor[lua.LTable](), "array", "[]lua.LValue")
	tableStrings    = field(reflect.TypeFor[lua.LTable](), "strdict", "map[string]lua.LValue")
	tableOthers     = field(reflect.TypeFor[lua.LTable](), "dict", "map[lua.LValue]lua.LValue")
	tableKeys       = field(reflect.TypeFor[lua.LTable](), "keys", "[]lua.LValue")
	tableKeyIndex   = field(reflect.TypeFor[lua.LTable](), "k2i", "map[lua.LValue]int")
	stringConstants = field(reflect.TypeFor[lua.FunctionProto](), "stringConstants", "[]string")
)

func field(owner reflect.Type, name, typeName string) reflect.StructField {
	f, ok := owner.FieldByName(name)
	if !ok || f.Type.String() != typeName {
		panic(fmt.Sprintf("vm: gopher-lua's %v has no field %s of type %s", owner, name, typeName))
	}
	return f
}

// TopFrame returns the innermost call of a thread, or nil.
func TopFrame(thread *lua.LState) *Frame {
	return *(**Frame)(unsafe.Add(unsafe.Pointer(thread), threadFrame.Offset))
}

// registers returns all of a thread's slots; those not in use may be nil.
func registers(thread *lua.LState) []lua.LValue {
	registry := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(thread), threadRegistry.Offset))
	return *(*[]lua.LValue)(unsafe.Add(registry, registryArray.Offset))
}

func arrayPart(t *lua.LTable) *[]lua.LValue {
	return (*[]lua.LValue)(unsafe.Add(unsafe.Pointer(t), tableArray.Offset))
}

// hashSize counts the keys of a table's hash part that have a value.
func hashSize(t *lua.LTable) int {
	return len(*(*map[string]lua.LValue)(unsafe.Add(unsafe.Pointer(t), tableStrings.Offset))) +
		len(*(*map[lua.LValue]lua.LValue)(unsafe.Add(unsafe.Pointer(t), tableOthers.Offset)))
}

// hashKeys returns the keys of a table's hash part, deleted ones too, oldest first.
func hashKeys(t *lua.LTable) *[]lua.LValue {
	return (*[]lua.LValue)(unsafe.Add(unsafe.Pointer(t), tableKeys.Offset))
}

// keyIndex returns the position of each key in hashKeys.
func keyIndex(t *lua.LTable) *map[lua.LValue]int {
	return (*map[lua.LValue]int)(unsafe.Add(unsafe.Pointer(t), tableKeyIndex.Offset))
}

// Finish sizes a compiled function's frame, and fills the copy of its string constants that the VM reads.
func Finish(proto *lua.FunctionProto, registersUsed int) {
	proto.NumUsedRegisters = uint8(registersUsed + 2) // the VM's tail call drops the last one
	texts := make([]string, len(proto.Constants))
	for i, constant := range proto.Constants {
		if text, ok := constant.(lua.LString); ok {
			texts[i] = string(text)
		}
	}
	*(*[]string)(unsafe.Add(unsafe.Pointer(proto), stringConstants.Offset)) = texts
}

// address returns where a value's content lies, to tell shared values from copies.
func address(v lua.LValue) uintptr {
	if text, ok := v.(lua.LString); ok {
		return uintptr(unsafe.Pointer(unsafe.StringData(string(text))))
	}
	return (*[2]uintptr)(unsafe.Pointer(&v))[1]
}
