package wall

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/physics/shape"
	"rubble/engine/physics/shape/meshfile"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
)

var shapeKeys = []schema.Key{
	{Name: "shape", Type: schema.String, Words: []string{"plane", "box", "sphere", "line", "lathe", "mesh"}, Required: true, Help: "Its form, which the next keys describe."},
	{Name: "normal", Type: schema.Vector, Default: schema.VectorValue(world.Vec3{Y: 1}), Help: "The way that a plane faces. It is endless, and solid behind."},
	{Name: "size", Type: schema.Number | schema.Vector, Max: world.Largest, Default: schema.VectorValue(world.Vec3{X: 1, Y: 1, Z: 1}), Help: "Of a box."},
	{Name: "radius", Type: schema.Number, Max: world.Largest, Help: "Of a sphere, by default 0.5; or of a line, by default 0."},
	{Name: "from", Type: schema.Vector, Help: "One end of a line."},
	{Name: "to", Type: schema.Vector, Help: "Its other end."},
	{Name: "profile", Type: schema.Table, Annotation: "number[][]", Help: "A lathe's points { {r, y}, ... }. The line through them is turned about its y axis."},
	{Name: "file", Type: schema.String, Help: "A mesh's OBJ or STL file in the scenario's folder."},
	{Name: "points", Type: schema.Table, Annotation: "(vec3|number[])[]", Help: "Or a mesh's corners."},
	{Name: "faces", Type: schema.Table, Annotation: "integer[][]", Help: "Its faces, each a list of three or more places in points."},
	{Name: "scale", Type: schema.Number | schema.Vector, Default: schema.VectorValue(world.Vec3{X: 1, Y: 1, Z: 1}), Help: "Multiplies a mesh's corners."},
}

var keysOfShape = map[string][]string{
	"plane": {"normal"}, "box": {"size"}, "sphere": {"radius"}, "line": {"from", "to", "radius"},
	"lathe": {"profile"}, "mesh": {"file", "points", "faces", "scale"},
}

// form is the keys of a shape, checked.
type form struct {
	kind       string
	first      world.Vec3 // normal, size, from or scale
	to         world.Vec3
	radius     float64
	profile    []sim.ProfilePoint
	triangles  []sim.Triangle
	path, text string // of a file
}

// Reader returns the text of a file in the scenario's folder, and its path as errors should show it.
type Reader func(name string) (path, text string, err error)

func readForm(c bind.Call, args bind.Table, read Reader) *form {
	f := &form{kind: args.Get("shape").Text, radius: args.Get("radius").Number}
	if f.kind == "" {
		c.Fail("it needs a shape: %s", shapeKeys[0].Allowed())
	}
	for _, arg := range args.Given {
		if own := keysOfShape[f.kind]; schema.FindKey(shapeKeys[1:], arg.Name) != nil && !slices.Contains(own, arg.Name) {
			c.Fail("a %s has no %s; it takes %s", f.kind, arg.Name, schema.Join(own, "and"))
		}
	}
	switch f.kind {
	case "plane":
		f.first = args.Get("normal").Vector
	case "box":
		f.first = args.Get("size").Vector
		if c.IsFlat() { // made deep, so that a body inside is pushed out within the plane
			f.first.Z = max(f.first.X, f.first.Y, f.first.Z)
		}
	case "sphere":
		if !args.Has("radius") {
			f.radius = 0.5
		}
	case "line":
		if !args.Has("from") || !args.Has("to") {
			c.Fail("a line needs from and to")
		}
		f.first, f.to = args.Get("from").Vector, args.Get("to").Vector
	case "lathe":
		f.profile = readProfile(c, args)
	case "mesh":
		f.readMesh(c, args, read)
	}
	return f
}

// listOf returns the items of a table that has no other keys.
func listOf(c bind.Call, name string, given lua.LValue, example string) []lua.LValue {
	t, isTable := given.(*lua.LTable)
	if !isTable || t.Len() == 0 || !schema.HasSize(t, t.Len()) {
		c.Fail("%s must be a list, such as %s", name, example)
	}
	items := make([]lua.LValue, t.Len())
	for i := range items {
		items[i] = t.RawGetInt(i + 1)
	}
	return items
}

func readProfile(c bind.Call, args bind.Table) (profile []sim.ProfilePoint) {
	for i, item := range listOf(c, "profile", args.Get("profile").Lua, "{ {1, 0}, {3, 4} }") {
		pair, ok := schema.ToFlatVector(item)
		if !ok {
			c.Fail("profile[%d] is %s; it must be two numbers, {r, y}", i+1, schema.Describe(item))
		}
		profile = append(profile, sim.ProfilePoint{R: pair.X, Y: pair.Y})
	}
	return profile
}

func (f *form) readMesh(c bind.Call, args bind.Table, read Reader) {
	f.first = args.Get("scale").Vector
	if f.first.X == 0 || f.first.Y == 0 {
		c.Fail("scale has a 0, which leaves nothing of the mesh")
	}
	if args.Has("file") == args.Has("points") || args.Has("points") != args.Has("faces") {
		c.Fail("a mesh needs either a file, or points and faces")
	}
	if args.Has("file") {
		var err error
		f.path, f.text, err = read(args.Get("file").Text)
		c.Must(err)
		return
	}
	var points []world.Vec3
	for i, item := range listOf(c, "points", args.Get("points").Lua, "{ {0, 0, 0}, {1, 0, 0}, {0, 1, 0} }") {
		points = append(points, c.Check(&schema.Key{Name: fmt.Sprintf("points[%d]", i+1), Type: schema.Vector, Required: true}, item).Vector)
	}
	for i, face := range listOf(c, "faces", args.Get("faces").Lua, "{ {1, 2, 3} }") {
		key := schema.Key{Name: fmt.Sprintf("a corner of faces[%d]", i+1), Type: schema.Integer, Min: 1, Max: float64(len(points)), Required: true}
		var corners []world.Vec3
		for _, item := range listOf(c, fmt.Sprintf("faces[%d]", i+1), face, "{1, 2, 3}") {
			corners = append(corners, points[int(c.Check(&key, item).Number)-1])
		}
		if len(corners) < 3 || len(corners) > shape.MostCorners {
			c.Fail("faces[%d] has %d corners; it needs 3 to %d", i+1, len(corners), shape.MostCorners)
		}
		f.triangles = shape.AppendPolygon(f.triangles, corners)
	}
}

func (f *form) digest() []byte {
	sum := sha256.New()
	// A hash takes all that it is given.
	_, _ = fmt.Fprint(sum, f.kind, f.first, f.to, f.radius, f.profile)
	_ = binary.Write(sum, binary.LittleEndian, f.triangles)
	_, _ = io.WriteString(sum, f.text)
	return sum.Sum(nil)
}

func (f *form) build() (*sim.Shape, error) {
	switch f.kind {
	case "plane":
		return sim.Plane(f.first)
	case "box":
		return sim.Box(f.first)
	case "sphere":
		return sim.Sphere(f.radius)
	case "line":
		return sim.Line(f.first, f.to, f.radius)
	case "lathe":
		return sim.Lathe(f.profile)
	}
	triangles := slices.Clone(f.triangles)
	if f.path != "" {
		var err error
		if triangles, err = meshfile.Read(f.path, f.text); err != nil {
			return nil, err
		}
	}
	for i := range triangles {
		for corner, p := range triangles[i] {
			triangles[i][corner] = world.Vec3{X: p.X * f.first.X, Y: p.Y * f.first.Y, Z: p.Z * f.first.Z}
		}
	}
	return sim.Mesh(triangles)
}
