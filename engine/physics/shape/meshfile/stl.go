package meshfile

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"path"
	"strings"

	"rubble/engine/world"
)

// A binary STL file is a header that ends in a count, and then each facet's normal, corners and two spare bytes.
const headerSize, facetSize = 84, 50

const binaryMark = "binary STL in base64\n"

// BinaryAsText returns a text for Read if the file is a binary STL, so that it can be kept and recorded as others are.
// The first word does not tell, since many programs begin a binary file with "solid" too.
func BinaryAsText(name string, data []byte) (text string, isBinary bool) {
	if !strings.EqualFold(path.Ext(name), ".stl") || len(data) < headerSize {
		return "", false
	}
	// Text has no zero bytes, or in UTF-16 none side by side. Nearly every facet ends in two.
	if len(data) != headerSize+facetSize*facetCount(data) && !bytes.Contains(data, []byte{0, 0, 0}) {
		return "", false
	}
	return binaryMark + base64.StdEncoding.EncodeToString(data), true
}

func facetCount(data []byte) int { return int(binary.LittleEndian.Uint32(data[headerSize-4:])) }

func readBinarySTL(text string) ([]world.Triangle, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil || len(data) < headerSize {
		return nil, errors.New("it is not an STL file")
	}
	count, held := facetCount(data), (len(data)-headerSize)/facetSize
	if count == 0 { // a program that writes as it goes may never fill it in
		count = held
	}
	if count != held {
		return nil, fmt.Errorf("its header counts %d triangles, and it holds %d; export it again", count, held)
	}
	triangles := make([]world.Triangle, count)
	for i := range triangles {
		for corner := range 3 {
			number := func(axis int) float64 {
				return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[headerSize+facetSize*i+12*(corner+1)+4*axis:])))
			}
			p := world.Vec3{X: number(0), Y: number(1), Z: number(2)}
			if !p.InRange() {
				return nil, fmt.Errorf("triangle %d has a corner that is not a number", i+1)
			}
			triangles[i][corner] = p
		}
	}
	return triangles, nil
}

func readSTL(text string) (triangles []world.Triangle, err error) {
	if encoded, isBinary := strings.CutPrefix(text, binaryMark); isBinary {
		return readBinarySTL(encoded)
	}
	var corners []world.Vec3
	line, inSolid := 0, false
	for row := range strings.Lines(text) {
		line++
		words := strings.Fields(row)
		if len(words) == 0 {
			continue
		}
		switch strings.ToLower(words[0]) {
		case "vertex":
			p, err := readPoint(line, words[1:])
			if err != nil {
				return nil, err
			}
			corners = append(corners, p)
		case "endloop":
			if len(corners) != 3 {
				return nil, errorAt(line, "a facet needs 3 vertices, and this has %d", len(corners))
			}
			triangles, corners = append(triangles, world.Triangle(corners)), corners[:0]
		case "solid":
			inSolid = true
		case "endsolid", "end":
			inSolid = false
		case "facet", "outer", "endfacet", "color":
		default:
			return nil, errorAt(line, "%.40q is no STL keyword", words[0])
		}
	}
	if inSolid || len(corners) > 0 {
		return nil, errorAt(line, "the file ends before endsolid, so a part of it may be missing")
	}
	return triangles, nil
}
