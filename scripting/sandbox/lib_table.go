package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/peek"
)

func (s *State) openTable() {
	s.library("table", []builtin{
		{"concat", s.concat},
		{"foreach", s.foreach},
		{"foreachi", s.foreachi},
		{"getn", func(L *lua.LState) int { return push(L, lua.LNumber(length(s.checkTable(L, 1)))) }},
		{"insert", s.insert},
		{"maxn", s.maxn},
		{"remove", s.remove},
		{"sort", s.sort},
	})
}

func (s *State) concat(L *lua.LState) int {
	table, separator := s.checkTable(L, 1), ""
	if L.Get(2) != lua.LNil {
		separator = s.checkString(L, 2)
	}
	first, last := s.optInt(L, 3, 1), s.optInt(L, 4, length(table))
	text := textBuilder{state: s, thread: L}
	for i := first; i <= last; i++ {
		part, ok := asString(item(table, i))
		if !ok {
			s.fail(L, "invalid value (%v) at index %d in table for 'concat'", item(table, i).Type(), i)
		}
		text.add(part)
		if i < last {
			text.add(separator)
		}
	}
	return text.push()
}

func (s *State) foreach(L *lua.LState) int {
	table, visit := s.checkTable(L, 1), s.checkFunction(L, 2)
	for key, value := s.after(L, table, lua.LNil); key != lua.LNil; key, value = s.after(L, table, key) {
		s.Poll(L)
		if result := callOne(L, visit, key, value); result != lua.LNil {
			return push(L, result)
		}
	}
	return 0
}

func (s *State) foreachi(L *lua.LState) int {
	table, visit := s.checkTable(L, 1), s.checkFunction(L, 2)
	for i := range length(table) {
		s.Poll(L)
		if result := callOne(L, visit, lua.LNumber(i+1), item(table, i+1)); result != lua.LNil {
			return push(L, result)
		}
	}
	return 0
}

func (s *State) insert(L *lua.LState) int {
	table := s.checkTable(L, 1)
	end := length(table) + 1
	at := end
	if L.GetTop() == 3 {
		at = s.checkInt(L, 2)
	} else if L.GetTop() != 2 {
		s.fail(L, "wrong number of arguments to 'insert'")
	}
	if 1 <= at && at < end && end < maxArrayIndex {
		table.Insert(at, L.Get(-1))
		return 0
	}
	for i := end; i > at; i-- {
		s.Poll(L)
		table.RawSetInt(i, item(table, i-1))
	}
	table.RawSetInt(at, L.Get(-1))
	return 0
}

func (s *State) remove(L *lua.LState) int {
	table := s.checkTable(L, 1)
	last := length(table)
	at := s.optInt(L, 2, last)
	if at < 1 || at > last {
		return 0
	}
	removed := item(table, at)
	if last < maxArrayIndex {
		array := peek.Array(table)
		*array = slices.Delete(*array, at-1, at)
		return push(L, removed)
	}
	for i := at; i < last; i++ {
		table.RawSetInt(i, item(table, i+1))
	}
	table.RawSetInt(last, lua.LNil)
	return push(L, removed)
}

func (s *State) maxn(L *lua.LState) int {
	var largest lua.LNumber
	s.checkTable(L, 1).ForEach(func(key, _ lua.LValue) {
		if n, ok := key.(lua.LNumber); ok {
			largest = max(largest, n)
		}
	})
	return push(L, largest)
}

// sort works on a copy, so a comparison that fails or changes the table does no harm.
func (s *State) sort(L *lua.LState) int {
	table := s.checkTable(L, 1)
	less := func(a, b lua.LValue) bool {
		s.Poll(L)
		if a.Type() != b.Type() || !lua.LVCanConvToString(a) && metamethod(L, a, "__lt") == lua.LNil {
			s.throw(L, s.newFault(comparisonMessage(a, b)))
		}
		return L.LessThan(a, b)
	}
	if L.Get(2) != lua.LNil {
		order := s.checkFunction(L, 2)
		less = func(a, b lua.LValue) bool {
			s.Poll(L)
			return lua.LVAsBool(callOne(L, order, a, b))
		}
	}
	items := make([]lua.LValue, length(table))
	for i := range items {
		items[i] = item(table, i+1)
	}
	mergeSort(items, make([]lua.LValue, len(items)/2), less)
	for i, v := range items {
		table.RawSetInt(i+1, v)
	}
	return 0
}

// mergeSort is stable, and gives the same order with every version of Go.
func mergeSort(items, spare []lua.LValue, less func(a, b lua.LValue) bool) {
	if len(items) < 2 {
		return
	}
	left, right := items[:len(items)/2], items[len(items)/2:]
	mergeSort(left, spare, less)
	mergeSort(right, spare, less)
	left = spare[:copy(spare, left)]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && less(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}
