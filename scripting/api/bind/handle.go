package bind

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/schema"
)

// This file has what the handles of bodies, links and walls share.

// Self returns the Value of the userdata that a method was called on. The error calls that by a variable's name.
func Self[Value any](c Call, variable string) Value {
	var self Value
	userdata, ok := c.L.Get(1).(*lua.LUserData)
	if ok {
		self, ok = userdata.Value.(Value)
	}
	if !ok {
		c.Fail("call it with a colon, as in %s:%s()", variable, c.Entry.Name)
	}
	return self
}

// SelfToChange is Self for a call that changes a thing which the function of the same name made.
func SelfToChange[Value any](c Call, noun string) Value {
	self := Self[Value](c, noun[:1])
	if c.TopLevel {
		c.Raise("a %s cannot be changed at the top level; give the value to %[1]s, or change it in init()", noun)
	}
	c.MayChange()
	return self
}

// AssignedField returns the field of a __newindex call, if the class has it and it may be written.
func (c Call) AssignedField() *schema.Key {
	key := schema.FindKey(c.Entry.Fields, c.FieldName())
	if key == nil {
		c.Raise("%s", schema.UnknownName("a "+c.Entry.Name, "field", c.L.Get(2), schema.KeyNames(c.Entry.Fields)))
	} else if key.ReadOnly {
		c.Fail("%s can only be read", key.Name)
	}
	return key
}

// AssignedValue returns the value of a __newindex call. Nil and false give none if the field is optional.
func (c Call) AssignedValue(key *schema.Key, optional bool) schema.Value {
	if optional && !lua.LVAsBool(c.L.Get(3)) {
		return schema.Value{}
	}
	value, err := c.Convert(key, c.L.Get(3))
	if err != nil {
		c.Fail("%s %v", key.Name, err)
	}
	return value
}

// RefuseAsIterator fails if a function that returns an iterator stands in a for loop without being called.
func (c Call) RefuseAsIterator() {
	if c.L.GetTop() == 2 { // a for loop passes two arguments to what it takes for its iterator
		c.Fail(`it must be called, as in "for %.1s in %[1]s() do"`, c.Entry.Name)
	}
}

// Known has the one Lua value of each thing that a script has met.
type Known[ID comparable] struct {
	Values map[ID]*lua.LUserData
	tidyAt int
}

// NewKnown returns one that has no values.
func NewKnown[ID comparable]() Known[ID] { return Known[ID]{Values: map[ID]*lua.LUserData{}} }

// Tidy forgets the things that have ended, whenever the number of values has doubled.
func (k *Known[ID]) Tidy(ended func(ID) bool) {
	if len(k.Values) > k.tidyAt {
		maps.DeleteFunc(k.Values, func(id ID, _ *lua.LUserData) bool { return ended(id) })
		k.tidyAt = 2*len(k.Values) + 1024
	}
}
