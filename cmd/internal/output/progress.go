package output

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A short run shows no bar, and a long one does not spend its time on it.
const progressDelay, progressPeriod = time.Second, 100 * time.Millisecond

// Progress is a bar on a terminal's last line. A nil one does nothing. Its methods are safe to call concurrently.
type Progress struct {
	mu      sync.Mutex
	screen  io.Writer
	columns func() int
	bar     *progressbar.ProgressBar // only formats the line; Progress draws it, so that it can clear it for text
	due     time.Time
	shown   int // letters on the screen
}

// NewProgress counts units up to a total, or without end if that is 0. It returns nil unless w is a terminal.
func NewProgress(w io.Writer, units string, total int) *Progress {
	stream, isStream := w.(*Stream)
	if !isStream || !term.IsTerminal(int(stream.file.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return newProgress(stream.readers.binary(stream.file), units, total, func() int {
		if columns, _, err := term.GetSize(int(stream.file.Fd())); err == nil && columns > 0 {
			return columns
		}
		return 80
	})
}

func newProgress(w io.Writer, units string, total int, columns func() int) *Progress {
	if total == 0 {
		total = -1
	}
	bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString(units),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetRenderBlankState(true))
	_ = bar.Set(0) // starts the clock of its rate; it fails only past the total
	return &Progress{screen: w, columns: columns, bar: bar, due: time.Now().Add(progressDelay)}
}

// Show tells how many units are done.
func (p *Progress) Show(done int) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if now := time.Now(); now.After(p.due) && p.bar.Set(done) == nil {
		line := []rune(fmt.Sprintf("%-*s", p.shown, strings.TrimSpace(p.bar.String())))
		line = line[:min(len(line), p.columns()-1)] // a line that wrapped could not be taken back
		fmt.Fprint(p.screen, "\r"+string(line))
		p.shown, p.due = len(line), now.Add(progressPeriod)
	}
}

// Clear takes the bar off the screen until the next Show.
func (p *Progress) Clear() {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.clear()
	}
}

func (p *Progress) clear() {
	if p.shown > 0 {
		const echo = len("^C")
		fmt.Fprint(p.screen, "\r"+strings.Repeat(" ", min(p.shown+echo, p.columns()-1))+"\r")
		p.shown = 0
	}
}

// Above returns a writer of whole lines, for which the bar makes way.
func (p *Progress) Above(w io.Writer) io.Writer {
	if p == nil || w == nil {
		return w
	}
	return aboveProgress{p, w}
}

type aboveProgress struct {
	progress *Progress
	w        io.Writer
}

func (a aboveProgress) Write(text []byte) (int, error) {
	a.progress.mu.Lock()
	defer a.progress.mu.Unlock()
	a.progress.clear()
	return a.w.Write(text)
}
