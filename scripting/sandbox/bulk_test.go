package sandbox_test

import (
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

func TestTheSecondHugeCallOfALineIsStoppedOnItsWay(t *testing.T) {
	const limit = 50 * time.Millisecond
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Time: limit}})
	finished := 0
	define(s, "huge", func(*lua.LState) {
		s.Bulk(100, func() {
			for start := time.Now(); time.Since(start) < 2*limit; {
				if s.Stopped() {
					return
				}
			}
			finished++
		})
	})
	wantLimit(t, mustFail(t, s, "huge()\nwhile true do huge() end"), "test.lua:2: time limit")
	if finished != 2 {
		t.Errorf("%d calls finished, want the first of each line", finished)
	}
}

func TestALoopOfHandshakesIsChargedOnlyForTheStartOfEach(t *testing.T) {
	const limit = 100 * time.Millisecond
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Time: limit}})
	define(s, "wait", func(L *lua.LState) {
		s.Handshake(func() { time.Sleep(time.Duration(L.CheckInt(1)) * time.Millisecond) })
	})
	wantLimit(t, mustFail(t, s, "for i = 1, 12 do wait(15) end\nwhile true do wait(1) end"), "test.lua:2: time limit")
}
