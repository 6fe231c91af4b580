package vm

import (
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua lists a deleted key for ever, so that next can go on from it. Here a table forgets such keys when it gains
// another, as in Lua, but for those at which a loop may stand: its oldest keys, and its cursors.
const (
	oldestKeys  = 16
	mostCursors = 256 // a loop that is left early leaves its cursor behind, so only the latest count
)

// isCluttered reports whether most of the listed keys are deleted ones.
func isCluttered(t *lua.LTable) bool {
	listed := len(*hashKeys(t))
	return listed > 2*(oldestKeys+mostCursors) && listed-2*(oldestKeys+mostCursors) > 2*hashSize(t)
}

// beforeStore is called before a key of the hash part is set.
func beforeStore(t *lua.LTable, key, value lua.LValue) {
	if isCluttered(t) && value != lua.LNil && t.RawGetH(key) == lua.LNil {
		forgetDeletedKeys(t)
	}
}

func forgetDeletedKeys(t *lua.LTable) {
	isCursor := map[lua.LValue]bool{}
	if a := annexOf(t); a != nil {
		for _, cursor := range a.cursors {
			isCursor[cursor] = true
		}
	}
	kept := make([]lua.LValue, 0, oldestKeys+mostCursors+hashSize(t))
	for i, key := range *hashKeys(t) {
		// The oldest move up by one place when the table gets its annex.
		if i <= oldestKeys || t.RawGetH(key) != lua.LNil || isCursor[key] {
			kept = append(kept, key)
		}
	}
	setHashKeys(t, kept)
}

func setHashKeys(t *lua.LTable, keys []lua.LValue) {
	index := make(map[lua.LValue]int, len(keys))
	for i, key := range keys {
		if _, isAnnex := key.(*annex); !isAnnex {
			index[key] = i
		}
	}
	*hashKeys(t), *keyIndex(t) = keys, index
}

// moveCursor notes that a loop has gone from one key to another, or to Lua's nil. The latest cursor is the last.
func moveCursor(t *lua.LTable, from, to lua.LValue) {
	a := needAnnex(t)
	for i, cursor := range slices.Backward(a.cursors) {
		if cursor == from {
			a.cursors = slices.Delete(a.cursors, i, i+1)
			break
		}
	}
	if len(a.cursors) == mostCursors {
		a.cursors = slices.Delete(a.cursors, 0, 1)
	}
	if to != lua.LNil {
		a.cursors = append(a.cursors, to)
	}
}

// PairsAndDeleted is Pairs with the deleted keys that are still listed, each in its place.
func PairsAndDeleted(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for i, value := nextWhole(t, 0); i != 0; i, value = nextWhole(t, i) {
			if !yield(lua.LNumber(i), value) {
				return
			}
		}
		for _, key := range *hashKeys(t) {
			if _, isAnnex := key.(*annex); !isAnnex && !yield(key, t.RawGetH(key)) {
				return
			}
		}
	}
}
