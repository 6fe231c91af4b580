package wall

import (
	"fmt"
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
)

// Handle is the Value of a wall's userdata. Until the wall is removed, Last holds only its id.
type Handle struct{ Last sim.Wall }

// Noun implements schema.Named.
func (*Handle) Noun() string { return "a wall" }

// Held implements sandbox.Holder.
func (w *Handle) Held() ([2]lua.LValue, int64) {
	return [2]lua.LValue{}, int64(reflect.TypeFor[Handle]().Size()) + int64(len(w.Last.Tag)+len(w.Last.Material))
}

func (w *Handle) String() string { return fmt.Sprintf("wall %d", w.Last.ID) }

func of(value lua.LValue) *Handle { return value.(*lua.LUserData).Value.(*Handle) }

// Handles keeps one Lua value for each wall, made when the script first meets that wall.
type Handles struct {
	sim     *sim.Sim
	stage   Stage
	read    Reader
	state   *lua.LState
	vectors *vec3.Class
	class   bind.Class[Handle]
	known   bind.Known[sim.WallID]

	firstUnhit sim.WallID              // the first wall that was made after the last step
	declared   map[sim.WallID]sim.Wall // by a top level, while it runs
	order      []sim.WallID            // of those
}

// Open binds the class wall into a Lua state.
func Open(b *bind.Binder, vectors *vec3.Class, simulation *sim.Sim, stage Stage, read Reader) *Handles {
	h := &Handles{
		sim: simulation, stage: stage, read: read, state: b.Sandbox.L, vectors: vectors,
		known: bind.NewKnown[sim.WallID](), declared: map[sim.WallID]sim.Wall{},
	}
	h.class = bind.NewClass(b, &classEntry, h.field, map[string]bind.Func{
		"remove":     func(c bind.Call) { h.Remove(bind.SelfToChange[*Handle](c, "wall").Last.ID) },
		"__newindex": h.assign,
		"__tostring": func(c bind.Call) { c.Return(lua.LString(of(c.L.Get(1)).String())) },
	})
	return h
}

// Get returns the Lua value of a wall.
func (h *Handles) Get(id sim.WallID) lua.LValue {
	handle, ok := h.known.Values[id]
	if !ok {
		handle = h.class.New(Handle{sim.Wall{ID: id}})
		h.known.Values[id] = handle
	}
	return handle
}

// Copy returns this state's value for another state's handle.
func (h *Handles) Copy(other *Handle) lua.LValue {
	handle := h.Get(other.Last.ID)
	*of(handle) = *other
	return handle
}

// Remove takes a wall out of the simulation. A handle to it keeps its last values.
func (h *Handles) Remove(id sim.WallID) {
	if last, ok := h.sim.RemoveWall(id); ok {
		last.Shape = nil
		of(h.Get(id)).Last = last
	}
}

// AfterStep must follow each step, before the hooks for its hits.
func (h *Handles) AfterStep() {
	h.firstUnhit = h.sim.Internals().NextWallID()
	h.forgetRemoved(0)
}

// forgetRemoved drops the removed walls from an id on, now and then. A hit that is yet to be reported may name the others.
func (h *Handles) forgetRemoved(from sim.WallID) {
	h.known.Tidy(func(id sim.WallID) bool {
		_, alive := h.sim.Wall(id)
		return !alive && id >= from
	})
}

// EndTopLevel makes the top level's handles show live values.
func (h *Handles) EndTopLevel() {
	for id, declared := range h.declared {
		if _, alive := h.sim.Wall(id); !alive && of(h.Get(id)).Last == (sim.Wall{ID: id}) {
			of(h.Get(id)).Last = declared
		}
	}
	h.declared, h.order = nil, nil
}

// values returns a wall's values as the script should see them at this moment.
func (h *Handles) values(w *Handle) (values sim.Wall, alive bool) {
	id := w.Last.ID
	values, alive = h.sim.Wall(id)
	if !alive {
		values = w.Last
	}
	if declared, ok := h.declared[id]; ok {
		return declared, alive || id >= h.sim.Internals().NextWallID()
	}
	return values, alive
}

// field returns Go's nil if there is no such field.
func (h *Handles) field(_ *lua.LState, w *Handle, name string) lua.LValue {
	values, alive := h.values(w)
	switch name {
	case "pos":
		return h.vectors.New(values.Pos)
	case "rotation":
		return h.vectors.New(values.Rotation)
	case "vel":
		return h.vectors.New(values.Vel)
	case "spin":
		return h.vectors.New(values.Spin)
	case "impulse":
		return h.vectors.New(values.Impulse)
	case "color":
		return body.ColorToLua(h.state, values.Color)
	case "opacity":
		if values.Opacity == 0 && !values.Hidden {
			return lua.LNil
		}
		return lua.LNumber(values.Opacity)
	case "material":
		return schema.StringOrNil(values.Material)
	case "tag":
		return schema.StringOrNil(values.Tag)
	case "alive":
		return lua.LBool(alive)
	}
	return nil
}

func (h *Handles) assign(c bind.Call) {
	w := bind.SelfToChange[*Handle](c, "wall")
	if schema.FindKey(shapeKeys, c.FieldName()) != nil {
		c.Raise("a wall's %s cannot be changed; remove the wall, and add another", c.FieldName())
	}
	key := c.AssignedField()
	if _, alive := h.values(w); !alive {
		c.Raise("%s was removed, so it cannot be changed; test its alive field first", w)
	}
	value := c.AssignedValue(key, !key.Default.IsSet())
	if key.Name == "material" {
		c.Must(h.stage.NameMaterial(value.Text))
	}
	c.Must(h.sim.EditWall(w.Last.ID, func(values *sim.Wall) { setField(values, key.Name, &value) }))
}

// Raycast implements the function raycast, which finds bodies, and walls if it is asked to.
func (h *Handles) Raycast(bodies bind.Func) bind.Func {
	return func(c bind.Call) {
		from, dir, wanted, args := c.Arg(0).Vector, c.Arg(1).Vector, c.Table(2).Get("walls").Bool, c.L.GetTop()
		bodies(c)
		if !wanted {
			return
		}
		id, distance, found := h.sim.RaycastWalls(from, dir)
		if toBody, ok := c.L.Get(args + 2).(lua.LNumber); found && (!ok || distance < float64(toBody)) {
			c.L.SetTop(args)
			c.Return(h.Get(id))
			c.Return(lua.LNumber(distance))
		}
	}
}
