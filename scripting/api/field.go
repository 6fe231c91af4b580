package api

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/field"
	"rubble/engine/field/table"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

var fieldEntries = []Entry{{
	Name: "field", Help: "Adds bodies that overlap nothing, or reads them from a file.", Changes: true,
	Args: []Key{{Name: "field", Type: Table, Required: true, Keys: slices.Concat([]Key{
		{Name: "count", Type: Integer, Max: math.MaxInt32, Help: "How many."},
		schema.Choice("shape", "A ring lies in the x-z plane; a lattice is face-centred cubic.", field.Box, field.Sphere, field.Ring, field.Lattice),
		{Name: "center", Type: Vector, Help: "By default the origin, or the body that they orbit."},
		{Name: "size", Type: Number | Vector, Max: world.Largest, Help: "Full extent; by default the world's. A ring's y is its thickness, and 0 along an axis is one layer."},
		schema.NotNegative("inner", "Diameter of the hole."),
		{Name: "radius", Type: Number | Span, Min: world.Smallest, Max: world.Largest, Default: Value{Type: Span, Number: body.DefaultRadius, High: body.DefaultRadius}, Help: "One radius, or a range to draw from."},
		schema.Positive("mass", body.DefaultMass, "Mass of each."),
		{Name: "density", Type: Number, Min: world.Smallest, Max: world.Largest, Help: "Gives each its mass by its volume."},
		schema.NotNegative("dispersion", "Standard deviation of each velocity component, with zero net momentum."),
		schema.ZeroVector("velocity", "Added to all."),
		schema.NotNegative("spin", "Standard deviation of each component of the angular velocity."),
		{Name: "orbit", Type: Body, Help: "An attracting body, about which they get circular orbits."},
		{Name: "file", Type: String, Help: "A CSV table, LAMMPS dump or XYZ file in the scenario's folder, with columns x y z vx vy vz radius mass. Radius, mass, density and velocity fill in missing ones."},
		{Name: "columns", Type: Table, Keys: columnKeys, Help: "Which column of the file holds what: its name, its number from 1, or false for none."},
	}, body.LabelKeys)}},
}}

var columnKeys = func() (keys []Key) {
	for _, quantity := range table.Quantities {
		keys = append(keys, columnKey(quantity))
	}
	return keys
}()

func columnKey(quantity string) Key {
	return Key{
		Name: quantity, Type: String | Integer | Boolean, Min: 1, Max: math.MaxInt32, Longest: schema.LongestName,
		Help: "The column of " + quantity + ".",
	}
}

var keysBesideFile = []string{"file", "columns", "radius", "mass", "density", "velocity", "color", "tag", "material", "label", "glow"}

// Labels are the parts of a body that a reload can change in place.
type Labels struct {
	Color         world.Color
	Tag, Material string
	Label         string
	Glow          bool
	Attributes    body.Attributes // those that the call gives
}

// LabelsOf returns those of a spawn.
func LabelsOf(call *SpawnCall) Labels {
	b := &call.Body
	return Labels{b.Color, b.Tag, b.Material, b.Label, b.Glow, call.Attributes}
}

// Apply gives all but the attributes to a body.
func (l Labels) Apply(b *world.Body) {
	b.Color, b.Tag, b.Material, b.Label, b.Glow = l.Color, l.Tag, l.Material, l.Label, l.Glow
}

// FieldCall is a call of field.
type FieldCall struct {
	Site     Site
	Spec     field.Spec // without its Orbit
	Labels   Labels
	Orbit    world.Body  // as the script sees it; its ID is 0 without one
	Centered bool        // the script gave a center
	File     *table.File // that holds the bodies, if any
}

// fields implements field{}.
type fields struct {
	stage   Stage
	bodies  *body.Handles
	modules *modules // reads the tables
}

