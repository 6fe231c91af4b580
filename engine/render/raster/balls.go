package raster

// paintBall mirrors ball_sprite.vert and ball_sprite.frag.
func (b *band) paintBall(body *Body, view *Projection, scratch *spritePixels) {
	var s sprite
	if !s.place(b, body, view, 1) {
		return
	}
	var sun, fill, halfway [3]float32
	fromView, between := s.facing.inverse(), toSun.Sub(body.Direction).Normalize()
	sun[0], sun[1], sun[2] = fromView.turned(toSun[0], toSun[1], toSun[2])
	fill[0], fill[1], fill[2] = fromView.turned(fullLight*toFill[0], fullLight*toFill[1], fullLight*toFill[2])
	halfway[0], halfway[1], halfway[2] = fromView.turned(between[0], between[1], between[2])
	blur := min(2.5/s.radius, 1)
	tightness, shine := 14-10*blur, (0.5-0.3*blur)*float32(max(body.Paint[0], body.Paint[1], body.Paint[2]))
	tint, pixels := newTint(body.Paint, 1.3), s.gather(b, scratch)
	for i := range pixels {
		pixel := &pixels[i]
		off := root(pixel.x*pixel.x + pixel.y*pixel.y)
		inward := 1 / (1 + positive(off-1))
		pixel.x, pixel.y, pixel.cover = pixel.x*inward, pixel.y*inward, int32(256*(1-off)*s.radius)+128
	}
	for i := range pixels {
		x, y := pixels[i].x, pixels[i].y
		z := root(abs(1 - x*x - y*y))
		glint := positive(1 - (1-x*halfway[0]-y*halfway[1]-z*halfway[2])*tightness)
		glint *= glint
		day := 1 + x*sun[0] + y*sun[1] + z*sun[2]
		pixels[i].color = tint.lit(int(0.19*fullLight*day*day), notBelowZero(int(x*fill[0]+y*fill[1]+z*fill[2])), int(glint*glint*shine))
	}
	b.blend(pixels, s.depth)
}
