package api

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/body"
	"rubble/scripting/api/link"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/wall"
	"rubble/scripting/sandbox"
)

// Image is a script as it was between two frames: its globals, locals, coroutines, params and the bodies' data.
type Image struct {
	Lost []string // what it lacks, each in a few words

	script    *Script
	heap      *sandbox.Image
	bodies    *body.Image
	links     *link.Image
	walls     *wall.Image
	params    []Param
	modules   map[module]lua.LValue
	listening listening
}

// TakeImage is given the settings in force, as they may hold functions.
func (s *Script) TakeImage(inForce Settings) *Image {
	m := &Image{
		script: s, bodies: s.values.Bodies.TakeImage(), links: s.values.Links.TakeImage(), walls: s.values.Walls.TakeImage(),
		Lost: s.RunningThreads(), params: s.Params(), modules: maps.Clone(s.modules.results), listening: *s.listening,
	}
	roots := []lua.LValue{s.stats.meta}
	if s.hooks.check != nil {
		roots = append(roots, s.hooks.check)
	}
	for _, fn := range inForce.functions() {
		roots = append(roots, fn.Lua)
	}
	m.heap = s.binder.Sandbox.TakeImage(roots, m.add)
	if m.heap.Iterators > 0 {
		m.Lost = append(m.Lost, "an iterator that is kept from one frame to the next")
	}
	return m
}

// add notes a userdata, and returns the values that it holds.
func (m *Image) add(value *lua.LUserData) []lua.LValue {
	switch inner := value.Value.(type) {
	case *world.Vec3, *world.Hit: // they never change
	case *wall.Handle:
		m.walls.Add(value)
	case *body.Handle:
		m.bodies.Add(value)
		return []lua.LValue{inner.Data}
	case *link.Handle:
		m.links.Add(value)
		return []lua.LValue{inner.A, inner.B}
	default:
		if noun := schema.Describe(value); !slices.Contains(m.Lost, noun) {
			m.Lost = append(m.Lost, noun)
		}
	}
	return nil
}

// Bytes returns about how much memory the image keeps alive.
func (m *Image) Bytes() int64 { return m.heap.Bytes + m.walls.Bytes() }

// Restore puts the script back as it was, even if it has been closed since. The simulation must then be given its
// Engine anew.
func (m *Image) Restore() {
	s := m.script
	m.heap.Restore()
	m.bodies.Restore()
	m.links.Restore()
	m.walls.Restore()
	s.list, s.modules.results = slices.Clone(m.params), maps.Clone(m.modules)
	s.listening.Taken, s.listening.takenInHook = m.listening.Taken, m.listening.takenInHook
	s.broken = nil
	s.threads.Reopen()
	s.functions.start()
}
