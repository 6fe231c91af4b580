package body

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/native"
)

// Change is a checked assignment to a field of a body.
type Change struct {
	Field string
	Value schema.Value
}

// HasField reports whether bodies have a field.
func (h *Handles) HasField(name string) bool { return schema.FindKey(h.entry.Fields, name) != nil }

// Takes reports whether a value can be assigned to a field.
func (h *Handles) Takes(field string, given lua.LValue) bool {
	key := schema.FindKey(h.entry.Fields, field)
	if key == nil || key.ReadOnly {
		return false
	}
	_, err := h.convert(key, given)
	return err == nil
}

// ChangeTo returns the change for a value that the field Takes.
func (h *Handles) ChangeTo(field string, given lua.LValue) Change {
	change := Change{Field: field}
	if key := schema.FindKey(h.entry.Fields, field); key != nil {
		change.Value, _ = h.convert(key, given)
	}
	return change
}

func (h *Handles) convert(key *schema.Key, given lua.LValue) (schema.Value, error) {
	if !lua.LVAsBool(given) && !key.Default.IsSet() && key.Type != schema.Any { // nil and false clear a colour or a name
		return schema.Value{}, nil
	}
	return h.binder.Convert(key, given)
}

// Apply makes some changes to a living body, all at one time.
func (h *Handles) Apply(id world.ID, changes []Change) (err error) {
	var vel *world.Vec3
	var edits, removes bool
	for i := range changes {
		switch change := &changes[i]; change.Field {
		case "vel":
			vel = &change.Value.Vector
		case "data":
			h.SetData(id, change.Value.Lua)
		case native.Removal:
			removes = true
		case "material":
			edits, err = true, h.stage.NameMaterial(change.Value.Text)
		default:
			if index := h.AttributeIndex(change.Field); index >= 0 {
				err = h.sim.SetAttribute(id, index, change.Value.Number)
			} else {
				edits = true
			}
		}
		if err != nil {
			return err
		}
	}
	if edits {
		err = h.sim.Edit(id, func(values *world.Body) { setFields(values, changes) })
	} else if vel != nil {
		err = h.sim.Internals().SetVelocity(id, *vel)
	}
	if removes {
		h.Remove(id)
	}
	return err
}

func setFields(b *world.Body, changes []Change) {
	for i := range changes {
		setField(b, changes[i].Field, &changes[i].Value)
	}
}

// change makes a change now or, within an each function, once all bodies have been visited.
func (h *Handles) change(c bind.Call, id world.ID, change Change) {
	if h.visit.body == id {
		h.visit.changes = append(h.visit.changes, change)
		return
	}
	h.single[0] = change
	c.Await(func() error { return h.Apply(id, h.single[:]) })
}

// visit is the call of an each function in Lua. Its changes wait, and only it sees them.
type visit struct {
	body    world.ID // 0 outside such a call
	changes []Change
}

func (v *visit) lastWrite(id world.ID, field string) *schema.Value {
	for i := len(v.changes) - 1; i >= 0 && id == v.body; i-- {
		if v.changes[i].Field == field {
			return &v.changes[i].Value
		}
	}
	return nil
}

// Visit runs call, which may change one body, and returns those changes without making them.
func (h *Handles) Visit(id world.ID, call func() error) ([]Change, error) {
	h.visit = visit{id, h.visit.changes[:0]}
	defer func() { h.visit = visit{0, h.visit.changes[:0]} }()
	err := call()
	return slices.Clone(h.visit.changes), err
}
