//go:build cgo

package render

import (
	"math/rand/v2"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
	"rubble/engine/world"
)

// rockAtlas holds the shapes of the rocks in textures (see rock_atlas.glsl), one for each layout.
type rockAtlas struct {
	carver   program
	noInputs uint32
	textures map[atlasLayout]uint32
	copies   map[atlasLayout]raster.Rocks
}

func newRockAtlas(l *linker) *rockAtlas {
	return &rockAtlas{
		carver: l.link("cover.vert", "carve.frag"), noInputs: newVertexArray(),
		textures: map[atlasLayout]uint32{}, copies: map[atlasLayout]raster.Rocks{},
	}
}

// carve makes the texture of a layout, unless it exists.
func (a *rockAtlas) carve(layout atlasLayout) {
	if a.textures[layout] != 0 {
		return
	}
	size := int32(layout.tileSize)
	a.textures[layout] = newTexture(gl.LINEAR)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size*raster.RockKinds, size*int32(layout.rows), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	var scratch uint32
	gl.GenFramebuffers(1, &scratch)
	defer gl.DeleteFramebuffers(1, &scratch)
	defer gl.BindFramebuffer(gl.FRAMEBUFFER, boundFramebuffer())
	gl.BindFramebuffer(gl.FRAMEBUFFER, scratch)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, a.textures[layout], 0)
	gl.Disable(gl.BLEND)
	gl.BindVertexArray(a.noInputs)
	a.carver.use()
	gl.Uniform1f(a.carver.uniform("tileSize"), float32(size))
	for kind := range int32(raster.RockKinds) {
		a.setShape(kind)
		for row := range int32(layout.rows) {
			gl.Uniform1f(a.carver.uniform("texel"), 4/float32(size>>row))
			gl.Viewport(kind*size, row*size, size, size)
			gl.DrawArrays(gl.TRIANGLES, 0, 3)
		}
	}
}

// setShape tells the carver where one kind of rock is broken and cratered.
func (a *rockAtlas) setShape(kind int32) {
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
	gl.Uniform4fv(a.carver.uniform("breaks"), int32(len(breaks)), &breaks[0][0])
	gl.Uniform4fv(a.carver.uniform("craters"), int32(len(craters)), &craters[0][0])
	gl.Uniform3f(a.carver.uniform("grain"), 50*random.Float32(), 50*random.Float32(), 50*random.Float32())
}

// bind lets a program read a carved texture.
func (a *rockAtlas) bind(p program, layout atlasLayout) {
	p.use()
	gl.BindTexture(gl.TEXTURE_2D, a.textures[layout])
	gl.Uniform1f(p.uniform("tileSize"), float32(layout.tileSize))
}

// copyOf returns a carved texture, for the software rasteriser to read.
func (a *rockAtlas) copyOf(layout atlasLayout) raster.Rocks {
	if a.copies[layout] == nil {
		texels := make([][4]uint8, layout.tileSize*layout.tileSize*raster.RockKinds*layout.rows)
		gl.BindTexture(gl.TEXTURE_2D, a.textures[layout])
		gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&texels[0][0]))
		a.copies[layout] = raster.NewRocks(layout.tileSize, layout.rows, texels)
	}
	return a.copies[layout]
}
