package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/vm"
)

func openTable(L *lua.LState) {
	newLibrary(L, "table", []builtin{
		{"concat", concat},
		{"foreach", foreach},
		{"foreachi", foreachi},
		{"getn", func(L *lua.LState) int { return push(L, lua.LNumber(vm.Length(checkTable(L, 1)))) }},
		{"insert", insert},
		{"maxn", maxn},
		{"remove", remove},
		{"sort", sort},
	})
}

func concat(L *lua.LState) int {
	table, separator := checkTable(L, 1), ""
	if L.Get(2) != lua.LNil {
		separator = checkString(L, 2)
	}
	first, last := optInt(L, 3, 1), optInt(L, 4, vm.Length(table))
	text := textBuilder{thread: L}
	for i := first; i <= last; i++ {
		part, ok := number.Text(vm.Item(table, i))
		if !ok {
			fail(L, "invalid value (%v) at index %d in table for 'concat'", vm.Item(table, i).Type(), i)
		}
		text.add(part)
		if i < last {
			text.add(separator)
		}
	}
	return text.push()
}

func foreach(L *lua.LState) int {
	table, visit := checkTable(L, 1), checkFunction(L, 2)
	for key, value := after(L, table, lua.LNil); key != lua.LNil; key, value = after(L, table, key) {
		Poll(L)
		if result := callOne(L, visit, key, value); result != lua.LNil {
			return push(L, result)
		}
	}
	return 0
}

func foreachi(L *lua.LState) int {
	table, visit := checkTable(L, 1), checkFunction(L, 2)
	for i := range vm.Length(table) {
		Poll(L)
		if result := callOne(L, visit, lua.LNumber(i+1), vm.Item(table, i+1)); result != lua.LNil {
			return push(L, result)
		}
	}
	return 0
}

func insert(L *lua.LState) int {
	table := checkTable(L, 1)
	last := vm.Length(table)
	at := last + 1
	if L.GetTop() == 3 {
		at = checkInt(L, 2)
	} else if L.GetTop() != 2 {
		fail(L, "wrong number of arguments to 'insert'")
	}
	vm.Insert(table, last, at, L.Get(-1), func() { Poll(L) })
	return 0
}

func remove(L *lua.LState) int {
	table := checkTable(L, 1)
	last := vm.Length(table)
	at := optInt(L, 2, last)
	if at < 1 || at > last {
		return 0
	}
	removed := vm.Item(table, at)
	vm.Remove(table, last, at)
	return push(L, removed)
}

func maxn(L *lua.LState) int {
	var largest lua.LNumber
	for key := range vm.Pairs(checkTable(L, 1)) {
		if n, ok := key.(lua.LNumber); ok {
			largest = max(largest, n)
		}
	}
	return push(L, largest)
}

// sort works on a copy, so a comparison that fails or changes the table does no harm.
func sort(L *lua.LState) int {
	table := checkTable(L, 1)
	less := func(a, b lua.LValue) bool {
		Poll(L)
		if a.Type() != b.Type() || !lua.LVCanConvToString(a) && L.GetMetaField(a, "__lt") == lua.LNil {
			throw(L, faultsOf(L).new(comparisonMessage(a, b)))
		}
		return L.LessThan(a, b)
	}
	if L.Get(2) != lua.LNil {
		order := checkFunction(L, 2)
		less = func(a, b lua.LValue) bool {
			Poll(L)
			return lua.LVAsBool(callOne(L, order, a, b))
		}
	}
	items := make([]lua.LValue, vm.Length(table))
	for i := range items {
		items[i] = vm.Item(table, i+1)
	}
	mergeSort(items, make([]lua.LValue, len(items)/2), less)
	for i, v := range items {
		vm.SetItem(table, i+1, v)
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
