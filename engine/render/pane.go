//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Pane keeps an image, such as the panels', in a texture, and lays it over picture after picture.
// Like a Renderer, it belongs to the thread and the context in which it was made.
type Pane struct {
	program                              program
	array, corners, texture, framebuffer uint32
	size                                 image.Point
	opening                              image.Rectangle
	count                                int32
}

// NewPane returns a pane that is clear. The current context must have a Renderer.
func NewPane() (*Pane, error) {
	program, err := newProgram("pane.vert", "pane.frag")
	if err != nil {
		return nil, err
	}
	p := &Pane{program: program, array: newVertexArray(), corners: newBuffer(gl.ARRAY_BUFFER), texture: newTexture(gl.NEAREST)}
	attribute(0, 2, gl.FLOAT, 0, 0)
	gl.GenFramebuffers(1, &p.framebuffer)
	return p, nil
}

// Load replaces what the pane shows with some patches of an image, which is opaque all round an opening.
func (p *Pane) Load(picture *image.RGBA, patches []image.Rectangle, opening image.Rectangle) {
	p.opening = opening
	gl.BindTexture(gl.TEXTURE_2D, p.texture)
	if size := picture.Rect.Size(); size != p.size {
		p.size = size
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, nil) // stored as a window is
	}
	var corners []float32
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(p.size.X))
	for _, patch := range patches {
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(patch.Min.X), int32(patch.Min.Y), int32(patch.Dx()), int32(patch.Dy()),
			gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[picture.PixOffset(patch.Min.X, patch.Min.Y)]))
		if patch = patch.Intersect(opening); patch.Empty() {
			continue
		}
		width, height := float32(p.size.X), float32(p.size.Y)
		left, top, right, bottom := float32(patch.Min.X)/width, float32(patch.Min.Y)/height, float32(patch.Max.X)/width, float32(patch.Max.Y)/height
		corners = append(corners, left, top, right, top, right, bottom, left, top, right, bottom, left, bottom)
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	if p.count = int32(len(corners) / 2); p.count > 0 {
		gl.BindBuffer(gl.ARRAY_BUFFER, p.corners)
		upload(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW)
	}
}

// Draw lays the image over the bound framebuffer, which is of its size.
func (p *Pane) Draw() {
	p.copySurround()
	p.program.use()
	gl.Viewport(0, 0, int32(p.size.X), int32(p.size.Y))
	gl.BindVertexArray(p.array)
	gl.BindTexture(gl.TEXTURE_2D, p.texture)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DrawArrays(gl.TRIANGLES, 0, p.count)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA) // as the renderer expects
}

// copySurround copies what lies round the opening. Into a window, a software driver does that as a move of memory.
func (p *Pane) copySurround() {
	target := boundFramebuffer()
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, p.framebuffer)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, p.texture, 0)
	from, to, height := p.opening.Min, p.opening.Max, int32(p.size.Y)
	for _, part := range []image.Rectangle{
		image.Rect(0, 0, p.size.X, from.Y), image.Rect(0, to.Y, p.size.X, p.size.Y),
		image.Rect(0, from.Y, from.X, to.Y), image.Rect(to.X, from.Y, p.size.X, to.Y),
	} {
		if left, top, right, bottom := int32(part.Min.X), int32(part.Min.Y), int32(part.Max.X), int32(part.Max.Y); !part.Empty() {
			gl.BlitFramebuffer(left, top, right, bottom, left, height-top, right, height-bottom, gl.COLOR_BUFFER_BIT, gl.NEAREST)
		}
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, target)
}
