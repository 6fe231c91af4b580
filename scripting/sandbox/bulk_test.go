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
