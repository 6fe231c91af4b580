package vm

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// t[n] = 1 fills all slots of the array part below n, so larger keys go to the hash part.
const maxArrayIndex = 1 << 22

func init() { lua.MaxArrayIndex = maxArrayIndex }

// NewRecord returns a table with room for that many keys. CreateTable alone lets the list of keys grow step by step.
func NewRecord(L *lua.LState, fields int) *lua.LTable {
	t := L.CreateTable(0, fields)
	*hashKeys(t), *keyIndex(t) = make([]lua.LValue, 0, fields), make(map[lua.LValue]int, fields)
	return t
}

// Length is #t. It drops the nils at the array's end, which gopher-lua would scan
// each time, making it quadratic to empty a stack.
func Length(t *lua.LTable) int {
	array := arrayPart(t)
	n := len(*array)
	for n > 0 && (*array)[n-1] == lua.LNil {
		n--
	}
	*array = (*array)[:n]
	if n < maxArrayIndex-1 {
		return n
	}
	// The rest is in the hash part, so it ends within as many items as that has keys.
	present, absent := maxArrayIndex-1, maxArrayIndex+len(*hashKeys(t))
	for absent-present > 1 {
		if middle := (present + absent) / 2; Item(t, middle) == lua.LNil {
			absent = middle
		} else {
			present = middle
		}
	}
	return present
}

// Item is t[i]. RawGetInt sees only the array part.
func Item(t *lua.LTable, i int) lua.LValue {
	if 1 <= i && i < maxArrayIndex {
		return t.RawGetInt(i)
	}
	return t.RawGetH(lua.LNumber(i))
}

// Insert puts v at index at of a list of that length, moving later items up. It calls poll while it is slow.
func Insert(t *lua.LTable, length, at int, v lua.LValue, poll func()) {
	if 1 <= at && at <= length && length+1 < maxArrayIndex {
		t.Insert(at, v)
		return
	}
	for i := length; i >= at; i-- {
		poll()
		t.RawSetInt(i+1, Item(t, i))
	}
	t.RawSetInt(at, v)
}

// Remove takes item number at out of a list of that length, moving later items down.
func Remove(t *lua.LTable, length, at int) {
	if array := arrayPart(t); length < maxArrayIndex {
		*array = slices.Delete(*array, at-1, at)
		return
	}
	for i := at; i < length; i++ {
		t.RawSetInt(i, Item(t, i+1))
	}
	t.RawSetInt(length, lua.LNil)
}

// Next goes through the array part, then the other keys in the order they were first set.
// It returns Go's nil if the table has never held key.
func Next(t *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	if n, ok := key.(lua.LNumber); ok && 1 <= n && n < maxArrayIndex && float64(n) == math.Floor(float64(n)) {
		if size := len(*arrayPart(t)); size == 0 { // it may shrink during the loop
			key = lua.LNil
		} else if int(n) > size {
			key = lua.LNumber(size)
		}
	} else if _, known := (*keyIndex(t))[key]; !known && key != lua.LNil {
		return nil, nil
	}
	return t.Next(key)
}

// forgetDeletedKeys frees the keys that gopher-lua would keep for ever, except those in use.
func forgetDeletedKeys(t *lua.LTable, inUse map[lua.LValue]bool) {
	const worthwhile = 64
	keys := hashKeys(t)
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
	*keyIndex(t) = index
}
