//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/canvas"
)

// layerPass draws one canvas, picture after picture, and keeps a copy of its masks.
type layerPass struct {
	program                program
	array, vertices, masks uint32
	source                 *canvas.Canvas
	edits                  int
}

func newLayerPass(p program) *layerPass {
	pass := &layerPass{program: p, array: newVertexArray(), vertices: newBuffer(gl.ARRAY_BUFFER), masks: newTexture(gl.NEAREST)}
	var vertex canvas.Vertex
	stride := unsafe.Sizeof(vertex)
	attribute(0, 2, gl.FLOAT, stride, unsafe.Offsetof(vertex.Pixel))
	attribute(1, 2, gl.FLOAT, stride, unsafe.Offsetof(vertex.Texel))
	attribute(2, 4, gl.UNSIGNED_BYTE, stride, unsafe.Offsetof(vertex.Color))
	return pass
}

func (p *layerPass) draw(layer *canvas.Canvas, lens *lens, cost *Cost) {
	vertices, batches := layer.Triangles()
	if len(vertices) == 0 {
		return
	}
	gl.BindTexture(gl.TEXTURE_2D, p.masks)
	if masks, edits := layer.Masks(); layer != p.source || edits != p.edits {
		p.source, p.edits = layer, edits
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(masks.Rect.Dx()), int32(masks.Rect.Dy()), 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(masks.Pix))
	}
	p.program.use()
	gl.Viewport(0, 0, lens.width, lens.height)
	gl.Uniform2f(p.program.uniform("screen"), float32(lens.width), float32(lens.height))
	gl.BindVertexArray(p.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.vertices)
	upload(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW)
	gl.Enable(gl.BLEND)
	gl.Enable(gl.SCISSOR_TEST)
	for _, batch := range batches {
		gl.Scissor(int32(batch.Clip.Min.X), lens.height-int32(batch.Clip.Max.Y), int32(batch.Clip.Dx()), int32(batch.Clip.Dy()))
		gl.DrawArrays(gl.TRIANGLES, int32(batch.First), int32(batch.Count))
	}
	gl.Disable(gl.SCISSOR_TEST)
	cost.Calls += len(batches)
}
