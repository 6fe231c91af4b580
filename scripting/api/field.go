package api

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/field"
	"rubble/engine/world"
)

var fieldEntries = []Entry{{
	Name: "field", Help: "Adds bodies that overlap nothing, or reads them from a file.", Changes: true, run: addField,
	Args: []Key{{Name: "field", Type: Table, Required: true, Keys: slices.Concat([]Key{
		{Name: "count", Type: Integer, Max: math.MaxInt32, Help: "How many."},
		words("shape", "A ring lies in the x-z plane; a lattice is face-centred cubic.", field.Box, field.Sphere, field.Ring, field.Lattice),
		{Name: "center", Type: Vector, Help: "By default the origin, or the body that they orbit."},
		{Name: "size", Type: Number | Vector, Max: world.Largest, Help: "Full extent; by default the world's. A ring's y is its thickness, and 0 along an axis is one layer."},
		notNegative("inner", "Diameter of the hole."),
		{Name: "radius", Type: Number | Span, Min: world.Smallest, Max: world.Largest, Default: Value{Type: Span, Number: defaultRadius, High: defaultRadius}, Help: "One radius, or a range to draw from."},
		positive("mass", defaultMass, "Mass of each."),
		{Name: "density", Type: Number, Min: world.Smallest, Max: world.Largest, Help: "Gives each its mass by its volume."},
		notNegative("dispersion", "Standard deviation of each velocity component, with zero net momentum."),
		zeroVector("velocity", "Added to all."),
		notNegative("spin", "Standard deviation of each component of the angular velocity."),
		{Name: "orbit", Type: Body, Help: "An attracting body, about which they get circular orbits."},
		{Name: "file", Type: String, Help: "A CSV file in the scenario's folder, with columns x y z vx vy vz radius mass. Radius, mass, density and velocity fill in missing ones."},
	}, labelKeys)}},
}}

var keysBesideFile = []string{"file", "radius", "mass", "density", "velocity", "color", "tag", "material"}

// Labels are the parts of a body that a reload can change in place.
type Labels struct {
	Color         world.Color
	Tag, Material string
}

// FieldCall is a call of field.
type FieldCall struct {
	Site       Site
	Spec       field.Spec // without its Orbit
	Labels     Labels
	Orbit      world.Body // as the script sees it; its ID is 0 without one
	Centered   bool       // the script gave a center
	File, Text string     // the CSV file, if any
}

func addField(c call) int {
	args := c.table(0)
	radius := args.get("radius")
	added := FieldCall{
		Site: c.site(),
		Spec: field.Spec{
			Count: int(args.get("count").Number), Shape: field.Shape(args.get("shape").Text),
			Center: args.get("center").Vector, Size: args.get("size").Vector, Inner: args.get("inner").Number,
			RadiusLo: radius.Number, RadiusHi: radius.High, Mass: args.get("mass").Number, Density: args.get("density").Number,
			Dispersion: args.get("dispersion").Number, Spin: args.get("spin").Number, Velocity: args.get("velocity").Vector,
		},
		Labels:   Labels{args.get("color").Color, args.get("tag").Text, args.get("material").Text},
		Centered: args.has("center"),
	}
	switch {
	case args.has("mass") && args.has("density"):
		c.fail("give mass or density, not both")
	case args.has("file"):
		added.File, added.Text = c.readBodies(args)
	case !args.has("count"):
		c.fail("it needs a count, as in field { count = 100 }, or a file")
	case args.has("size") && added.Spec.Size == world.Vec3{}:
		c.fail("size is 0; it must leave room for the bodies")
	case args.has("orbit"):
		centre := args.get("orbit").lua.(*lua.LUserData).Value.(*body)
		if centre.last != nil && c.top == nil {
			c.fail("orbit is body %d, which was removed", centre.id)
		}
		added.Orbit = c.valuesOf(centre)
	}
	c.must(c.stage.NameMaterial(added.Labels.Material))
	if c.top != nil {
		c.bodies.fieldTags[added.Labels.Tag] = true
	}
	var err error
	c.box.Engine(func() { err = c.stage.Field(added) })
	c.must(err)
	return 0
}

func (c call) readBodies(args arguments) (path, text string) {
	for _, arg := range args.given {
		if !slices.Contains(keysBesideFile, arg.name) {
			c.fail("%s cannot stand beside file; only %s can", arg.name, listOf(keysBesideFile[1:], "and"))
		}
	}
	if radius := args.get("radius"); radius.Number != radius.High {
		c.fail("beside file, radius must be one number")
	}
	path, text, err := c.read(c.folder, args.get("file").Text)
	c.must(err)
	return path, text
}
