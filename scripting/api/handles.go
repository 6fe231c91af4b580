package api

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// body is what Lua holds for a body. While the body lives its values are in the simulation and its data in
// bodies.data. Afterwards both are here, so they go when the script lets go of the handle.
type body struct {
	id   world.ID
	last *world.Body // set once it is removed

	// Of a removed body.
	unwrapped world.Vec3
	data      lua.LValue
}

// Held implements sandbox.Holder.
func (b *body) Held() lua.LValue { return cmp.Or(b.data, lua.LNil) }

// bodies keeps one Lua value per body, made when the script first meets that body.
type bodies struct {
	living   map[world.ID]*lua.LUserData
	data     map[world.ID]lua.LValue     // of the living that have any
	spawned  map[world.ID]*lua.LUserData // by the top level, which gets them again on a reload, even if removed
	declared map[world.ID]declaredBody   // the same, while the top level runs
	absorbed map[world.ID]*lua.LUserData // by the merges of the step whose hits are being told
	midStep  midStep

	// While the top level runs.
	order     []world.ID      // of its spawns
	fieldTags map[string]bool // of its fields
}

// declaredBody is a body as the top level sees it.
type declaredBody struct {
	values world.Body
	data   lua.LValue
	isNew  bool
}

func newBodies() bodies {
	return bodies{
		living: map[world.ID]*lua.LUserData{}, data: map[world.ID]lua.LValue{}, spawned: map[world.ID]*lua.LUserData{},
		declared: map[world.ID]declaredBody{}, absorbed: map[world.ID]*lua.LUserData{}, fieldTags: map[string]bool{},
	}
}

// expect makes room for the top level's spawns, before there are any bodies.
func (b *bodies) expect(spawns int) {
	b.living, b.spawned = make(map[world.ID]*lua.LUserData, spawns), make(map[world.ID]*lua.LUserData, spawns)
	b.declared = make(map[world.ID]declaredBody, spawns)
}

func (s *Script) newHandle(id world.ID) *lua.LUserData {
	both := &struct {
		lua.LUserData
		body body
	}{body: body{id: id}}
	both.Value, both.Metatable = &both.body, s.bodyMeta
	return &both.LUserData
}

// handle returns the Lua value of a body that lives, or that the top level spawned.
func (s *Script) handle(id world.ID) *lua.LUserData {
	if handle, ok := s.bodies.living[id]; ok {
		return handle
	}
	if handle, ok := s.bodies.spawned[id]; ok {
		return handle
	}
	handle := s.newHandle(id)
	s.bodies.living[id] = handle
	return handle
}

// Remove takes a body out of the simulation. A handle to it keeps its last values.
func (s *Script) Remove(id world.ID) {
	unwrapped, _ := s.sim.Unwrapped(id)
	if last, ok := s.sim.Remove(id); ok {
		s.retire(last, unwrapped)
	}
}

func (s *Script) retire(last world.Body, unwrapped world.Vec3) {
	if handle, ok := s.bodies.living[last.ID]; ok {
		b, kept := handle.Value.(*body), last
		b.last, b.unwrapped, b.data = &kept, unwrapped, s.bodies.data[last.ID]
		delete(s.bodies.living, last.ID)
	}
	delete(s.bodies.data, last.ID)
}

// valuesOf returns a body's values as the script is to see them now.
func (s *Script) valuesOf(b *body) world.Body {
	if declared, ok := s.bodies.declared[b.id]; ok {
		return declared.values
	}
	if b.last != nil {
		return *b.last
	}
	values, _ := s.sim.Body(b.id)
	if mid := &s.bodies.midStep; mid.id == b.id {
		values.Pos, values.Vel = mid.pos, mid.vel
	}
	return values
}

func (s *Script) dataOf(b *body) lua.LValue {
	data := s.bodies.data[b.id]
	if declared, ok := s.bodies.declared[b.id]; ok {
		data = declared.data
	} else if b.last != nil {
		data = b.data
	}
	if data == nil {
		return lua.LNil
	}
	return data
}

func (s *Script) setData(id world.ID, data lua.LValue) {
	if data == nil || data == lua.LNil {
		delete(s.bodies.data, id)
	} else {
		s.bodies.data[id] = data
	}
}
