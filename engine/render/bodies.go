//go:build cgo

package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// bodyPass draws the visible bodies, with one call for each level of detail.
type bodyPass struct {
	programs [techniques]program
	quarry   *quarry
	batches  map[level]*bodyBatch
}

// bodyBatch is what GL holds for one level.
type bodyBatch struct {
	array, instances uint32
	indices          int32 // of its mesh, if it has one
}

func newBodyPass() (*bodyPass, error) {
	quarry, err := newQuarry()
	if err != nil {
		return nil, err
	}
	pass := &bodyPass{quarry: quarry, batches: map[level]*bodyBatch{}}
	for technique, name := range [techniques]string{
		rockSprites: "rock_sprite", ballSprites: "ball_sprite", rockMeshes: "rock", ballQuads: "ball",
	} {
		if pass.programs[technique], err = newProgram(name+".vert", name+".frag"); err != nil {
			return nil, err
		}
	}
	return pass, nil
}

// draw goes from large to small, down to the level first. The sprites come last and in order, so their soft edges
// blend with all that is behind them.
func (p *bodyPass) draw(levels []level, first int, visible *visibility, lens *lens, cost *Cost) {
	for i := len(levels) - 1; i >= first; i-- {
		if bodies := visible.levels[i]; len(bodies) > 0 {
			p.drawLevel(levels[i], bodies, lens)
			cost.Calls++
		}
	}
}

// prepare does at once what the levels would do when first needed, which would stall a moving picture: it carves
// their rocks, and has the driver compile their shaders, which many put off until the first use. It spoils the picture.
func (p *bodyPass) prepare(levels []level, lens *lens) {
	for _, level := range levels {
		if p.batches[level] == nil {
			p.batches[level] = p.newBatch(level)
			p.drawLevel(level, []instance{{direction: [3]float32{2: -1}, size: 4 / lens.focal, turn: [4]float32{3: 1}, distance: 1}}, lens)
		}
	}
}

func (p *bodyPass) drawLevel(level level, bodies []instance, lens *lens) {
	batch, program := p.batches[level], p.programs[level.technique]
	lens.use(program)
	if level.rockMap.rows > 0 {
		p.quarry.lend(program, level.rockMap)
	}
	gl.Enable(gl.BLEND)
	if level.technique == rockMeshes {
		gl.Disable(gl.BLEND)
		slices.Reverse(bodies) // they are opaque, so nearest first saves shading
	}
	gl.BindVertexArray(batch.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, batch.instances)
	upload(gl.ARRAY_BUFFER, bodies, gl.STREAM_DRAW)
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
	if level.rockMap.rows > 0 {
		p.quarry.stock(level.rockMap)
	}
	batch := &bodyBatch{array: newVertexArray(), instances: newBuffer(gl.ARRAY_BUFFER)}
	var body instance
	stride := unsafe.Sizeof(body)
	attribute(0, 4, gl.FLOAT, stride, unsafe.Offsetof(body.direction))
	attribute(1, 4, gl.FLOAT, stride, unsafe.Offsetof(body.turn))
	attribute(2, 1, gl.FLOAT, stride, unsafe.Offsetof(body.distance))
	attribute(3, 4, gl.UNSIGNED_BYTE, stride, unsafe.Offsetof(body.paint))
	if level.instanced() {
		for location := range uint32(meshAttribute) {
			gl.VertexAttribDivisor(location, 1)
		}
	}
	if level.divisions > 0 {
		batch.indices = attachGlobe(level.divisions)
	}
	return batch
}

// instanced reports whether a body is several vertices rather than one point.
func (l level) instanced() bool { return l.technique == rockMeshes || l.technique == ballQuads }
