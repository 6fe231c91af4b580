package vm

import lua "github.com/yuin/gopher-lua"

// What gopher-lua's values take on a 64-bit machine, in bytes.
const (
	slotBytes       = 16
	tableBytes      = 150
	hashPartBytes   = 650 // at least
	hashKeyBytes    = 140
	annexBytes      = 250
	sparseKeyBytes  = 48
	functionBytes   = 64
	upvalueBytes    = 56
	userdataBytes   = 96
	threadBytes     = 1200
	numberPageBytes = 256 // the VM allocates numbers a page at a time, and one live number keeps the whole page
)

// Holder is the Value of a userdata that keeps Lua values alive, or bytes of its own. A value may be Go's nil.
type Holder interface {
	Held() (values [2]lua.LValue, bytes int64)
}

// Measure returns the bytes that can be reached from L's globals, the stack and the kept values, or any figure
// above limit. With compact it first frees the keys that tables have deleted.
func Measure(L *lua.LState, stack *Stack, kept []func() []lua.LValue, limit int64, compact bool) int64 {
	w := heapWalk{seen: addressSet{regions: map[uintptr]*region{}}, compact: compact}
	w.add(L.G.Global)
	w.add(L.G.Registry)
	w.add(L.GetMetatable(lua.LString("")))
	for _, thread := range stack.threads {
		w.add(thread.LState)
	}
	for _, list := range kept {
		for _, v := range list() {
			w.add(v)
		}
	}
	for len(w.pending) > 0 && w.total <= limit {
		last := len(w.pending) - 1
		v := w.pending[last]
		w.pending = w.pending[:last]
		w.scan(v)
	}
	return w.total
}

// heapWalk adds up the sizes of values and of all that they refer to, each once.
type heapWalk struct {
	total   int64
	seen    addressSet
	pending []lua.LValue
	compact bool // tables forget their deleted keys
}

func (w *heapWalk) add(v lua.LValue) {
	switch value := v.(type) {
	case lua.LNumber:
		if w.seen.add(address(v) &^ (numberPageBytes - 1)) {
			w.total += numberPageBytes
		}
	case lua.LString:
		const short = 32 // may share its address with other strings
		if len(value) <= short || w.seen.add(address(v)) {
			w.total += int64(slotBytes + len(value))
		}
	case *lua.LTable, *lua.LFunction, *lua.LUserData, *lua.LState:
		if w.seen.add(address(v)) {
			w.pending = append(w.pending, v)
		}
	}
}

func (w *heapWalk) addAll(values []lua.LValue) {
	w.total += int64(cap(values)) * slotBytes
	for _, v := range values {
		w.add(v)
	}
}

func (w *heapWalk) scan(v lua.LValue) {
	switch v := v.(type) {
	case *lua.LTable:
		w.scanTable(v)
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
			values, bytes := holder.Held()
			w.total += bytes
			for _, value := range values {
				w.add(value)
			}
		}
	case *lua.LState:
		w.total += int64(threadBytes + v.Options.CallStackSize)
		w.addAll(registers(v))
		for frame := TopFrame(v); frame != nil; frame = frame.Parent {
			w.total += 5 * slotBytes
			w.add(frame.Fn)
		}
	}
}

func (w *heapWalk) scanTable(t *lua.LTable) {
	if w.compact && isCluttered(t) {
		forgetDeletedKeys(t)
	}
	w.total += tableBytes
	w.add(t.Metatable)
	w.addAll(*arrayPart(t))
	keys := *hashKeys(t)
	if a := annexOf(t); a != nil {
		keys = keys[1:]
		w.total += int64(annexBytes + sparseKeyBytes*a.sparse.Len())
		a.sparse.Scan(func(_ int, value lua.LValue) bool {
			w.add(value)
			return true
		})
	}
	if len(keys) > 0 {
		w.total += int64(max(hashPartBytes, hashKeyBytes*len(keys)))
		for _, key := range keys {
			w.add(key)
		}
		t.ForEach(func(_, value lua.LValue) { w.add(value) })
	}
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
