package vm

import (
	"slices"

	"github.com/tidwall/btree"
	lua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every whole key from 1 to maxArrayIndex in the array part, and fills all slots below it. So a key
// far beyond the array's end is kept from it, in the table's sparse part. Every key there is above NearKeys and above
// len(array)+1: an append then never meets one, and whole keys are met in rising order wherever they lie.
const (
	maxArrayIndex = 1 << 22 // larger keys go to the hash part

	// NearKeys is how far beyond its end a store makes the array grow.
	NearKeys = 8

	denseShare = 4  // sparse keys move to the array once they would fill one new slot in so many
	thinShare  = 16 // an array gives up its keys, rather than grow, if it uses less than one slot in so many
	thinLength = 64 // unless it is shorter than this
)

func init() { lua.MaxArrayIndex = maxArrayIndex }

// annex is what a table has beyond gopher-lua's parts. It poses as the first of the hashKeys, with no value.
type annex struct {
	sparse  btree.Map[int, lua.LValue]
	cursors []lua.LValue // see moveCursor
}

func (*annex) String() string       { return "annex" }
func (*annex) Type() lua.LValueType { return lua.LTUserData }

// annexOf returns nil if the table has none.
func annexOf(t *lua.LTable) (a *annex) {
	if keys := *hashKeys(t); len(keys) > 0 {
		a, _ = keys[0].(*annex)
	}
	return a
}

func needAnnex(t *lua.LTable) *annex {
	a := annexOf(t)
	if a == nil {
		a = &annex{}
		setHashKeys(t, slices.Insert(*hashKeys(t), 0, lua.LValue(a)))
	}
	return a
}

// wholeKey returns the key as a number if it belongs to the array or the sparse part, and 0 otherwise.
func wholeKey(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && 1 <= n && n < maxArrayIndex && lua.LNumber(int(n)) == n {
		return int(n)
	}
	return 0
}

// wholeItem is t[i] for a whole key.
func wholeItem(t *lua.LTable, i int) lua.LValue {
	if array := *arrayPart(t); i <= len(array) {
		return array[i-1]
	}
	if a := annexOf(t); a != nil {
		if v, found := a.sparse.Get(i); found {
			return v
		}
	}
	return lua.LNil
}

// setWhole is t[i] = v for a whole key.
func setWhole(t *lua.LTable, i int, v lua.LValue) {
	if reach(t, i) {
		(*arrayPart(t))[i-1] = v
	} else {
		setSparse(t, i, v)
	}
}

// reach makes the array hold key i if that is near, and reports whether it does.
func reach(t *lua.LTable, i int) bool {
	array := arrayPart(t)
	if i <= len(*array) {
		return true
	}
	if i > len(*array)+NearKeys || i > cap(*array) && thinOut(t) {
		return false
	}
	grow(t, i)
	return true
}

func setSparse(t *lua.LTable, i int, v lua.LValue) {
	if v == lua.LNil {
		if a := annexOf(t); a != nil {
			a.sparse.Delete(i)
		}
		return
	}
	sparse, array := &needAnnex(t).sparse, arrayPart(t)
	if _, replaced := sparse.Set(i, v); replaced {
		return
	}
	last, _, _ := sparse.Max()
	if sparse.Len()*denseShare >= last-len(*array) && (last <= cap(*array) || !thinOut(t)) {
		grow(t, last)
	}
}

// grow lengthens the array to at least size, and moves to it the sparse keys that it comes to cover or touch.
func grow(t *lua.LTable, size int) {
	array := arrayPart(t)
	for len(*array) < size {
		*array = append(*array, lua.LNil)
	}
	for a := annexOf(t); a != nil; a.sparse.PopMin() {
		switch i, v, found := a.sparse.Min(); {
		case !found || i > len(*array)+1:
			return
		case i > len(*array):
			*array = append(*array, v)
		default:
			(*array)[i-1] = v
		}
	}
}

// thinOut cuts an array that is mostly holes, such as a queue's, down to its leading list. It reports whether it did.
func thinOut(t *lua.LTable) bool {
	array, used := *arrayPart(t), 0
	if len(array) < thinLength {
		return false
	}
	for _, v := range array {
		if v == lua.LNil {
			continue
		}
		used++
		if used*thinShare >= len(array) {
			return false
		}
	}
	kept := NearKeys
	for array[kept] != lua.LNil {
		kept++
	}
	for i := kept; i < len(array); i++ {
		if array[i] != lua.LNil {
			needAnnex(t).sparse.Set(i+1, array[i])
		}
	}
	*arrayPart(t) = slices.Clone(array[:kept])
	return true
}

// nextWhole returns the first whole key above i with its value, or 0.
func nextWhole(t *lua.LTable, i int) (key int, value lua.LValue) {
	for array := *arrayPart(t); i < len(array); i++ {
		if array[i] != lua.LNil {
			return i + 1, array[i]
		}
	}
	if a := annexOf(t); a != nil {
		a.sparse.Ascend(i+1, func(k int, v lua.LValue) bool {
			key, value = k, v
			return false
		})
	}
	return key, value
}
