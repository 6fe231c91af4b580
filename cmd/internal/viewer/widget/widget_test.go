package widget

import (
	"math"
	"slices"
	"testing"

	"rubble/engine/render/canvas"
)

type pasteboard struct{ text string }

func (p *pasteboard) GetClipboardString() string     { return p.text }
func (p *pasteboard) SetClipboardString(text string) { p.text = text }

func begun() *UI {
	u := New(canvas.New())
	u.Clipboard = new(pasteboard)
	u.Begin(400, 300, 1)
	return u
}

func (u *UI) passAt(x, y float64, event Event, lay func()) {
	u.Pointer = canvas.Point{X: x, Y: y}
	u.Pass(event, lay)
}

func (u *UI) enter(text string, keys ...string) {
	for _, character := range text {
		u.Type(character)
	}
	for _, name := range keys {
		u.Press(Key{Name: name})
	}
}

func TestNumbersReadWell(t *testing.T) {
	for value, want := range map[float64]string{
		0: "0", 2.5: "2.5", -0.012345: "-0.01235", 1234567.8: "1,234,568", -123456: "-123,456", 100: "100", 999.99: "1,000",
		2.5e-9: "2.5e-9", 6.02214e23: "6.022e23", math.Inf(1): "+Inf",
	} {
		if got := Number(value); got != want {
			t.Errorf("%v is written %q, want %q", value, got, want)
		}
	}
}

func TestAxesHoldTheirDataAndEndOnRoundValues(t *testing.T) {
	for span, want := range map[[2]float64][]string{
		{0.3, 9.2}:        {"0", "5", "10"},
		{-0.11, 0.04}:     {"-0.15", "-0.10", "-0.05", "0.00", "0.05"},
		{49, 49 + 1e-12}:  {"48.95", "49.00", "49.05"},
		{0, 0}:            {"0.0", "0.5", "1.0"},
		{1.1e-9, 2.2e-9}:  {"1.0e-9", "1.5e-9", "2.0e-9", "2.5e-9"},
		{2.1e30, 5.95e30}: {"2e30", "4e30", "6e30"},
	} {
		axis, marks := around(span[0], span[1], 3)
		var labels []string
		for _, mark := range marks {
			labels = append(labels, mark.Label)
		}
		if !slices.Equal(labels, want) || axis.From > span[0] || axis.To < span[1] {
			t.Errorf("%v gets the axis %v with %q, want %q", span, axis, labels, want)
		}
	}
}

func TestCurveKeepsASpikeAndSurvivesAnyNumber(t *testing.T) {
	u, points := begun(), make([]canvas.Point, 4000)
	for i := range points {
		points[i].X = float64(i)
	}
	points[2001].Y = 10
	u.Curves(u.Bounds(), Scales{Unit: "time"}, Curve{Points: points, Paint: Alarm})
	picture, _ := u.Image()
	if !slices.ContainsFunc([]int{-2, -1, 0, 1, 2}, func(by int) bool { return picture.RGBAAt(215+by, 20).R > 200 }) {
		t.Error("one sample in 4,000 left no trace")
	}
	for _, odd := range []float64{math.NaN(), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 5e-324} {
		points = []canvas.Point{{X: 0, Y: odd}, {X: 1, Y: -odd}, {X: 1, Y: 0}}
		u.passAt(200, 100, Event{}, func() {
			u.Curves(u.Bounds(), Scales{Unit: "time"}, Curve{Points: points, Paint: Alarm}, Curve{})
			u.Bars(u.Bounds(), Axis{-odd, odd}, []int{1, 0}, []float64{odd, 1}, Alarm)
		})
	}
}

func TestSliderGivesRoundValuesAndHoldsOnOutsideItself(t *testing.T) {
	u := begun()
	var got []float64
	slider := func() {
		if value, moved := u.Slider("s", canvas.Rect{W: 114, H: 20}, 0.123456, Range{Max: 1, Step: 0.1}); moved {
			got = append(got, value)
		}
	}
	u.passAt(20, 10, Event{Press: true}, slider) // on the knob
	u.passAt(38, 200, Event{}, slider)
	u.passAt(39, 200, Event{}, slider)
	u.passAt(900, 10, Event{Release: true}, slider)
	u.passAt(50, 10, Event{}, slider)
	if want := []float64{0.3, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if middle := (Range{Min: 1, Max: 1e6, Step: 1}).At(0.5); middle != 1000 {
		t.Errorf("half way from 1 to a million is %v", middle)
	}
}

func TestValueIsEnteredByEnterOrByLeavingButNotByEscape(t *testing.T) {
	u := begun()
	var got []string
	field := func() {
		u.Field(canvas.Rect{W: 100, H: 20}, Field{Name: "f", Text: "5", Enter: func(text string) { got = append(got, text) }})
	}
	for _, leave := range []func(){
		func() { u.enter("1", "enter") },
		func() { u.enter("2", "escape") },
		func() { u.enter("3"); u.passAt(300, 200, Event{Press: true}, field) },
		func() { u.enter("", "enter") },
		func() { u.enter("4"); u.Pass(Event{}, func() {}) },
	} {
		u.passAt(10, 10, Event{Press: true}, field)
		leave()
		if u.Typing() {
			t.Fatal("the field still has the keyboard")
		}
	}
	if want := []string{"1", "3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPromptEditsAndRemembers(t *testing.T) {
	u := begun()
	var got []string
	u.Focus(Field{Prompt: new(Prompt), Enter: func(text string) { got = append(got, text) }})
	u.enter("ёж two", "home", "delete", "end")
	u.Press(Key{Name: "backspace", Control: true})
	u.enter("3", "enter", "enter")
	u.enter("draft", "up", "up", "down", "down", "enter", "up", "up", "left")
	u.Clipboard.SetClipboardString("-- a\r\nb\n")
	u.Press(Key{Name: "v", Control: true})
	u.enter("", "enter")
	if want := []string{"ж 3", "draft", "ж -- a\nb3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScrolledAwayButtonCannotBePressed(t *testing.T) {
	u, pressed := begun(), []int{}
	list := func() {
		u.Scroll("list", canvas.Rect{Y: 100, W: 200, H: 100}, func(room *canvas.Rect) {
			for i := range 10 {
				if u.Button(room.CutTop(20), Button{Text: "b"}) {
					pressed = append(pressed, i)
				}
			}
		})
	}
	u.passAt(50, 250, Event{Press: true}, list)
	u.passAt(50, 150, Event{Wheel: -50}, list)
	u.passAt(50, 50, Event{Press: true}, list)
	u.passAt(50, 190, Event{Press: true}, list)
	u.passAt(195, 190, Event{Press: true}, list) // on the bar
	u.passAt(195, 0, Event{Release: true}, list)
	u.passAt(50, 110, Event{Press: true}, list)
	if want := []int{9, 0}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %v, want %v", pressed, want)
	}
}
