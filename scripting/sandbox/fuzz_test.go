package sandbox_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"rubble/scripting/internal/fuzzseed"
	"rubble/scripting/sandbox"
)

func addPrograms(f *testing.F) {
	samples := [][]byte{
		[]byte("local s = [==[\n]]]==] .. '\\065\\\n\\'' --[[ c ]] return 0x1F, 1e-3, .5, -2 ^ -2, #s, ..."),
		[]byte("local t = { 1, [900] = 2, x = {}; f } t.x[t[900]], t[1] = t[1], nil for k, v in pairs(t) do t[k] = nil end"),
		[]byte("local C = {} C.__index = C function C:f(a, ...) return a and self or arg end setmetatable({}, C):f 'x'"),
		[]byte("for i = 9, 1, -2 do repeat local j = i g = function() return j end if j % 3 == 0 then break end until j end"),
		[]byte(`return ("%5.2f %q %s"):format(1, "a", 2):gsub("(%b\"\")%f[%s]([^x-z]-)$", "%2%1"):find("%d+", -9)`),
		[]byte("local c = coroutine.wrap(function(...) pcall(error, coroutine.yield(...)) end) c(c(unpack({ 1 }, 1, 3)))"),
		[]byte("local t = { 3, 1, 2 } table.sort(t) table.insert(t, 40, 1) table.remove(t, 2) return table.concat(t, 1)"),
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 3 {
		samples = append(samples, []byte(expand(random, "block", 3)))
	}
	fuzzseed.Add(f, 200, samples...)
}

// wantPlaced checks that an error is the script's, and lies within its text.
func wantPlaced(t *testing.T, source string, err error) {
	if err == nil {
		return
	}
	e, lines := scriptError(t, err), 1+strings.Count(source, "\n")+strings.Count(source, "\r")
	isForged := strings.Contains(source, "test.lua") || strings.Contains(source, "internal error")
	if !isForged && (e.File != "test.lua" || e.Line < 1 || e.Line > lines || strings.Contains(e.Message, "internal error")) {
		t.Error(e.Report())
	}
}

// FuzzCompile covers the parser and the compiler.
func FuzzCompile(f *testing.F) {
	addPrograms(f)
	f.Fuzz(func(t *testing.T, source []byte) {
		_, err := newState(t, sandbox.Options{}).Compile("test.lua", string(source))
		wantPlaced(t, string(source), err)
	})
}

// FuzzRun covers the code that the compiler makes, and the libraries.
func FuzzRun(f *testing.F) {
	addPrograms(f)
	f.Fuzz(func(t *testing.T, source []byte) {
		limits := sandbox.Limits{Time: 20 * time.Millisecond, Memory: 8 << 20, String: 1 << 16}
		_, err := run(newState(t, sandbox.Options{Limits: limits}), string(source))
		wantPlaced(t, string(source), err)
	})
}
