package vm

import (
	"cmp"
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// NewRecord returns a table with room for that many keys. CreateTable alone lets the list of keys grow step by step.
func NewRecord(L *lua.LState, fields int) *lua.LTable {
	t := L.CreateTable(0, fields)
	*hashKeys(t), *keyIndex(t) = make([]lua.LValue, 0, fields), make(map[lua.LValue]int, fields)
	return t
}

// Length is #t: the highest whole key, wherever it lies. It drops the nils at the array's end, which gopher-lua would
// scan each time, making it quadratic to empty a stack.
func Length(t *lua.LTable) int {
	array := arrayPart(t)
	n := len(*array)
	for n > 0 && (*array)[n-1] == lua.LNil {
		n--
	}
	*array = (*array)[:n]
	if a := annexOf(t); a != nil && a.sparse.Len() > 0 {
		n, _, _ = a.sparse.Max()
	}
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

// Item is rawget(t, i).
func Item(t *lua.LTable, i int) lua.LValue {
	if 1 <= i && i < maxArrayIndex {
		return wholeItem(t, i)
	}
	return t.RawGetH(lua.LNumber(i))
}

// SetItem is rawset(t, i, v).
func SetItem(t *lua.LTable, i int, v lua.LValue) {
	if 1 <= i && i < maxArrayIndex {
		setWhole(t, i, v)
	} else {
		Set(t, lua.LNumber(i), v)
	}
}

// Get is rawget(t, key).
func Get(t *lua.LTable, key lua.LValue) lua.LValue {
	if i := wholeKey(key); i != 0 {
		return wholeItem(t, i)
	}
	return t.RawGetH(key)
}

// Set is rawset(t, key, v), for a key that is neither nil nor NaN.
func Set(t *lua.LTable, key, v lua.LValue) {
	if i := wholeKey(key); i != 0 {
		setWhole(t, i, v)
		return
	}
	beforeStore(t, key, v)
	t.RawSetH(key, v)
}

// Index is t[key], which may call __index.
func Index(L *lua.LState, t *lua.LTable, key lua.LValue) lua.LValue {
	if wholeKey(key) != 0 {
		if _, value := holder(t, key, "__index"); value != lua.LNil {
			return value
		}
	}
	return L.GetTable(t, key)
}

// Insert puts v at index at of a list whose Length was just taken, moving later items up. It calls poll while it is slow.
func Insert(t *lua.LTable, length, at int, v lua.LValue, poll func()) {
	if 1 <= at && at <= length && length+1 < maxArrayIndex {
		grow(t, length+1)
		copy((*arrayPart(t))[at:], (*arrayPart(t))[at-1:length])
	} else {
		for i := length; i >= at; i-- {
			poll()
			SetItem(t, i+1, Item(t, i))
		}
	}
	SetItem(t, at, v)
}

// Remove takes item number at out of a list of that length, moving later items down.
func Remove(t *lua.LTable, length, at int) {
	if at < length && length < maxArrayIndex {
		grow(t, length)
		*arrayPart(t) = slices.Delete(*arrayPart(t), at-1, at)
		return
	}
	for i := at; i < length; i++ {
		SetItem(t, i, Item(t, i+1))
	}
	SetItem(t, length, lua.LNil)
}

// Next goes through the whole keys in rising order, then the other keys in the order they were set.
// It returns Go's nil if the table does not know key.
func Next(t *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	from := 0
	if i := wholeKey(key); i != 0 || key == lua.LNil {
		next, value := nextWhole(t, i)
		size := len(*arrayPart(t))
		if holes := min(cmp.Or(next, size), size) - i; holes*thinShare > size { // so the look costs no more than they did
			thinOut(t)
		}
		if next != 0 {
			return lua.LNumber(next), value
		}
	} else if at, known := (*keyIndex(t))[key]; known {
		from = at + 1
	} else {
		return nil, nil
	}
	at, nextKey, value := nextHashed(t, from)
	if max(from, at) >= oldestKeys {
		moveCursor(t, key, nextKey)
	}
	return nextKey, value
}

// nextHashed returns the first entry from that place on among the hashKeys. At their end the key is Lua's nil.
func nextHashed(t *lua.LTable, from int) (at int, key, value lua.LValue) {
	for at, keys := from, *hashKeys(t); at < len(keys); at++ {
		if value := t.RawGetH(keys[at]); value != lua.LNil {
			return at, keys[at], value
		}
	}
	return 0, lua.LNil, lua.LNil
}

// Pairs yields a table's entries in the order of Next. It only reads the table.
func Pairs(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for i, value := nextWhole(t, 0); i != 0; i, value = nextWhole(t, i) {
			if !yield(lua.LNumber(i), value) {
				return
			}
		}
		for at, key, value := nextHashed(t, 0); key != lua.LNil && yield(key, value); {
			at, key, value = nextHashed(t, at+1)
		}
	}
}
