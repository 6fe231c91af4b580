package scenario

import (
	"fmt"
	"slices"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/world"
)

func TestDrawingLastsAFrameAndGoesWithItsBody(t *testing.T) {
	r := open(t, `world { dt = 1 } local ball = spawn { vel = { 1, 0, 0 } }
		function update()
			if stats().frame > 1 then return end
			draw.line({ 0, 5, 0 }, ball, "red", 3)
			draw.arrow(ball, { 0, 1, 0 })
			draw.circle(ball.pos, 2)
			draw.text(stats().frame, { at = ball, size = 30 })
			draw.text("\255", { at = "top" })
		end`, pictured)
	r.step(2)
	now := world.Vec3{X: 2}
	wanted := frame.Sketch{
		Figures: []frame.Figure{
			{From: world.Vec3{Y: 5}, To: now, Color: world.Color{R: 255, A: 255}, Width: 3},
			{Kind: frame.ArrowFigure, From: now, To: world.Vec3{X: 2, Y: 1}, Width: 1.5},
			{Kind: frame.CircleFigure, From: world.Vec3{X: 1}, Radius: 2, Width: 1.5},
		},
		Texts: []frame.Text{{Text: "1", At: now, Size: 30}, {Text: "?", Place: frame.AtTop, Size: 18}},
	}
	if got := r.drawn().Sketch; !got.Equal(wanted) {
		t.Errorf("got %v, want %v", got, wanted)
	}
	r.step(1)
	want(t, "empty a frame later", r.drawn().Sketch.Equal(frame.Sketch{}), true)
}

func TestEditingABody(t *testing.T) {
	r := open(t, `world { flat = true } spawn {}`, pictured)
	for field, text := range map[string]string{"pos": "1, 2", "vel": "(3, 4, 5)", "mass": " 2e3", "attracts": "true"} {
		r.send(frame.EditBody{Body: 1, Field: field, Value: text})
	}
	for _, edit := range [][3]string{{"radius", "-1", "radius is -1"}, {"pos", "here", "pos is"}, {"id", "2", "cannot be edited"}} {
		r.send(frame.EditBody{Body: 1, Field: edit[0], Value: edit[1]})
		r.wantNotice(edit[2])
	}
	want(t, "body", r.bodies()[0], world.Body{ID: 1, Pos: world.Vec3{X: 1, Y: 2}, Vel: world.Vec3{X: 3, Y: 4}, Radius: 0.5, Mass: 2000, Attracts: true})
}

func TestHelpAndNamesAtThePrompt(t *testing.T) {
	r := open(t, `param("bounce", 1) state.score = 0`, pictured)
	r.send(frame.Evaluate{Line: `help("world.dt")`}, frame.Evaluate{Line: `help("body:push")`})
	r.wantPrinted("world.dt: Length of a step. It is a number from 1e-50 to 1e+50. By default it is 0.016666666666667. " +
		"body:push(impulse): Gives it an impulse. impulse a vector of three numbers from -1e+50 to 1e+50, such as {1, 2, 3}")
	r.send(frame.Evaluate{Line: `help(draw.line)`})
	want(t, "help of a function", r.console.String()[:30], "draw.line(a, b, color, width):")
	names := r.stage.Run.Script.Names()
	for _, name := range []string{"spawn", "math.sin", "draw.text", "params.bounce", "state.score", ".pos", ":push", "world{dt"} {
		want(t, fmt.Sprint("has ", name), slices.Contains(names, name), true)
	}
}

func TestADragInAPauseShowsOnlyItsLatestDrawing(t *testing.T) {
	r := open(t, `function update() draw.text("score") end function on_drag(_, from) draw.text(from.x) end`, pictured)
	r.step(1)
	r.send(dragAt("start", 0))
	for x := range 1001 {
		r.send(dragAt("move", float64(x)))
	}
	r.wantError("")
	for _, wanted := range []string{"score 1000 ", "score 1000 ", "score "} {
		shown := ""
		for _, text := range r.drawn().Sketch.Texts {
			shown += text.Text + " "
		}
		want(t, "texts", shown, wanted)
		r.step(1)
	}
}
