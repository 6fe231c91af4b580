package api_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rubble/scripting/api"
)

func TestEveryNameHasHelp(t *testing.T) {
	var checkKeys func(owner string, keys []api.Key)
	checkKeys = func(owner string, keys []api.Key) {
		for _, key := range keys {
			if key.Help == "" || key.Allowed() == "" {
				t.Errorf("%s.%s lacks help or a type", owner, key.Name)
			}
			checkKeys(owner+"."+key.Name, key.Keys)
		}
	}
	for _, entry := range api.Reference {
		for _, named := range append([]api.Entry{entry}, entry.Methods...) {
			if named.Help == "" {
				t.Errorf("%s lacks help", named.Name)
			}
		}
		checkKeys(entry.Name, entry.Fields)
		for _, arg := range entry.Args {
			checkKeys(entry.Name, arg.Keys)
		}
	}
}

// The classes read their fields by hand, for speed; this ties them to their declarations.
func TestDeclaredFieldsExist(t *testing.T) {
	var checks strings.Builder
	var require func(owner string, keys []api.Key)
	require = func(owner string, keys []api.Key) {
		for _, key := range keys {
			fmt.Fprintf(&checks, "assert(%[1]s.%[2]s ~= nil, '%[1]s.%[2]s')\n", owner, key.Name)
			require(owner+"."+key.Name, key.Keys)
		}
	}
	for _, entry := range api.Reference {
		if entry.Kind == api.Class {
			require(entry.Name, entry.Fields)
		}
		if entry.Kind == api.Class && entry.Name == "stats" {
			fmt.Fprintf(&checks, "local n = 0 for _ in pairs(stats) do n = n + 1 end assert(n == %d)\n", len(entry.Fields))
		}
	}
	path := filepath.Join(t.TempDir(), "fields.lua")
	script := `spawn { pos = { 49, 0, 0 }, vel = { 60, 0, 0 }, color = "red", tag = "t", material = "m", label = "l", data = 1 }
		local link = link { spawn {}, vec3(1, 0, 0), breaks = 1, color = "red", tag = "t" }
		local wall = wall { shape = "plane", pos = { 49.9, 0, 0 }, normal = { -1, 0, 0 }, color = "red", opacity = 1, material = "m", tag = "t" }
		function on_wall(body, hit) local vec3, stats = body.pos, stats() ` + checks.String() + ` quit() end`
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	if quit, err := run(path); err != nil || !quit {
		t.Fatalf("quit %v, error %v", quit, err)
	}
}

// No argument, however wrong, may end in a Go panic, which the sandbox would report as a runtime error.
func TestWrongArgumentsAreRefusedInWords(t *testing.T) {
	var calls strings.Builder
	var tryKeys func(open, shut string, keys []api.Key)
	tryKeys = func(open, shut string, keys []api.Key) {
		for _, key := range keys {
			fmt.Fprintf(&calls, "try(function() %s %s = v %s end)\n", open, key.Name, shut)
			tryKeys(open+key.Name+" = {", "}"+shut, key.Keys)
		}
	}
	for _, entry := range api.Reference {
		switch {
		case entry.Kind == api.Class && entry.Name != "stats" && entry.Name != "hit":
			value := cmp.Or(map[string]string{
				"body": "b", "script_thread": "thread(type, 1)", "condition": "condition(mutex())", "barrier": "barrier(1)",
				"link": "link { spawn {}, vec3(1, 0, 0) }", "wall": "wall { shape = 'box' }",
			}[entry.Name], entry.Name+"()")
			tryKeys(value+".", "", entry.Fields)
			for _, method := range entry.Methods {
				fmt.Fprintf(&calls, "try(%[1]s.%[2]s, v) try(%[1]s.%[2]s, %[1]s, v)\n", value, method.Name)
			}
		case entry.Kind == api.Call && entry.Name != "quit" && entry.Name != "restart" && entry.Name != "conclude" || entry.Kind == api.Setting:
			fmt.Fprintf(&calls, "try(%[1]s, v) try(%[1]s, v, v) try(%[1]s, 'a', 1, v)\n", entry.Name)
			if len(entry.Args) > 0 {
				tryKeys(entry.Name+"{", "}", entry.Args[0].Keys)
			}
		}
	}
	path := filepath.Join(t.TempDir(), "wrong.lua")
	script := `local function try(fn, a, b, c)
			local ok, message = pcall(function() fn(a, b, c) end)
			assert(ok or message:find("wrong.lua:%d+: ") and not message:find("runtime error") and not message:find("interface conv"), message)
		end
		local loop = {} loop[1] = loop
		local function all()
			local values = { 0 / 0, 1 / 0, -1, 1e300, "", "x", true, false, {}, { 1, 2 }, { 0 / 0, 1, 1 }, loop, print, vec3(), spawn {} }
			for i = 1, #values + 1 do
				local v, b = values[i], spawn {}
				` + calls.String() + `
			end
		end
		all()
		response { restitution = 1 }
		function init() all() quit() end`
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	if quit, err := run(path); err != nil || !quit {
		t.Fatalf("quit %v, error %v", quit, err)
	}
}
