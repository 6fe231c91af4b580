//go:build cgo

package render

import (
	"slices"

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
	stream[raster.Body]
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
		p.drawLevel(level, bodies[i], view, cost)
	}
}

// prepare carves the rocks of new levels and draws a body at each, since many drivers compile a shader only on its
// first use. Doing either later would stall a moving picture. Clear the framebuffer afterwards.
func (p *bodyPass) prepare(levels []level, view *raster.Projection) {
	for _, level := range levels {
		if p.batches[level] == nil {
			p.batches[level] = p.newBatch(level)
			sample := raster.Body{Direction: [3]float32{2: -1}, Size: 4 / view.Focal, Turn: [4]float32{3: 1}, Distance: 1}
			p.drawLevel(level, []raster.Body{sample}, view, new(Cost))
		}
	}
}

func (p *bodyPass) drawLevel(level level, bodies []raster.Body, view *raster.Projection, cost *Cost) {
	if len(bodies) == 0 {
		return
	}
	batch := p.batches[level]
	if level.atlas.rows > 0 {
		p.rocks.bind(batch.program, level.atlas)
	}
	if level.technique != rockMeshes {
		batch.draw(bodies, view, cost)
		return
	}
	slices.Reverse(bodies) // they are opaque, so nearest first saves shading
	batch.load(bodies, view)
	gl.Disable(gl.BLEND)
	gl.Enable(gl.CULL_FACE)
	gl.DrawElementsInstanced(gl.TRIANGLES, batch.indices, gl.UNSIGNED_SHORT, nil, int32(len(bodies)))
	gl.Disable(gl.CULL_FACE)
	cost.Calls++
}

func (p *bodyPass) newBatch(level level) *bodyBatch {
	if level.atlas.rows > 0 {
		p.rocks.carve(level.atlas)
	}
	instanced := level.technique == rockMeshes || level.technique == ballQuads
	batch := &bodyBatch{stream: newStream[raster.Body](p.programs[level.technique], instanced, 4, 4, 1)}
	if level.divisions > 0 {
		batch.indices = attachIcosphere(level.divisions)
	}
	return batch
}
