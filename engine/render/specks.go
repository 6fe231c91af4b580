//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// speckPass draws specks as points, in one call.
type speckPass struct {
	program       program
	array, points uint32
}

func newSpeckPass(vertex, fragment string) (*speckPass, error) {
	program, err := newProgram(vertex, fragment)
	pass := &speckPass{program: program, array: newVertexArray(), points: newBuffer(gl.ARRAY_BUFFER)}
	var s speck
	attribute(0, 4, gl.FLOAT, unsafe.Sizeof(s), unsafe.Offsetof(s.x))
	attribute(1, 4, gl.UNSIGNED_BYTE, unsafe.Sizeof(s), unsafe.Offsetof(s.paint))
	return pass, err
}

func (p *speckPass) draw(specks []speck, lens *lens, cost *Cost) {
	if len(specks) == 0 {
		return
	}
	gl.Enable(gl.BLEND)
	lens.use(p.program)
	gl.BindVertexArray(p.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.points)
	upload(gl.ARRAY_BUFFER, specks, gl.STREAM_DRAW)
	gl.DrawArrays(gl.POINTS, 0, int32(len(specks)))
	cost.Calls++
}
