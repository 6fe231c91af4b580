//go:build cgo

package render

import (
	"errors"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// speckPass draws the specks in one call: as points, or as a crowd's layer. They come first, and leave
// their depth, so that larger bodies cover only those behind them.
type speckPass struct {
	dots, cover       program
	array, points     uint32
	noInputs          uint32
	colors, distances uint32 // the crowd's textures
	crowd             crowd
}

func newSpeckPass() (*speckPass, error) {
	dots, dotsErr := newProgram("dot.vert", "dot.frag")
	cover, coverErr := newProgram("cover.vert", "crowd.frag")
	pass := &speckPass{
		dots: dots, cover: cover, noInputs: newVertexArray(),
		colors: newTexture(gl.NEAREST), distances: newTexture(gl.NEAREST),
		array: newVertexArray(), points: newBuffer(gl.ARRAY_BUFFER),
	}
	var s speck
	attribute(0, 4, gl.FLOAT, unsafe.Sizeof(s), unsafe.Offsetof(s.x))
	attribute(1, 4, gl.UNSIGNED_BYTE, unsafe.Sizeof(s), unsafe.Offsetof(s.paint))
	return pass, errors.Join(dotsErr, coverErr)
}

func (p *speckPass) draw(visible *visibility, lens *lens, cost *Cost) {
	if len(visible.specks) == 0 {
		return
	}
	gl.Enable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	if visible.crowded {
		p.drawCrowd(visible.specks, lens)
	} else {
		lens.use(p.dots)
		gl.BindVertexArray(p.array)
		gl.BindBuffer(gl.ARRAY_BUFFER, p.points)
		upload(gl.ARRAY_BUFFER, visible.specks, gl.STREAM_DRAW)
		gl.DrawArrays(gl.POINTS, 0, int32(len(visible.specks)))
	}
	gl.Disable(gl.DEPTH_TEST)
	cost.Calls++
	cost.Bodies += len(visible.specks)
}

func (p *speckPass) drawCrowd(specks []speck, lens *lens) {
	p.crowd.paint(specks, int(lens.width), int(lens.height))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(p.crowd.stride))
	gl.ActiveTexture(gl.TEXTURE1)
	gl.BindTexture(gl.TEXTURE_2D, p.distances)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R32F, lens.width, lens.height, 0, gl.RED, gl.FLOAT, gl.Ptr(&p.crowd.distances[p.crowd.origin()]))
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindTexture(gl.TEXTURE_2D, p.colors)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, lens.width, lens.height, 0, gl.RGBA, gl.UNSIGNED_INT_8_8_8_8_REV, gl.Ptr(&p.crowd.pixels[p.crowd.origin()]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	lens.use(p.cover)
	gl.Uniform1i(p.cover.uniform("distances"), 1)
	gl.BindVertexArray(p.noInputs)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
}
