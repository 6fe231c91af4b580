package panels

import (
	"image"
	"slices"
	"testing"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
)

func lessonFrame(variant string, outcome float64) *frame.Frame {
	return &frame.Frame{
		Lesson: frame.Lesson{
			Title: "T", Question: "Q", Predict: "P", Guesses: []string{"yes", "no"}, Answer: 2, Explanation: "E",
			Param: "n", Variants: []string{"a", "b"}, Concluded: true,
		},
		Controls: []frame.Control{{Name: "n", Value: variant}}, Outcomes: []frame.Outcome{{Label: "sum", Number: outcome}},
	}
}

func TestALessonHidesItsRunUntilThePrediction(t *testing.T) {
	sent, f := new(outbox), lessonFrame("a", 1)
	b := New(sent.Send, nil, nil)
	hidden := func(b *Board) bool { return lay(b, f, 1280, 720).RGBAAt(100, 300).A == 255 }
	if !hidden(b) || hidden(NewReadOnly()) {
		t.Fatal("the window must hide the scene, and a screenshot must not")
	}
	f.Error = "a typo"
	if hidden(b) {
		t.Error("the question hides an error")
	}
	f.Error, f.Paused = "", true
	first := extent(lay(b, f, 1280, 720), image.Rect(0, 60, 1280, 720), widget.Raised).Min
	click(b, f, float64(first.X+20), float64(first.Y+10))
	if hidden(b) || !slices.Equal(*sent, outbox{frame.Restart{}, frame.TogglePause{}}) {
		t.Errorf("after a guess the scene must show from its start; it was sent %v", *sent)
	}
	if got, want := f.Lesson.Verdict(b.sidebar.lesson.guess), "You predicted: yes. The answer: no."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	f.Opened++
	if !hidden(b) {
		t.Error("another lesson does not ask")
	}
}

func TestEachVariantKeepsItsOutcomesUntilTheyAreOutdated(t *testing.T) {
	var r variantResults
	first, second := lessonFrame("a", 1), lessonFrame("b", 2)
	r.note(first)
	first.Outcomes[0].Number = 99 // frames are used again
	if next := r.progress(first); next != "Now try b" {
		t.Errorf("the advice is %q", next)
	}
	r.note(second)
	if len(r.columns) != 2 || r.columns[0].outcomes[0].Number != 1 || slices.ContainsFunc(r.columns, r.isDoubtful) {
		t.Fatalf("the columns are %+v", r.columns)
	}
	second.Reloads++
	r.note(second)
	if !r.isDoubtful(r.columns[0]) || r.isDoubtful(r.columns[1]) {
		t.Errorf("after a save the columns are %+v", r.columns)
	}
}

func TestOnlyTheLinesThatDifferArePainted(t *testing.T) {
	broken, mended := commonLines([]string{"lock", "read", "unlock", "lock", "write", "unlock"}, []string{"lock", "  read", "write", "unlock"})
	if !slices.Equal(broken, []int{0, 1, 4, 5}) || !slices.Equal(mended, []int{0, 1, 2, 3}) {
		t.Errorf("the common lines are %v and %v", broken, mended)
	}
}
