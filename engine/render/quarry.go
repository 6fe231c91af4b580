//go:build cgo

package render

import (
	"math/rand/v2"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/world"
)

// quarry carves the rocks into maps (see rock_map.glsl). The same rocks come in several sizes.
type quarry struct {
	carver   program
	noInputs uint32
	maps     map[rockMap]uint32
	copies   map[rockMap]rockTexels
}

func newQuarry() (*quarry, error) {
	carver, err := newProgram("cover.vert", "carve.frag")
	return &quarry{carver: carver, noInputs: newVertexArray(), maps: map[rockMap]uint32{}, copies: map[rockMap]rockTexels{}}, err
}

// stock carves a map, unless it exists.
func (q *quarry) stock(layout rockMap) {
	if q.maps[layout] != 0 {
		return
	}
	size := int32(layout.tileSize)
	q.maps[layout] = newTexture(gl.LINEAR)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size*rockKinds, size*int32(layout.rows), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	defer drawInto()()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, q.maps[layout], 0)
	gl.Disable(gl.BLEND)
	gl.BindVertexArray(q.noInputs)
	q.carver.use()
	gl.Uniform1f(q.carver.uniform("tileSize"), float32(size))
	for kind := range int32(rockKinds) {
		q.plan(kind)
		for row := range int32(layout.rows) {
			gl.Uniform1f(q.carver.uniform("texel"), 4/float32(size>>row))
			gl.Viewport(kind*size, row*size, size, size)
			gl.DrawArrays(gl.TRIANGLES, 0, 3)
		}
	}
}

// plan tells the carver where one kind of rock is broken and cratered.
func (q *quarry) plan(kind int32) {
	random := rand.New(rand.NewPCG(uint64(kind), 7))
	anywhere := func(value float64) [4]float32 {
		d := world.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Normalize()
		return [4]float32{float32(d.X), float32(d.Y), float32(d.Z), float32(value)}
	}
	var breaks [14][4]float32
	for i := range breaks {
		breaks[i] = anywhere(0.78 + 0.2*random.Float64())
	}
	var craters [20][4]float32
	for i := range craters {
		share := random.Float64()
		craters[i] = anywhere(0.07 + 0.3*share*share*share)
	}
	gl.Uniform4fv(q.carver.uniform("breaks"), int32(len(breaks)), &breaks[0][0])
	gl.Uniform4fv(q.carver.uniform("craters"), int32(len(craters)), &craters[0][0])
	gl.Uniform3f(q.carver.uniform("grain"), 50*random.Float32(), 50*random.Float32(), 50*random.Float32())
}

// lend lets the program in use read a map that is in stock.
func (q *quarry) lend(p program, layout rockMap) {
	gl.BindTexture(gl.TEXTURE_2D, q.maps[layout])
	gl.Uniform1f(p.uniform("tileSize"), float32(layout.tileSize))
}

// copyOf returns a map that is in stock, for a plate to read.
func (q *quarry) copyOf(layout rockMap) rockTexels {
	if q.copies[layout] == nil {
		texels := make([][4]uint8, layout.tileSize*layout.tileSize*rockKinds*layout.rows)
		gl.BindTexture(gl.TEXTURE_2D, q.maps[layout])
		gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&texels[0][0]))
		q.copies[layout] = newRockTexels(layout, texels)
	}
	return q.copies[layout]
}
