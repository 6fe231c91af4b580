package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/render"
	"rubble/engine/render/canvas"
)

// layLegend says at the bottom left what the bodies' colours mean.
func layLegend(u ui, free *canvas.Rect, legend *render.Legend) {
	const pitch, across = 18.0, 2
	rows := 2
	if len(legend.Ramp) == 0 {
		rows = (len(legend.Swatches) + across - 1) / across
	}
	height := gap + pitch*float64(1+rows)
	if legend.Title == "" || free.W < 160 || free.H < 1.5*height {
		return
	}
	card := free.CutBottom(height)
	card.W = min(card.W, cardWidth)
	free.CutBottom(gap)
	u.FillRounded(card, widget.Rounding, widget.Floating)
	room := card.Inset(padding, gap/2)
	u.Label(room.CutTop(pitch), widget.Left, legend.Title, widget.Plain, widget.Bright)
	for i, swatch := range legend.Swatches {
		cell := canvas.Rect{X: room.X + float64(i%across)*room.W/across, Y: room.Y + float64(i/across)*pitch, W: room.W / across, H: pitch}
		u.FillRounded(cell.CutLeft(10).Inset(0, 4), 5, swatch.Color)
		u.Label(cell.Inset(5, 0), widget.Left, swatch.Label, widget.Small, widget.Bright)
	}
	if len(legend.Ramp) > 0 {
		layRamp(u, room.CutTop(pitch).Inset(0, 4), room.CutTop(pitch), legend)
	}
}

func layRamp(u ui, bar, labels canvas.Rect, legend *render.Legend) {
	ramp := legend.Ramp
	for x := 0.0; x < bar.W; x += 2 {
		at := x / bar.W * float64(len(ramp)-1)
		from, to := ramp[int(at)], ramp[min(int(at)+1, len(ramp)-1)]
		mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*(at-float64(int(at)))) }
		u.Fill(canvas.Rect{X: bar.X + x, Y: bar.Y, W: 2, H: bar.H}, canvas.Color{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255})
	}
	free := bar.X
	for _, tick := range legend.Ticks {
		x, width := bar.X+tick.At*(bar.W-1), u.Width(tick.Label, widget.Small)
		if left := max(min(x-width/2, bar.Right()-width), bar.X); left >= free {
			u.Fill(canvas.Rect{X: x, Y: bar.Bottom(), W: 1, H: 3}, widget.Muted)
			u.Text(canvas.Point{X: left, Y: labels.Y}, tick.Label, widget.Small, widget.Bright)
			free = left + width + 6
		}
	}
}
