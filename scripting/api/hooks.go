package api

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

var hookEntries = []Entry{
	{Name: "init", Kind: Hook, Help: "At the start and on a restart, after the top level's bodies exist."},
	{Name: "update", Kind: Hook, Help: "Every frame, before the step.", Args: []Key{{Name: "dt", Type: Number}}},
	{
		Name: "on_collision", Kind: Hook, Help: "After the step, for each hit in time order. In a merge a is the survivor.",
		Args: []Key{{Name: "a", Type: Body}, {Name: "b", Type: Body}, {Name: "hit", Class: "hit"}},
	},
	{Name: "on_wall", Kind: Hook, Help: "After the step, for each bounce off the box.", Args: []Key{{Name: "body", Type: Body}, {Name: "hit", Class: "hit"}}},
	{Name: "on_key", Kind: Hook, Help: "A key went down or up.", Args: []Key{{Name: "key", Type: String}, {Name: "down", Type: Boolean}}},
	{
		Name: "on_click", Kind: Hook, Help: "A click into the scene.",
		Args: []Key{{Name: "body", Type: Body, Help: "The first on the ray, or nil."}, {Name: "from", Type: Vector}, {Name: "dir", Type: Vector}},
	},
	{Name: "on_reload", Kind: Hook, Help: "After each reload."},
	{Name: "finish", Kind: Hook, Help: "Once, when the run ends without an error."},
}

// Init calls the hook init.
func (s *Script) Init() error { return s.callHook("init") }

// Update calls the hook update.
func (s *Script) Update(dt float64) error { return s.callHook("update", lua.LNumber(dt)) }

// Key calls the hook on_key.
func (s *Script) Key(name string, down bool) error {
	return s.callHook("on_key", lua.LString(name), lua.LBool(down))
}

// Click calls the hook on_click with the first body on the ray.
func (s *Script) Click(from, dir world.Vec3) error {
	hooks := s.hooks("on_click")
	if len(hooks) == 0 {
		return nil
	}
	picked := lua.LNil
	if id, _, ok := s.sim.Raycast(from, dir); ok {
		picked = s.handle(id)
	}
	return s.callAll(hooks, []lua.LValue{picked, s.newVec3(from), s.newVec3(dir)})
}

// Reloaded calls the hook on_reload.
func (s *Script) Reloaded() error { return s.callHook("on_reload") }

// Finish calls the hook finish.
func (s *Script) Finish() error { return s.callHook("finish") }

func (s *Script) callHook(name string, args ...lua.LValue) error {
	return s.callAll(s.hooks(name), args)
}

func (s *Script) hooks(name string) []*lua.LFunction {
	var hooks []*lua.LFunction
	for _, table := range s.hookTables {
		if hook, ok := table.RawGetString(name).(*lua.LFunction); ok {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

func (s *Script) callAll(hooks []*lua.LFunction, args []lua.LValue) error {
	for _, hook := range hooks {
		if _, err := s.box.Call(hook, args...); err != nil {
			return err
		}
	}
	return nil
}

// MisspeltHooks warns of each global function that looks meant as a hook and that nothing calls.
func (s *Script) MisspeltHooks() []string {
	var warnings []string
	names := entryNames(hookEntries)
	for key, value := range entries(s.box.L.G.Global) {
		name, site := key.String(), siteOf(value)
		if site.Line == 0 || slices.Contains(names, name) || s.mentions(name) > 1 {
			continue
		}
		near := sandbox.Suggest(name, names)
		if near == "" {
			near = sandbox.Suggest("on_"+name, names)
		}
		if near == "" {
			near = sandbox.Suggest(strings.TrimPrefix(name, "on_"), names)
		}
		if near != "" {
			warnings = append(warnings, fmt.Sprintf("%s: %s is not a hook, so nothing calls it; did you mean %q?", site, name, near))
		} else if strings.HasPrefix(name, "on_") {
			warnings = append(warnings, fmt.Sprintf("%s: %s is not a hook, so nothing calls it (the hooks are %s)", site, name, listOf(names, "and")))
		}
	}
	return warnings
}

// mentions counts how often a name stands in the sources, outside comments that run to the end of the line.
func (s *Script) mentions(name string) int {
	count := 0
	isGap := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, text := range s.sources {
		for line := range strings.Lines(text) {
			code, _, _ := strings.Cut(line, "--")
			for word := range strings.FieldsFuncSeq(code, isGap) {
				if word == name {
					count++
				}
			}
		}
	}
	return count
}
