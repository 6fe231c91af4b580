package native

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/world"
)

// fields are those of a body that a program can read, apart from the attributes.
var fields = map[string]expr.Field{
	"pos": expr.FieldPos, "vel": expr.FieldVel, "spin": expr.FieldSpin, "mass": expr.FieldMass, "radius": expr.FieldRadius,
	"fixed": expr.FieldFixed, "attracts": expr.FieldAttracts, "id": expr.FieldID, "tag": expr.FieldTag, "material": expr.FieldMaterial,
}

// Removal is the Field of the Assignment that a body's remove makes.
const Removal = "remove"

// Assignment is one thing that an each function may do to its body.
type Assignment struct {
	Field    string
	Constant lua.LValue // the value, unless the program works it out
	// When is the result of the program that is 1 if this is done. The Width numbers of the value follow it.
	When, Width int
}

// ownBody is the body that a function is called for. It sees the fields here in place of the world's.
type ownBody struct {
	slot   expr.Value
	names  []string
	fields map[string]*cell
}

var unwritten = value{kind: aMark}

func (b *ownBody) field(name string) *cell {
	if b.fields[name] == nil {
		b.names, b.fields[name] = append(b.names, name), &cell{value: unwritten}
	}
	return b.fields[name]
}

func bodyAt(slot expr.Value) value { return value{kind: aBody, parts: vector{slot}} }

func (t *trace) beginBody() value {
	t.own = ownBody{slot: t.Input(expr.Self), fields: map[string]*cell{}}
	return bodyAt(t.own.slot)
}

func (t *trace) isSameBody(a, b expr.Value) bool {
	if t.purpose == forRestitution {
		t.refuse("compares bodies")
	}
	if l := t.loop; l != nil && (a == l.Neighbor && b == l.search.self || b == l.Neighbor && a == l.search.self) {
		return false
	}
	return a == b || t.holds(expr.Equal, a, b)
}

func (t *trace) fieldNamed(name string) (expr.Field, bool) {
	if index := t.host.AttributeIndex(name); index >= 0 {
		return expr.FieldAttribute + expr.Field(index), true
	}
	field, isField := fields[name]
	return field, isField
}

func (t *trace) readField(body value, key lua.LValue) value {
	text, _ := key.(lua.LString)
	name, slot := string(text), body.parts[0]
	field, isField := t.fieldNamed(name)
	switch {
	case t.purpose == forRestitution:
		t.refuse("reads a body")
	case isField:
	case name == "alive":
		return boolean(true)
	case name == "data" && body.lua != nil:
		return t.lift(t.host.DataOf(body.lua))
	case bodyMethods[name] != nil:
		return value{kind: aBuiltin, builtin: bodyMethods[name]}
	case t.host.HasField(name):
		t.refuse("reads a body's %s", name)
	default:
		t.refuseError("reads %s, which no body has", key)
	}
	if own := t.own.fields[name]; own != nil && t.isSameBody(slot, t.own.slot) {
		if written := t.known(own.value); written != unwritten {
			return written
		}
	}
	x := t.Read(field, slot)
	t.readsPlace = t.readsPlace || field == expr.FieldPos
	switch field {
	case expr.FieldPos, expr.FieldVel, expr.FieldSpin:
		return vector{x, t.Read(field+1, slot), t.Read(field+2, slot)}.value()
	case expr.FieldFixed, expr.FieldAttracts:
		return boolean(t.decide(t.logic.of(x)))
	case expr.FieldTag, expr.FieldMaterial:
		if t.holds(expr.Equal, x, expr.Value{}) {
			return value{}
		}
		return value{kind: aName, parts: vector{x}, mark: int(field)}
	}
	return number(x)
}

// mustBeOwn refuses a change to a body, unless it is the one of an each function.
func (t *trace) mustBeOwn(body value) {
	if body.kind != aBody {
		t.refuse("calls a body's method on something else")
	}
	if t.purpose != forEach || !t.isSameBody(body.parts[0], t.own.slot) {
		t.refuseError("changes a body")
	}
}

func (t *trace) assignField(body value, key lua.LValue, item value) {
	t.mustBeOwn(body)
	text, _ := key.(lua.LString)
	name := string(text)
	switch field, isField := t.fieldNamed(name); {
	case isField && field < expr.FieldMass:
		item = t.asVector(item).value()
		t.require(world.Largest, item.parts[:]...)
	case isField && field <= expr.FieldRadius:
		t.requireBetween(t.asNumber(item), world.Smallest, world.Largest)
	case field >= expr.FieldAttribute:
		t.require(world.Largest, t.asNumber(item))
	case name == "color" && (item.kind == aVector || item.kind == aTable):
		item = t.asColor(item)
	case !t.host.HasField(name):
		t.refuseError("assigns to %s, which no body has", key)
	case name == "data" || item.kind != fromLua:
		t.refuse("assigns a %s to a body's %s", item.luaType(), key)
	case !t.host.Takes(name, item.toLua()):
		t.refuseError("gives %s a wrong value", key)
	case isField && field >= expr.FieldTag && (item.lua == lua.LFalse || item.lua == lua.LString("")):
		item = value{}
	}
	t.set(t.own.field(name), item)
}

func (t *trace) asColor(item value) value {
	levels, ok := item.parts, true
	if item.kind == aTable {
		levels, ok = t.numbers(item.table, "r", "g", "b")
	}
	if !ok {
		t.refuse("makes a colour of something other than three numbers")
	}
	for _, level := range levels {
		t.requireBetween(level, 0, 1)
	}
	return levels.value()
}

func (v *value) toLua() lua.LValue {
	if v.lua == nil {
		return lua.LNil
	}
	return v.lua
}

// assignments returns all that has been written to the own body, and the results that they refer to.
func (t *trace) assignments() (all []Assignment, results []expr.Value) {
	for _, name := range t.own.names {
		for _, written := range t.cases(t.own.fields[name].value) {
			if v := &written.value; *v != unwritten {
				all = append(all, Assignment{Field: name, Constant: v.toLua(), When: len(results), Width: v.width()})
				results = append(results, t.logic.value(&t.Builder, t.logic.given(written.where, t.guard)))
				results = append(results, v.parts[:v.width()]...)
			}
		}
	}
	return all, results
}

var bodyMethods map[string]*builtin

func init() {
	bodyMethods = map[string]*builtin{"near": new(builtin(near)), "push": new(builtin(push)), "remove": new(builtin(remove))}
}

func push(t *trace, args []value) []value {
	body := first(args)
	t.atMost(2, args)
	t.mustBeOwn(body)
	impulse := t.asVector(nth(args, 1))
	vel, mass := t.readField(body, lua.LString("vel")), t.readField(body, lua.LString("mass"))
	t.require(world.Largest, impulse[:]...)
	inverse := t.Apply(expr.Div, expr.Constant(1), mass.parts[0])
	change := t.byComponent(expr.Mul, impulse, vector{inverse, inverse, inverse})
	t.assignField(body, lua.LString("vel"), t.byComponent(expr.Add, vel.parts, change).value())
	return nil
}

func remove(t *trace, args []value) []value {
	t.atMost(1, args)
	t.mustBeOwn(first(args))
	t.set(t.own.field(Removal), boolean(true))
	return nil
}
