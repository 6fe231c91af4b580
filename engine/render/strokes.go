//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// strokePass draws all strokes in one call.
type strokePass struct {
	program          program
	array, instances uint32
}

func newStrokePass() (*strokePass, error) {
	program, err := newProgram("stroke.vert", "stroke.frag")
	pass := &strokePass{program: program, array: newVertexArray(), instances: newBuffer(gl.ARRAY_BUFFER)}
	var s stroke
	stride := unsafe.Sizeof(s)
	attribute(0, 3, gl.FLOAT, stride, unsafe.Offsetof(s.from))
	attribute(1, 3, gl.FLOAT, stride, unsafe.Offsetof(s.to))
	attribute(2, 1, gl.FLOAT, stride, unsafe.Offsetof(s.width))
	attribute(3, 4, gl.UNSIGNED_BYTE, stride, unsafe.Offsetof(s.paint))
	for location := range uint32(4) {
		gl.VertexAttribDivisor(location, 1)
	}
	return pass, err
}

func (p *strokePass) draw(strokes []stroke, lens *lens, cost *Cost) {
	if len(strokes) == 0 {
		return
	}
	gl.Enable(gl.BLEND)
	lens.use(p.program)
	gl.BindVertexArray(p.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.instances)
	upload(gl.ARRAY_BUFFER, strokes, gl.STREAM_DRAW)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(strokes)))
	cost.Calls++
}
