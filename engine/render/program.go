//go:build cgo

package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
	"rubble/shaders"
)

// program is a linked pair of shaders.
type program uint32

func newProgram(vertex, fragment string) (program, error) {
	id := gl.CreateProgram()
	if err := attachShader(id, gl.VERTEX_SHADER, vertex); err != nil {
		return 0, err
	}
	if err := attachShader(id, gl.FRAGMENT_SHADER, fragment); err != nil {
		return 0, err
	}
	gl.LinkProgram(id)
	var linked int32
	if gl.GetProgramiv(id, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		return 0, fmt.Errorf("the graphics driver cannot link %s with %s: %s", vertex, fragment, infoLog(id, gl.GetProgramInfoLog))
	}
	return program(id), nil
}

func attachShader(to, kind uint32, name string) error {
	source, err := shaders.Source(name)
	if err != nil {
		return err
	}
	id := gl.CreateShader(kind)
	defer gl.DeleteShader(id)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(id, 1, text, nil)
	gl.CompileShader(id)
	var compiled int32
	if gl.GetShaderiv(id, gl.COMPILE_STATUS, &compiled); compiled == gl.FALSE {
		return fmt.Errorf("the graphics driver cannot compile %s: %s", name, infoLog(id, gl.GetShaderInfoLog))
	}
	gl.AttachShader(to, id)
	return nil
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
