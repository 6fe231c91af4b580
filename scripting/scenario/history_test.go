package scenario

import (
	"fmt"
	"strings"
	"testing"

	"rubble/engine/frame"
)

const seconds = "world { dt = 1, history = 1000 }\n"

// back rewinds from the prompt in a pause.
func (r *rig) back(arguments string) {
	r.t.Helper()
	r.send(frame.TogglePause{}, frame.Evaluate{Line: "rewind(" + arguments + ")"})
	r.step(1)
	r.send(frame.TogglePause{})
}

func (r *rig) wantValues(expressions, text string) {
	r.t.Helper()
	r.console.Reset()
	r.send(frame.Evaluate{Line: "print(" + expressions + ")"})
	r.wantPrinted(text)
}

func TestARewindRestoresAllOfTheScript(t *testing.T) {
	r := open(t, seconds+`
		local count, sparse, ball = 0, {}, spawn { data = { n = 0 } }
		local function deep(n, each) if n == 0 then return each() end return deep(n - 1, each) + 0 end
		local steps = coroutine.wrap(function()
			local own = 0
			peek = function() return own end
			for i = 1, 40 do own = own + deep(i % 23, function() coroutine.yield(i) return i end) end
		end)
		local late = coroutine.create(function(a) return a + coroutine.yield(a) end)
		function update()
			count, global = count + 1, (global or 0) + 2
			sparse[count * 1000], sparse["k" .. count % 3] = true, count % 2 == 0 or nil
			if count == 30 then ball:remove() elseif ball.alive then ball.data.n = count end
			local keys = {}
			for key in pairs(sparse) do keys[#keys + 1] = key end
			print(count, global, ball.alive, ball.data.n, table.concat(keys, ","), {}, math.random(100))
			if count <= 41 then print(steps(), peek()) end
			if count % 20 == 5 then print(coroutine.resume(late, count)) end
		end`, Options{})
	for _, start := range []int{27, 20, 3, 0} {
		r.back("1000")
		r.step(start)
		r.console.Reset()
		r.step(50)
		r.wantError("")
		first := r.console.String()
		r.console.Reset()
		r.back("50")
		r.step(50)
		r.wantError("")
		want(t, fmt.Sprint("from ", start), r.console.String(), first)
	}
	want(t, "notices", r.errors.String(), "")
}

func TestKeepIsCopiedIntoTheEarlierState(t *testing.T) {
	r := open(t, seconds+`
		old = spawn { pos = { 9, 0, 0 } }
		Note = { __index = { twice = function(note) return 2 * note.n end } }
		state.list = {}
		function update()
			table.insert(state.list, stats().frame)
			if stats().frame == 7 then old:remove(); young = spawn { data = "young" } end
		end`, Options{})
	r.step(10)
	r.back("5, { longer = state.list, old = old, young = young, note = setmetatable({ n = 4 }, Note), f = print }")
	r.wantValues("#state.list, #state.longer, state.old == old, old.alive, state.young.alive, state.young.data, state.note:twice()",
		"5 10 true true false young 8")
	wantIn(t, r.errors.String(), "keep.f is a function")
}

func TestARewindPassesInputsAndSaves(t *testing.T) {
	const script = seconds + `
		param("speed", 1)
		local ball, mine = spawn { vel = { 0.1, 0, 0 } }, params.speed
		function update() mine = mine + 1; state.n = (state.n or 0) + 1; state.down = (state.down or 0) + (select(3, pointer()) and 1 or 0) end
		function on_key(_, down) state.held = down end
		function show() return mine, params.speed, state.n, state.down, state.held end`
	r := open(t, script, Options{})
	r.step(3)
	r.send(frame.Key{Name: "x", Down: true})
	r.step(2)
	r.send(frame.Pointer{Down: true})
	r.step(10)
	r.send(frame.Key{Name: "x"}, frame.Pointer{}, frame.SetControl{Name: "speed", Value: "100"})
	r.step(10)
	r.back("17")
	r.wantValues("show()", "9 1 8 3 false") // the script of before the slider runs again, and hears that the key is up
	r.step(4)
	r.save(strings.Replace(script, "mine + 1", "mine + 10", 1))
	r.step(4)
	r.back("10")
	r.step(1)
	r.wantValues("show()", "11 1 7 1 false") // the present text goes on from the earlier state
}

func TestSetHoldsForTheNewFuture(t *testing.T) {
	r := open(t, seconds+`param("e", 1)
		function update() if stats().frame == 4 and params.e == 1 then set("e", 2); rewind(3) end end`, Options{})
	r.step(5)
	r.wantValues("stats().frame, params.e", "2 2")
}

func TestARewindMendsAHaltedRun(t *testing.T) {
	r := open(t, seconds+`function update() assert(stats().frame < 5, "late") end`, Options{})
	r.step(6)
	r.wantError("late")
	r.send(frame.Evaluate{Line: "rewind(2)"})
	r.step(1)
	r.wantError("")
	want(t, "frame", r.Sim().Frame(), 3)
}

func TestTheHistoryHasItsLimits(t *testing.T) {
	r := open(t, "world { dt = 1 }", Options{})
	r.step(5)
	r.back("2, { kept = true }")
	r.wantValues("stats().frame, state.kept", "5 true")
	wantIn(t, r.errors.String(), "no history is kept")

	r = open(t, "world { dt = 1, history = 30 }", Options{})
	r.step(100)
	r.back("math.huge")
	want(t, "frame", r.Sim().Frame(), 70)

	// Each moment is charged for the text, and each key makes one.
	r = open(t, seconds+`big = ("x"):rep(8e6)`, Options{})
	for range 50 {
		r.send(frame.Key{Name: "x"})
		r.step(1)
	}
	r.back("50")
	want(t, "frame", r.Sim().Frame(), 17)
	wantIn(t, r.errors.String(), "no more history fits in 256 MB")
}

func TestWhatCannotGoBackIsNamed(t *testing.T) {
	r := open(t, seconds+`
		local door, each = event(), nil
		function init() each = bodies(); waiter = thread(function() door:wait() end) end`, Options{})
	r.step(25)
	r.back("3")
	want(t, "frame", r.Sim().Frame(), 20)
	for _, name := range []string{"the running thread waiter", "an event", "an iterator"} {
		wantIn(t, r.errors.String(), name)
	}
}

func TestAnAsyncRunGoesBackToAKeptMoment(t *testing.T) {
	r := open(t, `world { history = 9 } threads { mode = "async" } field { count = 30, dispersion = 5 }`, Options{})
	r.step(30)
	resumed := open(t, `world { history = 9 } threads { mode = "async" } field { count = 30, dispersion = 5 }`, Options{Resume: r.saved()})
	resumed.step(2)
	r.back("0.1")
	want(t, "frames and bodies", fmt.Sprint(r.Sim().Frame(), resumed.Sim().Frame(), r.Sim().Len(), resumed.Sim().Len()), "20 32 30 30")
}

func TestARewindReplays(t *testing.T) {
	s := record(t, sceneOfTime(t))
	s.then(50)
	s.then(30, frame.Evaluate{Line: "rewind(0.5)"})
	s.then(1, frame.TogglePause{})
	s.then(2, frame.Evaluate{Line: "rewind(0.2, { x = 1 })"})
	s.then(10, frame.TogglePause{})
	s.wantSameReplay(s.end())
}

func TestAReleasedScriptOwnsTheNameRewind(t *testing.T) {
	open(t, `rewind = (rewind or 0) + 1 print(rewind)`, Options{}).wantPrinted("1")
}
