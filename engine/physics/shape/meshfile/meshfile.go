// Package meshfile reads triangles from OBJ and STL files.
package meshfile

import (
	"errors"
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"

	"rubble/engine/world"
)

// Read returns the triangles of a file, whose name says its format. The text has LF line ends, or comes from
// BinaryAsText. An error begins with the name and the line.
func Read(name, text string) (triangles []world.Triangle, err error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".obj":
		triangles, err = readOBJ(text)
	case ".stl":
		triangles, err = readSTL(text)
	default:
		err = errors.New("a mesh file must end in .obj or .stl; export it as one of those")
	}
	if err == nil && len(triangles) == 0 {
		err = errors.New("it has no faces; export the surface, and not only its points or edges")
	}
	if placed, ok := errors.AsType[*lineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", name, placed.line, placed.cause)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return triangles, nil
}

type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string { return e.cause.Error() }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Errorf(format, args...)}
}

// readPoint reads the first three of some words.
func readPoint(line int, words []string) (p world.Vec3, err error) {
	for axis, word := range words[:min(3, len(words))] {
		number, err := strconv.ParseFloat(word, 64)
		if strings.Contains(word, ",") {
			return p, errorAt(line, "%.40q has a comma; write decimals with a point, and put spaces between numbers", word)
		} else if err != nil || !(math.Abs(number) <= world.Largest) {
			return p, errorAt(line, "%.40q is not a number from %g to %g", word, -world.Largest, world.Largest)
		}
		p = p.With(axis, number)
	}
	if len(words) < 3 {
		return p, errorAt(line, "a vertex needs 3 numbers, and this has %d", len(words))
	}
	return p, nil
}
