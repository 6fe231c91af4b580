package meshfile

import (
	"slices"
	"strconv"
	"strings"

	"rubble/engine/physics/shape"
	"rubble/engine/world"
)

// These statements say nothing of the surface's form.
var cosmetic = strings.Fields("vt vn vp o g s l p mg usemtl mtllib usemap maplib bevel c_interp d_interp lod shadow_obj trace_obj")

var freeForm = strings.Fields("cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con ctech stech")

type face struct {
	line    int
	corners []int // counted from 1
}

func readOBJ(text string) ([]world.Triangle, error) {
	var points []world.Vec3
	var faces []face
	var begun []string // the words of a statement that goes on in the next line
	line := 0
	for row := range strings.Lines(text) {
		line++
		row, _, _ = strings.Cut(row, "#")
		row = strings.TrimSpace(row)
		if before, goesOn := strings.CutSuffix(row, `\`); goesOn {
			begun = append(begun, strings.Fields(before)...)
			continue
		}
		words := strings.Fields(row)
		if len(begun) > 0 {
			words, begun = append(begun, words...), nil
		}
		if len(words) == 0 {
			continue
		}
		var err error
		switch keyword := strings.ToLower(words[0]); {
		case keyword == "v":
			points = append(points, world.Vec3{})
			points[len(points)-1], err = readPoint(line, words[1:])
		case keyword == "f":
			faces = append(faces, face{line: line})
			faces[len(faces)-1].corners, err = readCorners(line, words[1:], len(points))
		case slices.Contains(freeForm, keyword):
			err = errorAt(line, "%q belongs to a free-form curve or surface; export the model as polygons", keyword)
		case !slices.Contains(cosmetic, keyword):
			err = errorAt(line, "%.40q is no OBJ statement; a vertex begins with v, a face with f, and a comment with #", words[0])
		}
		if err != nil {
			return nil, err
		}
	}
	if len(begun) > 0 {
		return nil, errorAt(line, "the file ends in the middle of a statement")
	}
	return triangulate(points, faces)
}

// readCorners takes "7", "7/2", "7//3" and "7/2/3". A negative number counts back from the vertices so far.
func readCorners(line int, words []string, points int) ([]int, error) {
	if len(words) < 3 || len(words) > shape.MostCorners {
		return nil, errorAt(line, "a face needs 3 to %d corners, and this has %d", shape.MostCorners, len(words))
	}
	corners := make([]int, len(words))
	for i, word := range words {
		first, _, _ := strings.Cut(word, "/")
		number, err := strconv.Atoi(first)
		if err != nil || number == 0 {
			return nil, errorAt(line, "%.40q is not the number of a vertex; they count from 1", word)
		} else if number < -points {
			return nil, errorAt(line, "the face names vertex %d, and only %d come before it", number, points)
		} else if number < 0 {
			number += points + 1
		}
		corners[i] = number
	}
	return corners, nil
}

func triangulate(points []world.Vec3, faces []face) (triangles []world.Triangle, err error) {
	var polygon []world.Vec3
	for _, each := range faces {
		polygon = polygon[:0]
		for _, number := range each.corners {
			if number > len(points) {
				return nil, errorAt(each.line, "the face names vertex %d, and the file has %d", number, len(points))
			}
			polygon = append(polygon, points[number-1])
		}
		triangles = shape.AppendPolygon(triangles, polygon)
	}
	return triangles, nil
}
