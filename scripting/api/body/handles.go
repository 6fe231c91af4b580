// Package body binds bodies into a Lua state: their handles and data, spawn, the searches, and hits. It needs only a
// binder, a simulation and a Stage, so a state can have bodies without being a scenario. It is not safe for concurrent use.
package body

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
)

// Stage is where a script's bodies are added.
type Stage interface {
	Spawn(SpawnCall) (world.ID, error)
	// NameMaterial must be called before a material is used, because the number of materials is limited.
	NameMaterial(name string) error
}

// Handle is the Value of a body's userdata. A living body's values are in the simulation, and its data is in
// Handles.Data. Once it is removed both are here, so they are collected with the handle.
type Handle struct {
	ID   world.ID
	Data lua.LValue // of a removed body

	next       *lua.LUserData // the body that a loop last went on to, which spares the next loop a lookup
	last       *world.Body    // nil until it is removed
	unwrapped  world.Vec3     // of a removed body,
	attributes Attributes     // as are these
}

// BodyID implements schema.BodyHandle.
func (b *Handle) BodyID() world.ID { return b.ID }

// Held implements sandbox.Holder.
func (b *Handle) Held() ([2]lua.LValue, int64) { return [2]lua.LValue{b.Data}, 0 }

// Removed reports whether the body has left the world.
func (b *Handle) Removed() bool { return b.last != nil }

// Of returns the Handle of a Lua value that is known to be a body.
func Of(value lua.LValue) *Handle { return value.(*lua.LUserData).Value.(*Handle) }

// Handles keeps one Lua value for each body, made when the script first meets that body.
type Handles struct {
	Data    map[world.ID]lua.LValue // of the living bodies that have any
	MidStep MidStep

	binder  *bind.Binder
	entry   schema.Entry // the class, with the attributes among its fields
	sim     *sim.Sim
	stage   Stage
	state   *lua.LState
	vectors *vec3.Class
	class   bind.Class[Handle]
	living  map[world.ID]*lua.LUserData
	spawned map[world.ID]*lua.LUserData // by the top level, which gets them again on a reload, even if removed
	top     topLevel

	attributes attributes
	visit      visit
	single     [1]Change // spares an assignment an allocation
}

// MidStep is the position and velocity that a force function sees for its body. They differ from the simulation's
// when the function is tried at a nearby place or speed.
type MidStep struct {
	ID       world.ID
	Pos, Vel world.Vec3
}

// Open binds the class body into a Lua state.
func Open(b *bind.Binder, vectors *vec3.Class, simulation *sim.Sim, stage Stage) *Handles {
	h := &Handles{Data: map[world.ID]lua.LValue{}, sim: simulation, stage: stage, state: b.Sandbox.L, vectors: vectors}
	h.binder, h.entry = b, classEntry
	h.reserve(0)
	vectors.Copies = copiesVector
	h.class = bind.NewClass(b, &h.entry, h.field, map[string]bind.Func{
		"push":       h.push,
		"remove":     h.remove,
		"near":       h.neighbors,
		"__newindex": h.assign,
		"__tostring": func(c bind.Call) { c.Return(lua.LString(fmt.Sprintf("body %d", self(c).ID))) },
	})
	b.Sandbox.Keep(func() []lua.LValue {
		values := slices.Collect(maps.Values(h.Data))
		for id, handle := range h.spawned {
			values = append(values, handle, h.top.bodies[id].data)
		}
		return values
	})
	return h
}

// Get returns the Lua value of a body that lives, or that the top level spawned.
func (h *Handles) Get(id world.ID) *lua.LUserData {
	if handle, ok := h.living[id]; ok {
		return handle
	}
	if handle, ok := h.spawned[id]; ok {
		return handle
	}
	handle := h.class.New(Handle{ID: id})
	h.living[id] = handle
	return handle
}

// Living returns the Lua value of a body, or nil if it is not in the world.
func (h *Handles) Living(id world.ID) *lua.LUserData {
	if handle, ok := h.living[id]; ok || !h.sim.Has(id) {
		return handle
	}
	return h.Get(id)
}

// Spawned returns the Lua value of a body that the top level spawned, or else nil.
func (h *Handles) Spawned(id world.ID) *lua.LUserData { return h.spawned[id] }

// Import returns this state's value for another state's handle. That of a removed body is new, and has no data yet.
func (h *Handles) Import(b *Handle) *lua.LUserData {
	if b.Removed() {
		return h.class.New(Handle{ID: b.ID, last: b.last, unwrapped: b.unwrapped, attributes: b.attributes})
	}
	return h.Get(b.ID)
}

// Remove takes a body out of the simulation. A handle to it keeps its last values.
func (h *Handles) Remove(id world.ID) {
	unwrapped, _ := h.sim.Unwrapped(id)
	if last, ok := h.sim.Remove(id); ok {
		h.MarkRemoved(last, unwrapped)
	}
}

// MarkRemoved moves the last values and the data of a body that has left the simulation into its handle.
func (h *Handles) MarkRemoved(last world.Body, unwrapped world.Vec3) {
	if handle, ok := h.living[last.ID]; ok {
		*Of(handle) = Handle{ID: last.ID, Data: h.Data[last.ID], last: new(last), unwrapped: unwrapped, attributes: h.attributesOf(last.ID)}
		delete(h.living, last.ID)
	}
	delete(h.Data, last.ID)
}

// Values returns a body's values as the script should see them at this moment.
func (h *Handles) Values(b *Handle) (values world.Body) {
	if h.top.bodies != nil { // spares hooks the lookup
		if declared, ok := h.top.bodies[b.ID]; ok {
			return declared.values
		}
	}
	if b.Removed() {
		return *b.last
	}
	values, _ = h.sim.Body(b.ID)
	if mid := &h.MidStep; mid.ID == b.ID {
		values.Pos, values.Vel = mid.Pos, mid.Vel
	}
	if h.visit.body == b.ID {
		setFields(&values, h.visit.changes)
	}
	return values
}

// motion is Values for the two fields that scripts read most.
func (h *Handles) motion(b *Handle) (pos, vel world.Vec3) {
	if h.top.bodies != nil || b.Removed() || h.MidStep.ID == b.ID || h.visit.body == b.ID && len(h.visit.changes) > 0 {
		values := h.Values(b)
		return values.Pos, values.Vel
	}
	pos, vel, _ = h.sim.Internals().Motion(b.ID)
	return pos, vel
}

// LivingID returns the id of a body, if the value is one that is in the world.
func (h *Handles) LivingID(value lua.LValue) (world.ID, bool) {
	if handle, ok := value.(*lua.LUserData); ok {
		if b, ok := handle.Value.(*Handle); ok {
			return b.ID, !b.Removed()
		}
	}
	return 0, false
}

// DataOf returns the data of a Lua value that is known to be a body.
func (h *Handles) DataOf(value lua.LValue) lua.LValue { return h.dataOf(Of(value)) }

func (h *Handles) dataOf(b *Handle) lua.LValue {
	if declared, ok := h.top.bodies[b.ID]; ok {
		return cmp.Or(declared.data, lua.LNil)
	}
	if b.Removed() {
		return cmp.Or(b.Data, lua.LNil)
	}
	if written := h.visit.lastWrite(b.ID, "data"); written != nil {
		return written.Lua
	}
	return cmp.Or(h.Data[b.ID], lua.LNil)
}

// SetData sets the data of a living body. Nil clears it.
func (h *Handles) SetData(id world.ID, data lua.LValue) {
	if data == nil || data == lua.LNil {
		delete(h.Data, id)
	} else {
		h.Data[id] = data
	}
}
