package render

import (
	"math"
	"strconv"

	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// ramp runs from blue through magenta and orange to pale yellow. Its lightness rises evenly in the Oklab space, so it
// reads with any kind of colour blindness, and begins high enough to show against the sky.
var ramp = func() (colors [256][3]uint8) {
	for i := range colors {
		t := float64(i) / float64(len(colors)-1)
		colors[i] = fromOklch(0.50+0.45*t, 0.18-0.04*t, (266+200*t)*math.Pi/180)
	}
	return colors
}()

// fromOklch returns the sRGB colour of a lightness, a chroma and a hue.
func fromOklch(lightness, chroma, hue float64) (rgb [3]uint8) {
	a, b := chroma*math.Cos(hue), chroma*math.Sin(hue)
	cube := func(x float64) float64 { return x * x * x }
	l := cube(lightness + 0.39634*a + 0.21580*b)
	m := cube(lightness - 0.10556*a - 0.06385*b)
	s := cube(lightness - 0.08948*a - 1.29149*b)
	for i, linear := range [3]float64{
		4.07674*l - 3.30771*m + 0.23097*s, -1.26844*l + 2.60976*m - 0.34132*s, -0.00420*l - 0.70342*m + 1.70761*s,
	} {
		rgb[i] = uint8(255*math.Pow(min(max(linear, 0), 1), 1/2.2) + 0.5)
	}
	return rgb
}

// scenery is the colour of fixed bodies when colours show a quantity.
var scenery = [3]uint8{112, 116, 124}

// palette colours the bodies of frame after frame.
type palette struct {
	shape     frame.Shape
	by        frame.ColorBy
	attribute string
	scale     scale
	workers   int
	writers   []Swatch // that have a body
	clear     bool     // distance does not dim a colour
}

// fit readies the palette for a frame. Doing so twice changes nothing.
func (p *palette) fit(f *frame.Frame) {
	if p.by != f.Look.ColorBy || p.attribute != f.Look.Attribute {
		p.scale = scale{}
	}
	p.shape, p.by, p.attribute = f.Look.Shape, f.Look.ColorBy, f.Look.Attribute
	switch p.by {
	case frame.BySpeed:
		p.scale.fitSpeeds(f)
	case frame.ByMass:
		p.scale.fitMasses(f)
	case frame.ByAttribute:
		p.scale.fitAttributes(f)
	case frame.ByWorker:
		p.workers = 1
		for i := range f.Bodies {
			p.workers = max(p.workers, int(f.Bodies[i].Worker)+1)
		}
	case frame.ByWriter:
		p.fitWriters(f)
	case frame.ByBody:
	}
}

func (p *palette) fitWriters(f *frame.Frame) {
	var seen [256]bool
	for i := range f.Bodies {
		seen[f.Bodies[i].Writer] = true
	}
	p.writers = nil
	for i, name := range f.Writers[:min(len(f.Writers), len(seen)-1)] {
		if seen[i+1] {
			p.writers = append(p.writers, Swatch{Color: canvas.Color(frame.ThreadColor(i)), Label: name})
		}
	}
	if seen[0] {
		p.writers = append(p.writers, Swatch{Color: opaque(scenery), Label: "none"})
	}
}

func opaque(rgb [3]uint8) canvas.Color { return canvas.Color{R: rgb[0], G: rgb[1], B: rgb[2], A: 255} }

// paintOf returns a body's colour and the number of its rock.
func (p *palette) paintOf(body *frame.Body) [4]uint8 {
	paint := ownPaint(body, p.shape)
	var rgb [3]uint8
	switch {
	case p.by == frame.ByBody:
		return paint
	case p.by == frame.ByAttribute:
		rgb = ramp[uint8(255*p.scale.share(float64(body.Attribute)))]
	case p.by == frame.ByWriter && body.Writer > 0:
		color := frame.ThreadColor(int(body.Writer) - 1)
		rgb = [3]uint8{color.R, color.G, color.B}
	case body.Fixed || p.by == frame.ByWriter:
		rgb = scenery
	case p.by == frame.ByWorker:
		rgb = frame.ThreadColors[int(body.Worker)%len(frame.ThreadColors)]
	case p.by == frame.ByMass:
		rgb = ramp[uint8(255*p.scale.share(massOf(body)))]
	default:
		rgb = ramp[uint8(255*p.scale.share(speedOf(body)))]
	}
	return [4]uint8{rgb[0], rgb[1], rgb[2], paint[3]}
}

func (p *palette) legend() (legend Legend) {
	switch p.by {
	case frame.ByBody:
		return legend
	case frame.ByWriter:
		const mostSwatches = 12
		return Legend{Title: "last written by", Swatches: p.writers[:min(len(p.writers), mostSwatches)]}
	case frame.ByWorker:
		legend.Title = "moved by thread"
		for i, rgb := range frame.ThreadColors[:min(p.workers, len(frame.ThreadColors))] {
			label := strconv.Itoa(i + 1)
			if again := i + len(frame.ThreadColors); again < p.workers {
				label += ", " + strconv.Itoa(again+1)
			}
			if i+2*len(frame.ThreadColors) < p.workers {
				label += "…"
			}
			legend.Swatches = append(legend.Swatches, Swatch{Color: opaque(rgb), Label: label})
		}
		return legend
	case frame.BySpeed:
		legend.Title = "speed"
	case frame.ByMass:
		legend.Title = "mass"
	case frame.ByAttribute:
		legend.Title = p.attribute
	}
	for i := 0; i < len(ramp); i += 5 {
		legend.Ramp = append(legend.Ramp, opaque(ramp[i]))
	}
	legend.Ticks = p.scale.ticks()
	return legend
}

// Legend says what the colours of bodies mean. It has a Ramp with Ticks, or else Swatches.
// Where colours mean nothing it has no Title.
type Legend struct {
	Title    string
	Ramp     []canvas.Color // evenly spaced, from the least value to the greatest
	Ticks    []Tick
	Swatches []Swatch
}

// Tick is a value on a ramp, At a share of the way along it.
type Tick struct {
	At    float64
	Label string
}

// Swatch is a colour and what it stands for.
type Swatch struct {
	Color canvas.Color
	Label string
}
