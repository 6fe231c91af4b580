//go:build cgo

package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
)

// bodyPass draws the visible bodies, with one call for each level of detail.
type bodyPass struct {
	programs [techniques]program
	rocks    *rockAtlas
	batches  map[level]*bodyBatch
}

// bodyBatch is what GL holds for one level.
type bodyBatch struct {
	vertexStream
	indices int32 // of its mesh, if it has one
}

func newBodyPass(l *linker) *bodyPass {
	pass := &bodyPass{rocks: newRockAtlas(l), batches: map[level]*bodyBatch{}}
	for technique, name := range [techniques]string{
		rockSprites: "rock_sprite", ballSprites: "ball_sprite", rockMeshes: "rock", ballQuads: "ball",
	} {
		pass.programs[technique] = l.link(name+".vert", name+".frag")
	}
	return pass
}

// draw draws the bodies of each level, from large to small. The sprites come last and in order, so their soft edges
// blend with all that is behind them.
func (p *bodyPass) draw(levels []level, bodies [][]raster.Body, view *raster.Projection, cost *Cost) {
	for i, level := range slices.Backward(levels) {
		if len(bodies[i]) > 0 {
			p.drawLevel(level, bodies[i], view)
			cost.Calls++
		}
	}
}

// prepare carves the rocks of new levels and draws a body at each, since many drivers compile a shader only on its
// first use. Doing either later would stall a moving picture. Clear the framebuffer afterwards.
func (p *bodyPass) prepare(levels []level, view *raster.Projection) {
	for _, level := range levels {
		if p.batches[level] == nil {
			p.batches[level] = p.newBatch(level)
			sample := raster.Body{Direction: [3]float32{2: -1}, Size: 4 / view.Focal, Turn: [4]float32{3: 1}, Distance: 1}
			p.drawLevel(level, []raster.Body{sample}, view)
		}
	}
}

func (p *bodyPass) drawLevel(level level, bodies []raster.Body, view *raster.Projection) {
	batch, program := p.batches[level], p.programs[level.technique]
	program.useWith(view)
	if level.atlas.rows > 0 {
		p.rocks.bind(program, level.atlas)
	}
	gl.Enable(gl.BLEND)
	if level.technique == rockMeshes {
		gl.Disable(gl.BLEND)
		slices.Reverse(bodies) // they are opaque, so nearest first saves shading
	}
	fill(batch.vertexStream, bodies)
	switch count := int32(len(bodies)); level.technique {
	case rockMeshes:
		gl.Enable(gl.CULL_FACE)
		gl.DrawElementsInstanced(gl.TRIANGLES, batch.indices, gl.UNSIGNED_SHORT, nil, count)
		gl.Disable(gl.CULL_FACE)
	case ballQuads:
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count)
	default:
		gl.DrawArrays(gl.POINTS, 0, count)
	}
}

func (p *bodyPass) newBatch(level level) *bodyBatch {
	if level.atlas.rows > 0 {
		p.rocks.carve(level.atlas)
	}
	batch := &bodyBatch{vertexStream: newVertexStream()}
	var body raster.Body
	stride := unsafe.Sizeof(body)
	attribute(0, 4, gl.FLOAT, stride, unsafe.Offsetof(body.Direction))
	attribute(1, 4, gl.FLOAT, stride, unsafe.Offsetof(body.Turn))
	attribute(2, 1, gl.FLOAT, stride, unsafe.Offsetof(body.Distance))
	attribute(3, 4, gl.UNSIGNED_BYTE, stride, unsafe.Offsetof(body.Paint))
	if level.instanced() {
		perInstance(meshAttribute)
	}
	if level.divisions > 0 {
		batch.indices = attachIcosphere(level.divisions)
	}
	return batch
}

// instanced reports whether a body is several vertices rather than one point.
func (l level) instanced() bool { return l.technique == rockMeshes || l.technique == ballQuads }
