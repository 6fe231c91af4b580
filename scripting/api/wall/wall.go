// Package wall binds walls into a Lua state: wall, walls and the class of their handles. It is not safe for concurrent use.
package wall

import (
	"crypto/sha256"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// Entries declares wall, walls and the class wall.
var Entries = []schema.Entry{
	{
		Name: "wall", Changes: true, Help: "Adds a surface that bodies hit and rest on. It moves on by its vel and spin, and nothing slows it.",
		Args:    []schema.Key{{Name: "wall", Type: schema.Table, Required: true, Keys: slices.Concat(shapeKeys, valueKeys)}},
		Results: []schema.Key{{Name: "wall", Class: "wall"}},
	},
	{
		Name:    "walls",
		Help:    "Iterates over the walls in order of creation. The loop may add and remove; it does not visit what it added. At the top level it visits the walls above it.",
		Args:    []schema.Key{{Name: "tag", Type: schema.String, Help: "Only those with this tag."}},
		Results: []schema.Key{{Name: "iterator", Type: schema.Function, Class: "wall"}},
	},
	classEntry,
}

var valueKeys = []schema.Key{
	schema.ZeroVector("pos", "Where the origin of its shape is. Writing it puts the wall there at once."),
	schema.ZeroVector("rotation", "Degrees about x, then y, then z."),
	schema.ZeroVector("vel", "Velocity."),
	schema.ZeroVector("spin", "Angular velocity about pos, in radians per unit of time."),
	{Name: "color", Type: schema.Color, Help: "Without one, the window chooses."},
	{Name: "opacity", Type: schema.Number, Max: 1, Help: "Without one, the window shows what lies behind a large wall."},
	{Name: "material", Type: schema.String, Longest: schema.LongestName, Help: "A name for response's between."},
	{Name: "tag", Type: schema.String, Longest: schema.LongestName, Help: "A name for walls(tag) to select by."},
}

var classEntry = schema.Entry{
	Name: "wall", Kind: schema.Class, Help: "A surface that bodies hit. One wall is always the same value. A removed wall can still be read.",
	Fields: slices.Concat(valueKeys, []schema.Key{
		{Name: "impulse", Type: schema.Vector, ReadOnly: true, Help: "The sum of all that bodies have given it, resting ones too."},
		{Name: "alive", Type: schema.Boolean, ReadOnly: true, Help: "False once it is removed."},
	}),
	Methods: []schema.Entry{{Name: "remove", Help: "Takes it out of the world. Harmless twice.", Changes: true}},
}

// Call is a call of wall.
type Call struct {
	Wall sim.Wall // without its shape
	// Identity is a digest of the shape, place and motion: what must be unchanged for a reload to keep the wall.
	Identity [sha256.Size]byte
	Build    func() (*sim.Shape, error) // may take long
}

// Stage is where a script's walls are added.
type Stage interface {
	Wall(Call) (sim.WallID, error)
	NameMaterial(name string) error
}

// Add implements the function wall.
func (h *Handles) Add(c bind.Call) {
	args := c.Table(0)
	form := readForm(c, args, h.read)
	call := Call{Build: form.build}
	for i := range args.Given {
		setField(&call.Wall, args.Given[i].Name, &args.Given[i].Value)
	}
	w := &call.Wall
	call.Identity = sha256.Sum256(fmt.Append(form.digest(), w.Pos, w.Rotation, w.Vel, w.Spin))
	c.Must(h.stage.NameMaterial(w.Material))
	add := func() (err error) {
		w.ID, err = h.stage.Wall(call)
		return err
	}
	if form.text != "" && c.TopLevel {
		c.InEngine(add)
	} else {
		c.Must(add())
	}
	if c.TopLevel {
		h.declared[w.ID], h.order = *w, append(h.order, w.ID)
	} else {
		h.forgetRemoved(h.firstUnhit)
	}
	c.Return(h.Get(w.ID))
}

// All implements the function walls.
func (h *Handles) All(c bind.Call) {
	c.RefuseAsIterator()
	tag, rest := c.Arg(0), h.order
	if !c.TopLevel {
		for w := range h.sim.Walls() {
			rest = append(rest, w.ID)
		}
	}
	topLevel := c.TopLevel
	c.Return(sandbox.NewIterator(c.L, func(L *lua.LState) int {
		for ; len(rest) > 0; rest = rest[1:] {
			if w, alive := h.values(&Handle{sim.Wall{ID: rest[0]}}); (alive || topLevel) && (!tag.IsSet() || w.Tag == tag.Text) {
				rest = rest[1:]
				L.Push(h.Get(w.ID))
				return 1
			}
		}
		L.Push(lua.LNil)
		return 1
	}))
}

func setField(w *sim.Wall, name string, value *schema.Value) {
	switch name {
	case "pos":
		w.Pos = value.Vector
	case "rotation":
		w.Rotation = value.Vector
	case "vel":
		w.Vel = value.Vector
	case "spin":
		w.Spin = value.Vector
	case "color":
		w.Color = value.Color
	case "opacity":
		w.Opacity, w.Hidden = value.Number, value.IsSet() && value.Number == 0
	case "material":
		w.Material = value.Text
	case "tag":
		w.Tag = value.Text
	}
}
