//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
)

// meshAttribute is the location at which shaders read the vertices of an icosphere.
const meshAttribute = 4

// newVertexArray makes a vertex array and binds it.
func newVertexArray() (id uint32) {
	gl.GenVertexArrays(1, &id)
	gl.BindVertexArray(id)
	return id
}

// newBuffer makes a buffer and binds it.
func newBuffer(target uint32) (id uint32) {
	gl.GenBuffers(1, &id)
	gl.BindBuffer(target, id)
	return id
}

// upload replaces the contents of the bound buffer. There must be at least one value.
func upload[T any](target uint32, values []T, usage uint32) {
	gl.BufferData(target, len(values)*int(unsafe.Sizeof(values[0])), unsafe.Pointer(&values[0]), usage)
}

// attribute has the bound vertex array read count floats, or bytes as fractions, from the bound buffer.
func attribute(location uint32, count int32, kind uint32, stride, offset uintptr) {
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, count, kind, kind == gl.UNSIGNED_BYTE, int32(stride), offset)
}

// attachIcosphere gives the bound vertex array an icosphere, and returns the number of its indices.
func attachIcosphere(divisions int) int32 {
	vertices, indices := icosphere(divisions)
	newBuffer(gl.ARRAY_BUFFER)
	upload(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW)
	attribute(meshAttribute, 3, gl.FLOAT, 0, 0)
	newBuffer(gl.ELEMENT_ARRAY_BUFFER)
	upload(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW)
	return int32(len(indices))
}

// newTexture makes a texture without mipmaps and binds it.
func newTexture(filter int32) (id uint32) {
	gl.GenTextures(1, &id)
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return id
}

// streamed is what is sent to GL anew for each picture. Each type is some floats and then four bytes of paint.
type streamed interface {
	raster.Body | raster.Dot | raster.Stroke | raster.Glow
}

// stream is a program, and the buffer from which it draws a point or an instance for each value.
type stream[T streamed] struct {
	program       program
	array, buffer uint32
	instanced     bool
}

// newStream makes a stream and binds it. floats has the length of each attribute before the paint.
func newStream[T streamed](p program, instanced bool, floats ...int32) stream[T] {
	s := stream[T]{program: p, array: newVertexArray(), buffer: newBuffer(gl.ARRAY_BUFFER), instanced: instanced}
	stride, offset := unsafe.Sizeof(*new(T)), uintptr(0)
	for location, count := range floats {
		attribute(uint32(location), count, gl.FLOAT, stride, offset)
		offset += 4 * uintptr(count)
	}
	attribute(uint32(len(floats)), 4, gl.UNSIGNED_BYTE, stride, offset)
	for location := 0; instanced && location <= len(floats); location++ {
		gl.VertexAttribDivisor(uint32(location), 1)
	}
	return s
}

// load readies GL to draw some values, of which there must be at least one.
func (s *stream[T]) load(values []T, view *raster.Projection) {
	s.program.useWith(view)
	gl.BindVertexArray(s.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, s.buffer)
	upload(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW)
}

// draw blends the values over the picture in one call: as rectangles if the stream is instanced, and else as points.
func (s *stream[T]) draw(values []T, view *raster.Projection, cost *Cost) {
	if len(values) == 0 {
		return
	}
	s.load(values, view)
	gl.Enable(gl.BLEND)
	if s.instanced {
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(values)))
	} else {
		gl.DrawArrays(gl.POINTS, 0, int32(len(values)))
	}
	cost.Calls++
}
