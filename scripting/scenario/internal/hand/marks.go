package hand

import (
	"fmt"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// mark rings each body that a thread has just used or is about to, in that thread's colour, and names it.
func mark(f *frame.Frame) {
	const mostColumns = 16
	view := &f.Stepping
	var last frame.Step
	if i := slices.IndexFunc(view.Log, func(s frame.Step) bool { return s.Number == view.Done }); i >= 0 {
		last = view.Log[i]
		if i > 0 && last.Text == "ends" && view.Log[i-1].Thread == last.Thread {
			last = view.Log[i-1] // the end came with that step
		}
	}
	var bodies []*frame.Body
	rings := map[*frame.Body]int{}
	for _, column := range view.Columns[:min(len(view.Columns), mostColumns)] {
		ids := column.Bodies[:]
		if column.Thread == last.Thread && !slices.Contains(ids, last.Body) {
			ids = append(ids, last.Body)
		}
		for _, id := range ids {
			body := f.Find(id)
			if body == nil {
				continue
			}
			rings[body]++
			if rings[body] == 1 {
				bodies = append(bodies, body)
			}
			f.Sketch.Figures = append(f.Sketch.Figures, frame.Figure{
				Kind: frame.CircleFigure, Color: frame.ThreadColor(column.Color), From: centreOf(body), Width: 2.5,
				Radius: float64(body.Radius) * (1.1 + float64(0.2*float64(rings[body]))),
			})
		}
	}
	for i, body := range bodies {
		side := float64(1 - 2*(i%2)) // the bodies of a pair touch, so one is named above and the other below
		at := centreOf(body).Add(world.Vec3{Y: float64(side * float64(body.Radius) * (2 + float64(0.2*float64(rings[body]))))})
		f.Sketch.Texts = append(f.Sketch.Texts, frame.Text{Text: fmt.Sprint("body ", body.ID), At: at, Size: 13})
	}
}

func centreOf(body *frame.Body) world.Vec3 {
	return world.Vec3{X: float64(body.Pos[0]), Y: float64(body.Pos[1]), Z: float64(body.Pos[2])}
}
