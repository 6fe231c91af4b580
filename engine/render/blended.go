//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
)

// blendedPass draws dots or strokes over the picture, all in one call.
type blendedPass[T raster.Dot | raster.Stroke] struct {
	program program
	stream  vertexStream
	call    func(count int32)
}

func newDotPass(program program) blendedPass[raster.Dot] {
	stream := newVertexStream()
	var dot raster.Dot
	attribute(0, 4, gl.FLOAT, unsafe.Sizeof(dot), unsafe.Offsetof(dot.X))
	attribute(1, 4, gl.UNSIGNED_BYTE, unsafe.Sizeof(dot), unsafe.Offsetof(dot.Paint))
	return blendedPass[raster.Dot]{program, stream, func(count int32) { gl.DrawArrays(gl.POINTS, 0, count) }}
}

func newStrokePass(program program) blendedPass[raster.Stroke] {
	stream := newVertexStream()
	var s raster.Stroke
	stride := unsafe.Sizeof(s)
	attribute(0, 3, gl.FLOAT, stride, unsafe.Offsetof(s.From))
	attribute(1, 3, gl.FLOAT, stride, unsafe.Offsetof(s.To))
	attribute(2, 1, gl.FLOAT, stride, unsafe.Offsetof(s.Width))
	attribute(3, 4, gl.UNSIGNED_BYTE, stride, unsafe.Offsetof(s.Paint))
	perInstance(4)
	rectangles := func(count int32) { gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count) }
	return blendedPass[raster.Stroke]{program, stream, rectangles}
}

func (p *blendedPass[T]) draw(items []T, view *raster.Projection, cost *Cost) {
	if len(items) == 0 {
		return
	}
	gl.Enable(gl.BLEND)
	p.program.useWith(view)
	fill(p.stream, items)
	p.call(int32(len(items)))
	cost.Calls++
}
