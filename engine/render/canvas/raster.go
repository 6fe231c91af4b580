package canvas

import (
	"encoding/binary"
	"image"
	"math"
)

// tile is the side, in pixels, of the squares by which a raster remembers where it was painted.
const tile = 16

// raster is an image that shapes are painted into at once. A software GL driver spends longer on setting up
// a letter's two triangles than this does on the whole letter.
type raster struct {
	image   *image.RGBA
	touched []bool // by tile, row after row
	across  int
}

func (r *raster) wipe(bounds image.Rectangle) {
	if bounds != r.image.Rect {
		r.image, r.across = image.NewRGBA(bounds), (bounds.Dx()+tile-1)/tile
		r.touched = make([]bool, r.across*((bounds.Dy()+tile-1)/tile))
	}
	for _, patch := range r.patches() {
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			clear(r.row(patch, y))
		}
	}
	clear(r.touched)
}

func (r *raster) row(box image.Rectangle, y int) []byte {
	return r.image.Pix[y*r.image.Stride+4*box.Min.X:][:4*box.Dx()]
}

func (r *raster) touch(box image.Rectangle) {
	for y := box.Min.Y / tile; y <= (box.Max.Y-1)/tile; y++ {
		for x := box.Min.X / tile; x <= (box.Max.X-1)/tile; x++ {
			r.touched[y*r.across+x] = true
		}
	}
}

// patches joins the touched tiles into rectangles that do not overlap.
func (r *raster) patches() (patches []image.Rectangle) {
	endingAt := map[[3]int]int{}
	for i := 0; i < len(r.touched); i++ {
		if !r.touched[i] {
			continue
		}
		first, y := i%r.across, i/r.across
		for (i+1)%r.across != 0 && r.touched[i+1] {
			i++
		}
		last := i % r.across
		run := image.Rect(first*tile, y*tile, (last+1)*tile, (y+1)*tile).Intersect(r.image.Rect)
		index, goesOn := endingAt[[3]int{first, last, y}]
		if !goesOn {
			index, patches = len(patches), append(patches, run)
		}
		patches[index].Max.Y, endingAt[[3]int{first, last, y + 1}] = run.Max.Y, index
	}
	return patches
}

// blend lays paint over a pixel, two channels to a multiplication. alpha runs to 255.
func blend(pixel []byte, paint Color, alpha uint32) {
	const even = 0x00ff00ff
	alpha += alpha >> 7
	under, over := binary.LittleEndian.Uint32(pixel), uint32(paint.R)|uint32(paint.G)<<8|uint32(paint.B)<<16|255<<24
	low := (over&even*alpha + under&even*(256-alpha)) >> 8 & even
	high := (over>>8&even*alpha + under>>8&even*(256-alpha)) &^ even
	binary.LittleEndian.PutUint32(pixel, low|high)
}

// stamp paints through a mask. In each direction the mask has the size of to, or is one texel that is stretched.
func (r *raster) stamp(to, clip image.Rectangle, masks *image.Alpha, mask image.Rectangle, paint Color) {
	box := to.Intersect(clip)
	r.touch(box)
	stepX, stepY := min(mask.Dx()/to.Dx(), 1), min(mask.Dy()/to.Dy(), 1)
	origin := masks.PixOffset(mask.Min.X+stepX*(box.Min.X-to.Min.X), mask.Min.Y+stepY*(box.Min.Y-to.Min.Y))
	opaque := stepX == 0 && stepY == 0 && paint.A == 255 && masks.Pix[origin] == 255
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := r.row(box, y)
		if opaque && y > box.Min.Y {
			copy(row, r.row(box, box.Min.Y))
			continue
		}
		for texel := origin + stepY*(y-box.Min.Y)*masks.Stride; len(row) >= 4; row, texel = row[4:], texel+stepX {
			if cover := masks.Pix[texel]; cover > 0 {
				blend(row, paint, uint32(cover)*uint32(paint.A)/255)
			}
		}
	}
}

// line paints the pixels near a segment, all in pixels.
func (r *raster) line(from, to Point, width float64, clip image.Rectangle, paint Color) {
	reach, dx, dy := width/2+0.5, to.X-from.X, to.Y-from.Y
	within := func(v float64, lo, hi int) int { return int(min(max(v, float64(lo)), float64(hi))) }
	perSquare := 1 / (dx*dx + dy*dy)
	for y := within(min(from.Y, to.Y)-reach, clip.Min.Y, clip.Max.Y); y < within(max(from.Y, to.Y)+reach+1, clip.Min.Y, clip.Max.Y); y++ {
		down, a, b := float64(y)+0.5-from.Y, 0.0, dx
		if dy != 0 {
			a, b = dx*min(max((down-reach)/dy, 0), 1), dx*min(max((down+reach)/dy, 0), 1)
		}
		span := image.Rect(within(from.X+min(a, b)-reach, clip.Min.X, clip.Max.X), y, within(from.X+max(a, b)+reach+1, clip.Min.X, clip.Max.X), y+1)
		if span.Empty() {
			continue
		}
		r.touch(span)
		for row, right := r.row(span, y), float64(span.Min.X)+0.5-from.X; len(row) >= 4; row, right = row[4:], right+1 {
			along := min(max((right*dx+down*dy)*perSquare, 0), 1)
			offX, offY := right-along*dx, down-along*dy
			if cover := reach - math.Sqrt(offX*offX+offY*offY); cover > 0 {
				blend(row, paint, uint32(min(cover, 1)*float64(paint.A)))
			}
		}
	}
}
