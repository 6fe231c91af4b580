package link

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/physics"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// Entries declares link, links and the class link.
var Entries = []schema.Entry{
	{
		Name: "link", Changes: true,
		Help:    "Joins two bodies, or a body and a fixed point: link { a, b, kind = \"rope\" }. It is drawn, and ends with either body.",
		Args:    []schema.Key{{Name: "link", Type: schema.Table, Required: true, Keys: slices.Concat(endKeys, valueKeys)}},
		Results: []schema.Key{{Name: "link", Class: "link"}},
	},
	{
		Name:    "links",
		Help:    "Iterates over the links in order of creation. The loop may link and remove; it does not visit what it made. At the top level it visits the links above it.",
		Args:    []schema.Key{{Name: "tag", Type: schema.String, Help: "Only those with this tag."}},
		Results: []schema.Key{{Name: "iterator", Type: schema.Function, Class: "link"}},
	},
	classEntry,
}

var endKeys = []schema.Key{
	{Name: "a", Type: schema.Body, Help: "One end. It may come first, without its key."},
	{Name: "b", Type: schema.Body | schema.Vector, Help: "The other end, or a fixed point. It may come second, without its key."},
}

var valueKeys = []schema.Key{
	schema.Choice("kind", "A rod keeps its length, and a rope at most its length. Given a stiffness and no kind, it is a spring.",
		world.Rod, world.Rope, world.Spring),
	{Name: "length", Type: schema.Number, Max: world.Largest, Help: "Between the centres. By default the distance when it is made."},
	schema.NotNegative("stiffness", "A spring's pull for a unit of stretch."),
	schema.NotNegative("damping", "A spring's pull for a unit of speed in stretching."),
	{Name: "breaks", Type: schema.Number, Min: world.Smallest, Max: world.Largest, Help: "The tension past which it goes, with a call of on_break."},
	{Name: "color", Type: schema.Color, Help: "Without one, the window chooses."},
	{Name: "tag", Type: schema.String, Longest: schema.LongestName, Help: "A name for links(tag) to select by."},
}

var classEntry = schema.Entry{
	Name: "link", Kind: schema.Class, Help: "A rod, a rope or a spring. One link is always the same value. One that has ended can still be read.",
	Fields: slices.Concat([]schema.Key{
		{Name: "a", Type: schema.Body, ReadOnly: true, Help: "Its body."},
		{Name: "b", Type: schema.Body | schema.Vector, Help: "Its other body, or its fixed point, which a hook may move."},
	}, valueKeys, []schema.Key{
		{Name: "tension", Type: schema.Number, ReadOnly: true, Help: "Its pull in the last step, which is negative if it pushed."},
		{Name: "alive", Type: schema.Boolean, ReadOnly: true, Help: "False once it is removed or broken, or has lost a body."},
	}),
	Methods: []schema.Entry{{Name: "remove", Help: "Takes it out of the world. Harmless twice.", Changes: true}},
}

// Stage is where a script's links are added.
type Stage interface {
	Link(Call) (world.LinkID, error)
	Space() world.Space
}

// Call is a call of link, with valid values.
type Call struct {
	Site     schema.Site
	Link     world.Link
	Measured bool // it gave no length
}

// Link implements the function link.
func (h *Handles) Link(c bind.Call) {
	given := readKeys(c)
	a, b := given["a"], given["b"]
	if a.Type == schema.Vector {
		a, b = b, a
	}
	if a.Type != schema.Body || !b.IsSet() {
		c.Fail("it needs two ends, of which one may be a fixed point, as in link { a, b } or link { a, vec3(0, 10, 0) }; is one nil?")
	}
	given["a"], given["b"] = a, b
	call := Call{Site: c.Site(), Link: world.Link{Kind: world.Rod}, Measured: !given["length"].IsSet()}
	values, springy := &call.Link, given["stiffness"].IsSet() || given["damping"].IsSet()
	if springy {
		values.Kind = world.Spring
	}
	for name, value := range given {
		setField(values, name, &value)
	}
	if values.Kind == world.Spring && !springy {
		c.Fail("a spring needs a stiffness")
	}
	if from, to := h.place(c, a), h.place(c, b); call.Measured {
		space := h.stage.Space()
		if space.Flat {
			from.Z, to.Z = 0, 0
		}
		values.Length = physics.Offset(space, from, to).Length()
	}
	c.Must(values.Validate())
	var err error
	values.ID, err = h.stage.Link(call)
	c.Must(err)
	if c.TopLevel {
		h.declared[values.ID], h.order = *values, append(h.order, values.ID)
	} else {
		h.tidy()
	}
	c.Return(h.handle(*values, func() (lua.LValue, lua.LValue) {
		if values.B == 0 {
			return a.Lua, lua.LNil
		}
		return a.Lua, b.Lua
	}))
}

// readKeys checks link's table, in which the ends need no keys, and either may be the fixed point.
func readKeys(c bind.Call) map[string]schema.Value {
	given := map[string]schema.Value{}
	for name, value := range sandbox.Pairs(c.Arg(0).Lua.(*lua.LTable)) {
		if name == lua.LNumber(1) || name == lua.LNumber(2) {
			name = lua.LString(endKeys[int(name.(lua.LNumber))-1].Name)
		} else if name.Type() == lua.LTNumber {
			c.Fail("it takes two ends, and then key = value pairs; for a chain, call it for each pair")
		}
		key := *c.KeyOf(c.Entry.Args[0].Keys, c.Entry.Name, name)
		if key.Name == "a" {
			key.Type |= schema.Vector
		}
		if given[key.Name].IsSet() {
			c.Fail("%s is given twice, with its key and without", key.Name)
		}
		if value != lua.LFalse {
			given[key.Name] = c.Check(&key, value)
		}
	}
	return given
}

// place returns where an end is. A reload may link a spawn that has been removed, and gets a link that has ended.
func (h *Handles) place(c bind.Call, end schema.Value) world.Vec3 {
	if end.Type != schema.Body {
		return end.Vector
	}
	handle := body.Of(end.Lua)
	if handle.Removed() && !c.TopLevel {
		c.Fail("body %d was removed; test its alive field first", handle.ID)
	}
	return h.bodies.Values(handle).Pos
}

// All implements the function links.
func (h *Handles) All(c bind.Call) {
	c.RefuseAsIterator()
	tag, atTop, declared, end := c.Arg(0), c.TopLevel, h.order, h.sim.Internals().NextLinkID()
	var last world.LinkID
	next := func() lua.LValue {
		for len(declared) > 0 && h.declared != nil {
			id := declared[0]
			declared = declared[1:]
			if !tag.IsSet() || h.declared[id].Tag == tag.Text {
				return h.known.Values[id]
			}
		}
		for values := range h.sim.LinksAfter(last) {
			last = values.ID
			if atTop || last >= end {
				break
			}
			if !tag.IsSet() || values.Tag == tag.Text {
				return h.get(values)
			}
		}
		return lua.LNil
	}
	c.Return(sandbox.NewIterator(c.L, func(L *lua.LState) int {
		L.Push(next())
		return 1
	}))
}
