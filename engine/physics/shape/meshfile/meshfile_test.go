package meshfile

import (
	"encoding/binary"
	"strings"
	"testing"

	"rubble/engine/physics/shape"
)

func binarySTL(header string, count uint32, facets int) []byte {
	data := binary.LittleEndian.AppendUint32(append([]byte(header), make([]byte, 80-len(header))...), count)
	for range facets {
		data, _ = binary.Append(data, binary.LittleEndian, [12]float32{0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0})
		data = append(data, 0, 0)
	}
	return data
}

func asText(data []byte) string {
	text, _ := BinaryAsText("a.STL", data)
	return text
}

const (
	square = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
	facet  = " facet normal 0 0 1\n  outer loop\n   vertex 0 0 0\n   vertex 2.0e+000 0 0\n   vertex 0 3 0\n  endloop\n endfacet\n"
)

func TestFilesAsProgramsWriteThem(t *testing.T) {
	for _, c := range []struct {
		name, text string
		area       float64
	}{
		{"blender.obj", "# Blender\nmtllib a.mtl\no Plane\n" + square + "vn 0 0 1\nvt 0 0\ns 0\nusemtl M\nf 1/1/1 2/1/1 3/1/1 4/1/1\nl 1 2\n", 4},
		{"backwards.OBJ", square + "f -4//1 -3//1 \\\n -2//1 # half\n", 2},
		{"coloured.obj", "f 1 2 3\nv 0 0 0 1 0 0\nv 2 0 0 1 0 0\nv\t2 2 0 1", 2},
		{"concave.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3 4 5 6 7\nf 7 6 5 4 3 2 1", 6},
		{"text.stl", "solid my part\n" + facet + "endsolid my part\n" + strings.ToUpper("solid\n"+facet+"endsolid"), 6},
		{"binary.stl", asText(binarySTL("solid from a CAD program", 2, 2)), 6},
		{"uncounted.stl", asText(append(binarySTL("", 0, 3), '\n')), 9},
	} {
		triangles, err := Read(c.name, c.text)
		area := 0.0
		for _, each := range triangles {
			area += each[1].Sub(each[0]).Cross(each[2].Sub(each[0])).Length() / 2
		}
		if err != nil || area != c.area {
			t.Errorf("%s: an area of %g, want %g; error %v", c.name, area, c.area, err)
		}
	}
}

func TestABadFileGetsItsLineAndCause(t *testing.T) {
	for want, text := range map[string]string{
		"a.obj:5: the face names vertex 9, and the file has 4": square + "f 1 2 9",
		`a.obj:5: "0" is not the number of a vertex`:           square + "f 0 1 2",
		"a.obj:5: a face needs 3":                              square + "f 1 2",
		`a.obj:1: "0,5" has a comma`:                           "v 0,5 0 0",
		`a.obj:1: "nan" is not a number`:                       "v nan 0 0",
		"a.obj:2: a vertex needs 3":                            "\nv 1 2",
		"a.obj:1: \"cstype\" belongs to a free-form":           "cstype bspline",
		"a.obj: it has no faces":                               square,
		"a.stl:8: the file ends before endsolid":               "solid\n" + facet,
		"a.stl:6: a facet needs 3":                             "solid\n" + strings.Replace(facet, "   vertex 0 0 0\n", "", 1),
		"a.stl: its header counts 3 triangles, and it holds 2": asText(binarySTL("solid", 3, 2)),
		"a.ply: a mesh file must end in":                       "ply",
	} {
		if _, err := Read(want[:5], text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzRead wants every file to be refused by its name, or to give a mesh.
func FuzzRead(f *testing.F) {
	for _, sample := range []string{
		square + "v 1 1 0\nf 1/1 2/1 -3 \\\n 5 4\n", "solid a\n" + facet + "endsolid a\n", string(binarySTL("solid", 2, 2)),
	} {
		for at := range len(sample) {
			f.Add([]byte(sample[:at]))
			f.Add([]byte(sample[:at] + sample[at+1:]))
		}
		f.Add([]byte(sample))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"a.obj", "a.stl"} {
			text, isBinary := BinaryAsText(name, data)
			if !isBinary {
				text = string(data)
			}
			triangles, err := Read(name, text)
			if err == nil {
				_, err = shape.Mesh(triangles)
			}
			if err != nil && !strings.HasPrefix(err.Error(), name+":") {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}
