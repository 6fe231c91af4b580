package output

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// onScreen returns what a terminal shows of a text with carriage returns.
func onScreen(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		var shown []rune
		for pass := range strings.SplitSeq(line, "\r") {
			letters := []rune(pass)
			shown = append(letters, shown[min(len(letters), len(shown)):]...)
		}
		lines[i] = strings.TrimRight(string(shown), " ")
	}
	return strings.Join(lines, "\n")
}

func TestProgressMakesWayForText(t *testing.T) {
	for total, count := range map[int]string{200: "(50/200", 0: "(50/-"} {
		var terminal strings.Builder
		progress := newProgress(&terminal, "frames", total, func() int { return 50 })
		progress.Show(1)
		if terminal.Len() > 0 {
			t.Errorf("a short run shows %q", terminal.String())
		}
		for _, line := range []string{"one", "two"} {
			fmt.Fprintln(progress.Above(&terminal), line)
			progress.due = time.Time{}
			progress.Show(50)
		}
		if bar, found := strings.CutPrefix(onScreen(terminal.String()), "one\ntwo\n"); !found || !strings.Contains(bar, count) || len([]rune(bar)) >= 50 {
			t.Errorf("the terminal shows %q", bar)
		}
		progress.Clear()
		if onScreen(terminal.String()) != "one\ntwo\n" {
			t.Errorf("the bar leaves %q", onScreen(terminal.String()))
		}
	}
}

func TestProgressStaysOutOfFiles(t *testing.T) {
	log, err := os.Create(t.TempDir() + "/log")
	must(t, err)
	if NewProgress(log, "frames", 10) != nil {
		t.Error("a file gets a bar")
	}
	must(t, log.Close())
}
