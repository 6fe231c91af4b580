package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
)

var pictured = Options{Pictured: true}

func (r *rig) control(name string) frame.Control {
	r.t.Helper()
	controls := r.drawn().Controls
	at := slices.IndexFunc(controls, func(c frame.Control) bool { return c.Name == name })
	if at < 0 {
		r.t.Fatalf("there is no control %s", name)
	}
	return controls[at]
}

func (r *rig) wantControl(name, value string, tuned bool) {
	r.t.Helper()
	c := r.control(name)
	want(r.t, name, fmt.Sprint(c.Value, " ", c.Tuned), fmt.Sprint(value, " ", tuned))
}

func TestControlsFollowTheDeclarations(t *testing.T) {
	r := open(t, `param("e", 0.5, { min = 0, max = 1, help = "Bounce" }) use("drag") param("n", 100, { step = 1 })
		param("on", true) param("form", "box", { choices = { "box", "ring" } }) param("word", "hi")
		world { size = { 1, 2, 3 } } response { restitution = function() return 1 end }`, pictured)
	var groups []string
	for _, c := range r.drawn().Controls {
		groups = append(groups, c.Group)
	}
	want(t, "groups", strings.Join(slices.Compact(groups), " "), "params drag threads collisions response world look")
	for name, wanted := range map[string]string{
		"e":                         "0 0.5 0..1 true []",
		"n":                         "1 100 0..400 false []",
		"on":                        "2 true 0..0 false []",
		"form":                      "3 box 0..0 false [box ring]",
		"word":                      "4 hi 0..0 false []",
		"world.size":                "4 1, 2, 3 0..0 false []",
		"response.restitution":      "0 function 0..1 true []",
		"response.friction":         "0 0 0..1 false []",
		"collisions.range":          "0 false 1..200 false []",
		"threads.movement.priority": "1 0 -2..2 true []",
		"threads.mode":              "3 lockstep 0..0 false [lockstep async inline]",
		"look.box":                  "2 true 0..0 false []",
	} {
		c := r.control(name)
		want(t, name, fmt.Sprintf("%d %s %g..%g %v %v", c.Kind, c.Value, c.Min, c.Max, c.Bounded, c.Choices), wanted)
	}
	want(t, "help", r.control("e").Help, "Bounce")
}

func TestEveryControlTakesAllThatItOffers(t *testing.T) {
	r := open(t, `param("third", 1 / 3, { choices = { 1 / 3, 2 / 3 } }) param("a", -2) param("b", 0, { max = 5 }) param("c", 7, { min = 7 })`, pictured)
	for _, c := range r.drawn().Controls {
		offers := append([]string{c.Value}, c.Choices...)
		switch c.Kind {
		case frame.NumberControl, frame.IntegerControl:
			want(t, c.Name+" has a span", c.Min <= c.Max && !(c.Number < c.Min || c.Number > c.Max), true)
			offers = append(offers, fmt.Sprintf("%.14g", c.Min), fmt.Sprintf("%.14g", c.Max))
		case frame.BooleanControl:
			offers = append(offers, "true", "false")
		}
		for _, offer := range offers {
			r.set(c.Name, offer)
			after := r.control(c.Name)
			want(t, c.Name, after.Value, offer)
			want(t, c.Name+" keeps its span", [2]float64{after.Min, after.Max}, [2]float64{c.Min, c.Max})
		}
		r.send(frame.ResetControl{Name: c.Name})
		r.wantControl(c.Name, c.Default, false)
	}
}

func TestTheLatestOfWindowHookAndSaveWins(t *testing.T) {
	const hook = `function on_key() response { friction = 0.9 } end `
	r := open(t, hook+`response { friction = 0.1 }`, pictured)
	r.set("response.friction", "0.5")
	want(t, "in the engine", r.Sim().Settings().Responses.Default.Friction, 0.5)
	r.save(hook + `response { friction = 0.1 } -- the same`)
	r.wantControl("response.friction", "0.5", true)
	r.send(frame.Key{Name: "k", Down: true})
	r.save(hook + `response { friction = 0.1 } -- and again`)
	want(t, "after a hook", r.control("response.friction").Value, "0.9")
	r.send(frame.Restart{})
	r.wantControl("response.friction", "0.5", true)
	r.save(hook + `response { friction = 0.2 }`)
	r.send(frame.Restart{})
	r.wantControl("response.friction", "0.2", false)
}

func TestATunedNumberStandsInForAFunctionUntilASave(t *testing.T) {
	const script = `param("n", 1) field { count = params.n } response { restitution = function() return 1 end }`
	r := open(t, script, pictured)
	r.set("response.restitution", "0.5")
	r.set("n", "2")
	r.wantControl("response.restitution", "0.5", true)
	r.send(frame.Restart{})
	r.wantControl("response.restitution", "0.5", true)
	r.send(frame.ResetControl{})
	r.wantControl("response.restitution", "function", false)
	r.wantControl("n", "1", false)
	r.step(1)
	r.set("response.restitution", "0.5")
	r.save(script)
	r.wantControl("response.restitution", "function", false)
}

func TestARefusedValueChangesNothing(t *testing.T) {
	r := open(t, `param("n", 2, { min = 1 }) world { size = 10 } field { count = params.n }
		response { restitution = function() state.calls = 1 return 1 end }`, pictured)
	hash := r.Sim().Hash()
	for _, refused := range [][3]string{
		{"n", "0", "a number from 1"}, {"n", "100000", "fit"}, {"world.dt", "nan", "world.dt is NaN"}, {"world.gravity", "1 2", "a vector"},
		{"threads.mode", "asnyc", `did you mean "async"?`}, {"threads.mode", "async", "async mode"}, {"threads.workers", "1.5", "whole number"},
	} {
		before := r.control(refused[0])
		r.set(refused[0], refused[1])
		r.wantNotice(refused[2])
		r.wantError("")
		r.wantControl(refused[0], before.Value, false)
		want(t, "hash", r.Sim().Hash(), hash)
	}
}

func TestASliderReloadsOnceAFrame(t *testing.T) {
	r := open(t, `param("n", 1) field { count = params.n }`, Options{FPS: 0.001})
	r.lastDue = time.Now()
	for _, n := range []string{"2", "3", "4"} {
		r.main.inbox.arrived.commands = append(r.main.inbox.arrived.commands, frame.SetControl{Name: "n", Value: n}, frame.MoveCamera{Camera: r.stage.Run.Camera.Camera})
		_, err := r.turn()
		r.must(err)
	}
	want(t, "reloads before the frame", r.stage.Run.Reloads, 0)
	r.step(1)
	want(t, "reloads and bodies", [2]int{r.stage.Run.Reloads, r.Sim().Len()}, [2]int{1, 4})
}

func TestEveryKeyOfLookReachesTheFrame(t *testing.T) {
	r := open(t, `look { color_by = "mass", trails = true, box = false, grid = true, velocities = true } print(look().trails, look().box)`, pictured)
	want(t, "look", r.drawn().Look, frame.Look{ColorBy: frame.ByMass, Trails: 2, Box: frame.BoxHidden, Grid: true, Velocities: true})
	r.wantPrinted("2 false")
	r.save(`world { boundary = "open" } look { trails = 5, color_by = "worker" } print(look().box)`)
	r.wantPrinted("false")
	r.set("look.box", "true")
	want(t, "look", r.drawn().Look, frame.Look{ColorBy: frame.ByWorker, Trails: 5, Box: frame.BoxShown})
	want(t, "boundary", r.drawn().Space.Boundary, world.Open)
}
