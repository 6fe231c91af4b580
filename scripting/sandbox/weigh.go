package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/peek"
)

// What gopher-lua's values take on a 64-bit machine, in bytes.
const (
	slotBytes       = 16
	tableBytes      = 150
	hashPartBytes   = 650 // at least
	hashKeyBytes    = 140
	functionBytes   = 64
	upvalueBytes    = 56
	userdataBytes   = 96
	threadBytes     = 1200
	numberPageBytes = 256 // the VM boxes numbers by the page, and one keeps its page alive
)

// Holder is the Value of a userdata that keeps a Lua value alive, which then counts
// as the script's memory.
type Holder interface{ Held() lua.LValue }

// scales add up the memory that a script can reach.
type scales struct {
	total   int64
	seen    addressSet
	pending []lua.LValue
	inUse   map[lua.LValue]bool // if set, tables forget their deleted keys, except these
}

// weigh returns the script's memory in bytes, or any figure above the limit.
// With tidy it first frees deleted keys, which gopher-lua's tables keep for ever.
func (s *State) weigh(tidy bool) int64 {
	var w scales
	if tidy {
		w.inUse = s.keysInUse()
	}
	w.add(s.L.G.Global)
	w.add(s.L.G.Registry)
	w.add(s.L.GetMetatable(lua.LString("")))
	for _, thread := range s.threads.running {
		w.add(thread.LState)
	}
	for _, values := range s.kept {
		for v := range values {
			w.add(v)
		}
	}
	for len(w.pending) > 0 && w.total <= s.limits.Memory {
		last := len(w.pending) - 1
		v := w.pending[last]
		w.pending = w.pending[:last]
		w.open(v)
	}
	return w.total
}

// keysInUse returns what a running loop may yet pass to next.
func (s *State) keysInUse() map[lua.LValue]bool {
	keys := map[lua.LValue]bool{}
	for _, thread := range s.threads.running {
		for _, v := range peek.Registers(thread.LState) {
			keys[v] = true
		}
	}
	return keys
}

func (w *scales) add(v lua.LValue) {
	switch value := v.(type) {
	case lua.LNumber:
		if w.seen.add(peek.Address(v) &^ (numberPageBytes - 1)) {
			w.total += numberPageBytes
		}
	case lua.LString:
		const short = 32 // may share its address with other strings
		if len(value) <= short || w.seen.add(peek.Address(v)) {
			w.total += int64(slotBytes + len(value))
		}
	case *lua.LTable, *lua.LFunction, *lua.LUserData, *lua.LState:
		if w.seen.add(peek.Address(v)) {
			w.pending = append(w.pending, v)
		}
	}
}

func (w *scales) addAll(values []lua.LValue) {
	w.total += int64(cap(values)) * slotBytes
	for _, v := range values {
		w.add(v)
	}
}

func (w *scales) open(v lua.LValue) {
	switch v := v.(type) {
	case *lua.LTable:
		w.openTable(v)
	case *lua.LFunction:
		w.total += int64(functionBytes + upvalueBytes*len(v.Upvalues))
		for _, upvalue := range v.Upvalues {
			if upvalue != nil {
				w.add(upvalue.Value())
			}
		}
	case *lua.LUserData:
		w.total += userdataBytes
		w.add(v.Metatable)
		if holder, ok := v.Value.(Holder); ok {
			w.add(holder.Held())
		}
	case *lua.LState:
		w.total += int64(threadBytes + v.Options.CallStackSize)
		w.addAll(peek.Registers(v))
		for frame := peek.TopFrame(v); frame != nil; frame = frame.Parent {
			w.total += 5 * slotBytes
			w.add(frame.Fn)
		}
	}
}

func (w *scales) openTable(t *lua.LTable) {
	if w.inUse != nil {
		forgetDeletedKeys(t, w.inUse)
	}
	w.total += tableBytes
	w.add(t.Metatable)
	w.addAll(*peek.Array(t))
	if keys := *peek.Keys(t); len(keys) > 0 {
		w.total += int64(max(hashPartBytes, hashKeyBytes*len(keys)))
		for _, key := range keys {
			w.add(key)
		}
		t.ForEach(func(_, value lua.LValue) { w.add(value) })
	}
}

func forgetDeletedKeys(t *lua.LTable, inUse map[lua.LValue]bool) {
	const worthwhile = 64
	keys := peek.Keys(t)
	before := len(*keys)
	if before < worthwhile {
		return
	}
	*keys = slices.DeleteFunc(*keys, func(key lua.LValue) bool { return t.RawGetH(key) == lua.LNil && !inUse[key] })
	if len(*keys) == before {
		return
	}
	*keys = append([]lua.LValue{}, *keys...)
	index := make(map[lua.LValue]int, len(*keys))
	for i, key := range *keys {
		index[key] = i
	}
	*peek.KeyIndex(t) = index
}

// addressSet is a bitmap of the heap: far smaller and faster than a map of pointers.
type addressSet struct {
	regions  map[uintptr]*region
	last     *region
	lastBase uintptr
}

type region [128]uint64 // a bit for every 8 of 65,536 bytes

// add reports whether the address is new.
func (a *addressSet) add(address uintptr) bool {
	if base := address >> 16; a.last == nil || base != a.lastBase {
		if a.regions == nil {
			a.regions = map[uintptr]*region{}
		}
		if a.regions[base] == nil {
			a.regions[base] = &region{}
		}
		a.last, a.lastBase = a.regions[base], base
	}
	word, bit := &a.last[address>>9&127], uint64(1)<<(address>>3&63)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}
