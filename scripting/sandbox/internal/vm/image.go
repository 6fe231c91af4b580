package vm

import (
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Image is the contents of all tables, upvalues and coroutines that can be reached from some roots. Restoring it
// changes them in place, so whatever refers to them goes on doing so. Take and restore it only while no Lua runs.
type Image struct {
	Bytes     int64 // that it keeps alive, about
	Iterators int   // Go functions that keep a position, which cannot be restored

	tables     []tableImage
	upvalues   []upvalueImage
	globals    []globalsImage
	coroutines []coroutineImage
	dead       []*lua.LState // an earlier image may bring them back to life
}

type tableImage struct {
	table               *lua.LTable
	meta                lua.LValue
	array, keys, values []lua.LValue // the keys include the deleted ones, which decide where they come back in pairs
	annex               *annex
}

type upvalueImage struct {
	upvalue *lua.Upvalue
	was     lua.Upvalue
}

type globalsImage struct {
	function *lua.LFunction
	was      *lua.LTable
}

// imageWalk visits each value once.
type imageWalk struct {
	*Image
	seen    addressSet
	pending []lua.LValue
}

// TakeImage calls inside once for each userdata, to learn which values that holds.
func TakeImage(roots []lua.LValue, inside func(*lua.LUserData) []lua.LValue) *Image {
	w := imageWalk{Image: &Image{}, seen: addressSet{regions: map[uintptr]*region{}}}
	w.add(roots...)
	for len(w.pending) > 0 {
		last := len(w.pending) - 1
		v := w.pending[last]
		w.pending = w.pending[:last]
		switch v := v.(type) {
		case *lua.LTable:
			w.takeTable(v)
		case *lua.LFunction:
			w.takeFunction(v)
		case *lua.LState:
			w.takeCoroutine(v)
		case *lua.LUserData:
			w.Bytes += userdataBytes
			w.add(inside(v)...)
		}
	}
	return w.Image
}

func (w *imageWalk) add(values ...lua.LValue) {
	w.Bytes += int64(len(values)) * slotBytes
	for _, v := range values {
		switch value := v.(type) {
		case lua.LString:
			const short = 32 // may share its address with other strings
			if len(value) <= short || w.seen.add(address(v)) {
				w.Bytes += int64(len(value))
			}
		case *lua.LTable, *lua.LFunction, *lua.LUserData, *lua.LState:
			if w.seen.add(address(v)) {
				w.pending = append(w.pending, v)
			}
		}
	}
}

func (w *imageWalk) takeTable(t *lua.LTable) {
	image := tableImage{table: t, meta: t.Metatable, array: slices.Clone(*arrayPart(t)), keys: slices.Clone(*hashKeys(t))}
	if a := annexOf(t); a != nil {
		image.annex, image.keys = a.copy(), image.keys[1:]
		w.add(a.sparse.Values()...)
	}
	image.values = make([]lua.LValue, len(image.keys))
	for i, key := range image.keys {
		image.values[i] = t.RawGetH(key)
	}
	w.add(image.meta)
	w.add(image.array...)
	w.add(image.keys...)
	w.add(image.values...)
	w.tables, w.Bytes = append(w.tables, image), w.Bytes+2*tableBytes+int64(len(image.keys))*hashKeyBytes
}

func (a *annex) copy() *annex { return &annex{*a.sparse.Copy(), slices.Clone(a.cursors)} }

func (w *imageWalk) takeFunction(f *lua.LFunction) {
	if !f.IsG {
		w.globals, w.Bytes = append(w.globals, globalsImage{f, f.Env}), w.Bytes+functionBytes
		w.add(f.Env)
	} else if len(f.Upvalues) > 0 && f.Upvalues[0].Value().Type() != lua.LTThread { // the latter is from coroutine.wrap
		w.Iterators++
	}
	for _, upvalue := range f.Upvalues {
		w.takeUpvalue(upvalue)
	}
}

func (w *imageWalk) takeUpvalue(upvalue *lua.Upvalue) {
	if upvalue != nil && w.seen.add(uintptr(unsafe.Pointer(upvalue))) {
		w.upvalues, w.Bytes = append(w.upvalues, upvalueImage{upvalue, *upvalue}), w.Bytes+2*upvalueBytes
		w.add(upvalue.Value())
	}
}

// Restore may be called any number of times.
func (m *Image) Restore() {
	for i := range m.tables {
		m.tables[i].restore()
	}
	for _, u := range m.upvalues {
		*u.upvalue = u.was
	}
	for _, g := range m.globals {
		g.function.Env = g.was
	}
	for i := range m.coroutines {
		m.coroutines[i].restore()
	}
	for _, thread := range m.dead {
		thread.Dead = true
	}
}

func (image *tableImage) restore() {
	t, keys := image.table, slices.Clone(image.keys)
	*t = lua.LTable{Metatable: image.meta}
	*arrayPart(t) = slices.Clone(image.array)
	if image.annex != nil {
		keys = slices.Insert(keys, 0, lua.LValue(image.annex.copy()))
	}
	if len(keys) > 0 {
		setHashKeys(t, keys)
	}
	for i, key := range image.keys {
		if image.values[i] != lua.LNil {
			t.RawSetH(key, image.values[i])
		}
	}
}
