package api

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/clone"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/thread"
	"rubble/scripting/sandbox"
)

var hookEntries = []Entry{
	{Name: "init", Kind: Hook, Help: "At the start and on a restart, after the top level's bodies exist."},
	{Name: "update", Kind: Hook, Help: "Every frame, before the step.", Args: []Key{{Name: "dt", Type: Number}}},
	{
		Name: "on_collision", Kind: Hook, Help: "After the step, for each hit in time order. In a merge a is the survivor.",
		Args: []Key{{Name: "a", Type: Body}, {Name: "b", Type: Body}, {Name: "hit", Class: "hit"}},
	},
	{Name: "on_wall", Kind: Hook, Help: "After the step, for each bounce off the box or a wall.", Args: []Key{{Name: "body", Type: Body}, {Name: "hit", Class: "hit"}}},
	{Name: "on_break", Kind: Hook, Help: "After the step, for each link that broke in it.", Args: []Key{{Name: "link", Class: "link"}}},
	{Name: "on_key", Kind: Hook, Help: "A key went down or up.", Args: []Key{{Name: "key", Type: String}, {Name: "down", Type: Boolean}}},
	{
		Name: "on_click", Kind: Hook, Help: "A click into the scene.",
		Args: []Key{{Name: "body", Type: Body, Annotation: "body?", Help: "The first on the ray, or nil."}, {Name: "from", Type: Vector}, {Name: "dir", Type: Vector}},
	},
	{
		Name: "on_drag", Kind: Hook, Help: `A drag in the scene, after input { take = { "drag" } }.`,
		Args: []Key{{Name: "phase", Type: String, Words: []string{frame.DragStart, frame.DragMove, frame.DragEnd}}, {Name: "from", Type: Vector}, {Name: "dir", Type: Vector}},
	},
	{Name: "on_reload", Kind: Hook, Help: "After each reload."},
	{Name: "finish", Kind: Hook, Help: "Once, when the run ends without an error."},
}

var hookNames = schema.EntryNames(hookEntries)

// hooks calls the hooks of the plugins, and then the scenario's.
type hooks struct {
	sandbox *sandbox.State
	sim     *sim.Sim
	values  clone.Target
	plugins *plugins
	threads *thread.Group
	check   *lua.LTable // the hooks of an exercise's check, or nil

	absorbed map[world.ID]*lua.LUserData // the bodies that merges removed, until their hits have been reported
	broken   []lua.LValue                // the links that broke, until they have been
}

func (h *hooks) Init() error { return h.callAll(h.find("init")) }

func (h *hooks) Update(dt float64) error { return h.callAll(h.find("update"), lua.LNumber(dt)) }

// Key calls the hook on_key.
func (h *hooks) Key(name string, down bool) error {
	return h.callAll(h.find("on_key"), lua.LString(name), lua.LBool(down))
}

// NamedKeys returns the characters by which an on_key could know a key: those that the script spells out alone.
func (h *hooks) NamedKeys() string {
	if len(h.find("on_key")) == 0 {
		return ""
	}
	return h.sandbox.Characters()
}

// Click calls the hook on_click with the first body on the ray.
func (h *hooks) Click(from, dir world.Vec3) error {
	onClick := h.find("on_click")
	if len(onClick) == 0 {
		return nil
	}
	picked := lua.LNil
	if id, _, ok := h.sim.Raycast(from, dir); ok {
		picked = h.values.Bodies.Get(id)
	}
	return h.callAll(onClick, picked, h.values.Vectors.New(from), h.values.Vectors.New(dir))
}

// Reloaded calls the hook on_reload.
func (h *hooks) Reloaded() error { return h.callAll(h.find("on_reload")) }

func (h *hooks) Finish() error { return h.callAll(h.find("finish")) }

func (h *hooks) find(name string) (found []*lua.LFunction) {
	add := func(table *lua.LTable) {
		if hook, ok := table.RawGetString(name).(*lua.LFunction); ok {
			found = append(found, hook)
		}
	}
	for _, p := range h.plugins.used {
		add(p.hooks)
	}
	if h.check != nil {
		add(h.check)
	}
	add(h.sandbox.L.G.Global)
	return found
}

func (h *hooks) callAll(fns []*lua.LFunction, args ...lua.LValue) error {
	for _, hook := range fns {
		_, err := h.sandbox.Call(hook, args...)
		if err := cmp.Or(h.threads.Failure(), err); err != nil {
			return h.plugins.attribute(err)
		}
	}
	return nil
}

// WantedHits says which kinds of hit have a hook. The simulation need not record the others.
func (h *hooks) WantedHits() (collisions, walls bool) {
	return len(h.find("on_collision")) > 0, len(h.find("on_wall")) > 0
}

// AfterStep marks the bodies that the last step's merges removed. It must follow every step, even one that failed.
func (h *hooks) AfterStep() {
	clear(h.absorbed)
	h.broken = h.values.Links.AfterStep()
	h.values.Walls.AfterStep()
	collisions, walls := h.WantedHits()
	for _, last := range h.sim.Absorbed() {
		if collisions || walls {
			h.absorbed[last.ID] = h.values.Bodies.Get(last.ID)
		}
		h.values.Bodies.MarkRemoved(last, last.Pos)
	}
}

// ReportHits calls the hooks for the links that broke in the last step, and for some of its hits. It asks proceed before
// each hit, and returns those that are left if that says no.
func (h *hooks) ReportHits(hits []world.Hit, proceed func() bool) (left []world.Hit, err error) {
	for len(h.broken) > 0 && err == nil {
		err, h.broken = h.callAll(h.find("on_break"), h.broken[0]), h.broken[1:]
	}
	onCollision, onWall := h.find("on_collision"), h.find("on_wall")
	// Such a hit was recorded only to be drawn as a flash.
	isUnwanted := func(hit world.Hit) bool { return hit.B != 0 && len(onCollision) == 0 }
	for i := 0; i < len(hits) && err == nil; i++ {
		hit := &hits[i]
		if isUnwanted(*hit) {
			continue
		}
		if !proceed() {
			return slices.DeleteFunc(slices.Clone(hits[i:]), isUnwanted), nil
		}
		if a := h.participant(hit.A); a == nil {
			continue
		} else if hit.B == 0 {
			err = h.callAll(onWall, a, h.values.Hits.New(*hit))
		} else if b := h.participant(hit.B); b != nil {
			err = h.callAll(onCollision, a, b, h.values.Hits.New(*hit))
		}
	}
	clear(h.absorbed)
	return nil, err
}

// participant returns a body of a hit, or nil if a hook has removed it.
func (h *hooks) participant(id world.ID) *lua.LUserData {
	if handle := h.values.Bodies.Living(id); handle != nil {
		return handle
	}
	return h.absorbed[id]
}

// Drag calls the hook on_drag.
func (h *hooks) Drag(phase string, from, dir world.Vec3) error {
	return h.callAll(h.find("on_drag"), lua.LString(phase), h.values.Vectors.New(from), h.values.Vectors.New(dir))
}
