package vm

import (
	"fmt"
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func keysOf(t *lua.LTable) string {
	var keys []lua.LValue
	for key, _ := Next(t, lua.LNil); key != lua.LNil; key, _ = Next(t, key) {
		keys = append(keys, key)
	}
	return fmt.Sprint(keys)
}

func TestTheVMFillsTheArrayUpToTheBound(t *testing.T) {
	table := newRig(t).run(fmt.Sprintf("local t = {} t[100], t[%d] = 1, 2 return t", maxArrayIndex)).(*lua.LTable)
	if len(*arrayPart(table)) != 100 || hashSize(table) != 1 || Item(table, maxArrayIndex) != lua.LNumber(2) {
		t.Errorf("%d slots and the keys %v", len(*arrayPart(table)), *hashKeys(table))
	}
}

func TestAListGoesOnInTheHashPart(t *testing.T) {
	const last = maxArrayIndex - 1
	list := &lua.LTable{}
	*arrayPart(list) = make([]lua.LValue, last)
	list.RawSetInt(last, lua.LString("b"))
	Insert(list, Length(list), last+1, lua.LString("c"), func() {})
	Insert(list, Length(list), last, lua.LString("a"), func() {})
	Remove(list, Length(list), last+1)
	if got := fmt.Sprintln(Length(list)-last, Item(list, last), Item(list, last+1), Item(list, last+2)); got != "1 a c nil\n" {
		t.Errorf("got %s", got)
	}
}

func TestNextSurvivesAnArrayThatShrinks(t *testing.T) {
	table := newRig(t).run("local t = { 1, 2, 3, x = 4 } t[3], t[2] = nil, nil return t").(*lua.LTable)
	if before := len(*arrayPart(table)); before != 3 || Length(table) != 1 || len(*arrayPart(table)) != 1 {
		t.Errorf("%d slots became %d", before, len(*arrayPart(table)))
	}
	if key, _ := Next(table, lua.LNumber(3)); key != lua.LString("x") {
		t.Errorf("after 3 comes %v", key)
	}
	if key, _ := Next(table, lua.LString("unknown")); key != nil {
		t.Errorf("after an unknown key comes %v", key)
	}
}

func TestKeysKeepTheirOrderAndStayUntilForgotten(t *testing.T) {
	r := newRig(t)
	table := NewRecord(r.Main, 2)
	r.Main.SetGlobal("t", table)
	r.run("t.z = 1 for i = 1, 100 do t[-i] = 1 t[-i] = nil end t.a = 1 t[1] = 1")
	if len(*hashKeys(table)) != 102 || keysOf(table) != "[1 z a]" {
		t.Errorf("%d keys, of which %s are set", len(*hashKeys(table)), keysOf(table))
	}
	moveCursor(table, lua.LNil, lua.LNumber(-50))
	forgetDeletedKeys(table)
	next, _ := Next(table, lua.LNumber(-50))
	if len(*hashKeys(table)) != oldestKeys+3 || keysOf(table) != "[1 z a]" || next != lua.LString("a") {
		t.Errorf("left %v, and %v comes after the cursor", *hashKeys(table), next)
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only ages what is in pools
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestMeasuredSizesAreNearTheHeaps(t *testing.T) {
	for _, value := range []string{
		"i + 0.5", "'some text of more than thirty-two bytes ' .. i", "shared", "{}", "{ 1, 2, 3 }", "{ x = i, y = i }",
		"function() return i end", "userdata()", "sparse(1)", "sparse(40)",
		"coroutine(function() end)",
	} {
		r := newRig(t)
		r.define("userdata", func(L *lua.LState) int { L.Push(L.NewUserData()); return 1 })
		r.define("coroutine", func(L *lua.LState) int { L.Push(r.NewCoroutine(L.CheckFunction(1))); return 1 })
		r.define("sparse", func(L *lua.LState) int {
			table := L.CreateTable(0, 0)
			for i := range L.CheckInt(1) {
				SetItem(table, 100*(i+1), lua.LTrue)
			}
			L.Push(table)
			return 1
		})
		fill := r.compile("local shared = '' for _ = 1, 100 do shared = shared .. 'text' end " +
			"list = {} for i = 1, 5000 do list[i] = " + value + " end")
		before := liveBytes()
		if _, cause := r.call(fill); cause != nil {
			t.Fatal(cause)
		}
		actual := liveBytes() - before
		ratio := float64(Measure(r.Main, &Stack{}, nil, 1<<40, false)) / actual
		if ratio < 0.8 || ratio > 2.5 { // too much is the safer error
			t.Errorf("%s is measured at %.2f of its size", value, ratio)
		}
	}
}

func TestPairsGoesInTheOrderWritten(t *testing.T) {
	table := newRig(t).run("local t = { z = 1, 'a', [0.5] = 1, 'b', m = 1 } t[true] = 1 t.a = 1 return t").(*lua.LTable)
	SetItem(table, 900, lua.LTrue)
	SetItem(table, 500, lua.LTrue)
	table.RawSetString("last", lua.LTrue)
	var keys []lua.LValue
	for key := range Pairs(table) {
		keys = append(keys, key)
	}
	if got := fmt.Sprint(keys); got != "[1 2 500 900 z 0.5 m true a last]" || got != keysOf(table) {
		t.Errorf("got %s, and %s from Next", got, keysOf(table))
	}
}

func TestArraysAreAsLongAsTheirKeysNeed(t *testing.T) {
	const n = 10_000
	backwards, queue := &lua.LTable{}, &lua.LTable{}
	for i := n; i > 100; i-- {
		SetItem(backwards, i, lua.LTrue)
	}
	if slots := len(*arrayPart(backwards)); slots != n || annexOf(backwards).sparse.Len() != 0 {
		t.Errorf("a table filled backwards has %d slots", slots)
	}
	for i := 1; i <= n; i++ {
		SetItem(queue, i+5, lua.LTrue)
		SetItem(queue, i, lua.LNil)
	}
	if slots := cap(*arrayPart(queue)); slots > 4*thinLength || keysOf(queue) != "[10001 10002 10003 10004 10005]" {
		t.Errorf("a queue has %d slots for the keys %s", slots, keysOf(queue))
	}
}
