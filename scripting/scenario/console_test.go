package scenario

import (
	"strings"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/sandbox"
)

// ask returns what a line at the prompt adds to the console, and the kind of the last of it.
func (r *rig) ask(line string) (string, frame.LineKind) {
	r.t.Helper()
	echo := r.stage.Console.Serial + 1
	r.send(frame.Evaluate{Line: line})
	var answer []string
	kind := frame.InputLine
	for _, shown := range r.drawn().Console {
		if shown.Serial == echo {
			want(r.t, "the echo", shown, frame.Line{Serial: echo, Kind: frame.InputLine, Text: line})
		} else if shown.Serial > echo {
			answer, kind = append(answer, shown.Text), shown.Kind
		}
	}
	return strings.Join(answer, "\n"), kind
}

func TestThePromptShowsValues(t *testing.T) {
	r := open(t, `param("e", 0.5) ball = spawn { pos = { 1, 2, 3 } } state.self = state`, pictured)
	for _, c := range [][2]string{
		{"1 + 2", "3"}, {"x = 4", ""}, {"x, 'a', nil", `4, "a", nil`}, {"print(x)", "4"}, {"for i = 1, 2 do x = x * 2 end return x", "16"},
		{"params", "{ e = 0.5 }"}, {"state", "{ self = <cycle> }"}, {"vec3(1, 2, 3) * 2", "vec3(2, 4, 6)"}, {"x -- why", "16"},
		{`{ 1, { ball }, ["a b"] = true }`, `{ 1, { body 1 }, ["a b"] = true }`}, {"{{{{{ 1 }}}}}", "{ { { { { ... } } } } }"},
		{"ball", "body 1 at (1, 2, 3), vel (0, 0, 0), radius 0.5, mass 1"},
		{`setmetatable({}, { __tostring = function() return "mine" end })`, "mine"},
		{`{ a = ("x"):rep(40), b = ("y"):rep(40) }`, "{\n  a = \"" + strings.Repeat("x", 40) + "\",\n  b = \"" + strings.Repeat("y", 40) + "\",\n}"},
	} {
		answer, _ := r.ask(c[0])
		want(t, c[0], answer, c[1])
	}
	long, _ := r.ask("local t = {} for i = 1, 1e5 do t[i] = i end return t")
	want(t, "a long list is cut", len(long) < 600 && strings.Contains(long, "100, ..."), true)
	r.ask("ball.vel = { 60, 0, 0 }")
	r.step(1)
	want(t, "x after a step", r.bodies()[0].Pos.X, 2)
}

func TestAnErrorAtThePromptNeverPausesTheRun(t *testing.T) {
	r := open(t, `function update() if state.bad then error("boom") end end`, Options{Pictured: true, Limits: sandbox.Limits{Time: 200 * time.Millisecond}})
	for line, reason := range map[string]string{
		"1 +": "near", "nothing.x": "nothing", "while true do end": "time limit", "spawn { radius = -1 }": "radius is -1",
		"param('a', 1)": "only at the top level", "io.open('x')": "io", "error({})": "table", "coroutine.yield()": "yield",
		"setmetatable({}, { __tostring = error })": "",
	} {
		answer, kind := r.ask(line)
		want(t, line+" gives "+answer, kind == frame.ErrorLine && strings.Contains(answer, reason), true)
		before := r.Sim().Frame()
		r.step(1)
		want(t, "frames after "+line, r.Sim().Frame(), before+1)
	}
	r.ask("state.bad = 7")
	r.step(1)
	r.wantError("boom")
	answer, _ := r.ask("state.bad")
	want(t, "while halted", answer, "7")
}

func TestTheConsoleKeepsItsLatestLines(t *testing.T) {
	r := open(t, `function update() for i = 1, 700 do print(i) end end`, pictured)
	r.step(1)
	early := r.drawn().Console
	r.step(9)
	lines := r.drawn().Console
	want(t, "lines", len(lines), frame.MostLines)
	want(t, "the last", lines[len(lines)-1], frame.Line{Serial: 7000, Text: "700"})
	want(t, "an earlier frame's first", early[0], frame.Line{Serial: 1, Text: "1"})
	r.save(`-- quiet`)
	r.wantNotice("Reloaded main.lua")
}
