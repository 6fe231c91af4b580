package api

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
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
		Args: []Key{{Name: "body", Type: Body, Annotation: "body?", Help: "The first on the ray, or nil."}, {Name: "from", Type: Vector}, {Name: "dir", Type: Vector}},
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
	add := func(table *lua.LTable) {
		if hook, ok := table.RawGetString(name).(*lua.LFunction); ok {
			hooks = append(hooks, hook)
		}
	}
	for _, p := range s.plugins {
		add(p.hooks)
	}
	add(s.box.L.G.Global)
	return hooks
}

func (s *Script) callAll(hooks []*lua.LFunction, args []lua.LValue) error {
	for _, hook := range hooks {
		if _, err := s.box.Call(hook, args...); err != nil {
			return s.blame(err)
		}
	}
	return nil
}
