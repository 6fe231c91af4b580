//go:build cgo

package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
	"rubble/shaders"
)

// program is a linked pair of shaders.
type program uint32

// linker makes programs, and keeps the first error.
type linker struct{ err error }

func (l *linker) link(vertex, fragment string) program {
	id := gl.CreateProgram()
	l.attach(id, gl.VERTEX_SHADER, vertex)
	l.attach(id, gl.FRAGMENT_SHADER, fragment)
	gl.LinkProgram(id)
	var linked int32
	gl.GetProgramiv(id, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE && l.err == nil {
		l.err = fmt.Errorf("the graphics driver cannot link %s with %s: %s", vertex, fragment, infoLog(id, gl.GetProgramInfoLog))
	}
	return program(id)
}

func (l *linker) attach(to, kind uint32, name string) {
	source, err := shaders.Source(name)
	id := gl.CreateShader(kind)
	defer gl.DeleteShader(id)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(id, 1, text, nil)
	gl.CompileShader(id)
	gl.AttachShader(to, id)
	var compiled int32
	gl.GetShaderiv(id, gl.COMPILE_STATUS, &compiled)
	l.err = cmp.Or(l.err, err)
	if compiled == gl.FALSE && l.err == nil {
		l.err = fmt.Errorf("the graphics driver cannot compile %s: %s", name, infoLog(id, gl.GetShaderInfoLog))
	}
}

func infoLog(id uint32, read func(id uint32, room int32, length *int32, text *uint8)) string {
	text := make([]byte, 4096)
	var length int32
	read(id, int32(len(text)), &length, &text[0])
	return strings.TrimSpace(string(text[:length]))
}

func (p program) use() { gl.UseProgram(uint32(p)) }

// uniform returns the location of a uniform. GL ignores writes to one that the shaders do not use.
func (p program) uniform(name string) int32 {
	return gl.GetUniformLocation(uint32(p), gl.Str(name+"\x00"))
}

// useWith makes the program draw through a projection.
func (p program) useWith(view *raster.Projection) {
	p.use()
	gl.Viewport(-margin, -margin, view.Width+2*margin, view.Height+2*margin)
	gl.Uniform2f(p.uniform("screen"), float32(view.Width), float32(view.Height))
	gl.Uniform1f(p.uniform("focal"), view.Focal)
	gl.Uniform1f(p.uniform("margin"), margin)
	gl.Uniform4f(p.uniform("viewTurn"), view.Turn[0], view.Turn[1], view.Turn[2], view.Turn[3])
}
