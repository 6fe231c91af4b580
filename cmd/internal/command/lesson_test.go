package command

import (
	"context"
	"io"
	"strings"
	"testing"
)

func TestAGuessIsAskedForUntilItIsOne(t *testing.T) {
	for typed, want := range map[string]struct{ guess, prompts int }{"2\r\n": {2, 1}, "\n": {0, 1}, "": {0, 1}, "4\nb\n 3 \n": {3, 3}} {
		var screen strings.Builder
		if guess := awaitGuess(t.Context(), strings.NewReader(typed), &screen, 3); guess != want.guess || strings.Count(screen.String(), "1 to 3") != want.prompts {
			t.Errorf("%q gives %d after %q; want %+v", typed, guess, screen.String(), want)
		}
	}
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	silent, keyboard := io.Pipe()
	t.Cleanup(func() { _ = keyboard.Close() })
	if guess := awaitGuess(interrupted, silent, io.Discard, 3); guess != 0 {
		t.Errorf("Ctrl-C gives the guess %d", guess)
	}
}

func TestHeadlessNeverWaitsForAGuess(t *testing.T) {
	var windowed, headless RunOptions
	headless.Headless = true
	if waitsForGuess(headless, true) || waitsForGuess(windowed, false) || !waitsForGuess(windowed, true) {
		t.Error("a lesson must wait only at a terminal, and without --headless")
	}
}