func (f fields) add(c call) {
	args, attributes := f.bodies.Arguments(c)
	radius := args.Get("radius")
	added := FieldCall{
		Site: c.Site(),
		Spec: field.Spec{
			Count: int(args.Get("count").Number), Shape: field.Shape(args.Get("shape").Text),
			Center: args.Get("center").Vector, Size: args.Get("size").Vector, Inner: args.Get("inner").Number,
			RadiusLo: radius.Number, RadiusHi: radius.High, Mass: args.Get("mass").Number, Density: args.Get("density").Number,
			Dispersion: args.Get("dispersion").Number, Spin: args.Get("spin").Number, Velocity: args.Get("velocity").Vector,
		},
		Labels: Labels{
			args.Get("color").Color, args.Get("tag").Text, args.Get("material").Text, args.Get("label").Text, args.Get("glow").Bool, attributes,
		},
		Centered: args.Has("center"),
	}
	switch {
	case args.Has("mass") && args.Has("density"):
		c.Fail("give mass or density, not both")
	case args.Has("file"):
		added.File = f.readTable(c, args, attributes)
	case args.Has("columns"):
		c.Fail("columns names the columns of a file, and there is no file")
	case !args.Has("count"):
		c.Fail("it needs a count, as in field { count = 100 }, or a file")
	case args.Has("size") && added.Spec.Size == world.Vec3{}:
		c.Fail("size is 0; it must leave room for the bodies")
	case args.Has("orbit"):
		centre := body.Of(args.Get("orbit").Lua)
		if centre.Removed() && !c.TopLevel {
			c.Fail("orbit is body %d, which was removed", centre.ID)
		}
		added.Orbit = f.bodies.Values(centre)
	}
	c.Must(f.stage.NameMaterial(added.Labels.Material))
	if c.TopLevel { // the bodies are placed after it has ended
		f.bodies.DeclareField(added.Labels.Tag)
		c.InEngine(func() error { return f.stage.Field(added) })
		return
	}
	const bodiesPerCall = 125_000 // so many count as one ordinary call of the engine
	var err error
	c.Sandbox.Bulk(added.Spec.Count/bodiesPerCall, func() { err = f.stage.Field(added) })
	c.Must(err)
}

func (f fields) readTable(c call, args bind.Table, given body.Attributes) *table.File {
	for _, arg := range args.Given {
		if !slices.Contains(keysBesideFile, arg.Name) {
			c.Fail("%s cannot stand beside file; only %s can, and attributes", arg.Name, schema.Join(keysBesideFile[1:], "and"))
		}
	}
	if radius := args.Get("radius"); radius.Number != radius.High {
		c.Fail("beside file, radius must be one number")
	}
	path, text, err := f.modules.read(f.modules.folder, args.Get("file").Text)
	c.Must(err)
	var attributes []table.Attribute
	keys := slices.Clip(columnKeys)
	for _, attribute := range f.bodies.Attributes() {
		column := table.ColumnName(attribute.Name)
		fill := given.Of(attribute)
		attributes = append(attributes, table.Attribute{Column: column, Fill: fill, IsGiven: fill != attribute.Default})
		keys = append(keys, columnKey(column))
	}
	return &table.File{
		Name: path, Text: text, Columns: readColumns(c, keys, args.Get("columns")), Attributes: attributes, Density: args.Get("density").Number,
		Fill:          world.Body{Vel: args.Get("velocity").Vector, Radius: args.Get("radius").Number, Mass: args.Get("mass").Number},
		VelocityGiven: args.Has("velocity"), RadiusGiven: args.Has("radius"), MassGiven: args.Has("mass") || args.Has("density"),
	}
}

func readColumns(c call, keys []Key, given Value) map[string]table.Column {
	t, isGiven := given.Lua.(*lua.LTable)
	if !isGiven {
		return nil
	}
	columns := map[string]table.Column{}
	for name, value := range sandbox.Pairs(t) {
		key := c.KeyOf(keys, "columns", name)
		checked, err := key.Check(value)
		column := table.Column{Name: checked.Text, Number: int(checked.Number)}
		if err != nil || column == (table.Column{}) && value != lua.LFalse {
			c.Fail("columns.%s is %s; it must be a column's name, its number from 1, or false", key.Name, schema.Describe(value))
		}
		columns[key.Name] = column
	}
	if columns["radius"] != (table.Column{}) && columns["diameter"] != (table.Column{}) {
		c.Fail("give columns.radius or columns.diameter, not both")
	}
	return columns
}
