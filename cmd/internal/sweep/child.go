package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// child runs the program to its end. The results are its JSON, and the error is what it said last.
func (r Runner) child(ctx context.Context, arguments []string) (results, error) {
	var said tail
	process := exec.CommandContext(ctx, r.Program, arguments...) // it writes no file, so it may be killed
	process.Stderr = &said
	// Unlike --workers, this changes only the default, and leaves what a scenario or a mode asks for.
	process.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", max(1, r.Cores/r.Jobs)))
	printed, err := process.Output()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return flatten(printed)
	case !ran:
		return nil, err
	case exit.ExitCode() == 1 || exit.ExitCode() == 2:
		return nil, errors.New(cmp.Or(said.fault(), err.Error()))
	}
	// The terminal's Ctrl-C reaches the children too, and perhaps first. That is no failure of the run.
	select {
	case <-ctx.Done():
	case <-time.After(250 * time.Millisecond):
	}
	return nil, fmt.Errorf("the run was ended from outside (%w)", err)
}

// tail keeps the end of what a child prints, however much that is.
type tail struct{ text []byte }

func (t *tail) Write(text []byte) (int, error) {
	const kept = 1 << 16
	t.text = append(t.text, text...)
	if len(t.text) > 2*kept {
		t.text = slices.Delete(t.text, 0, len(t.text)-kept)
	}
	return len(text), nil
}

var (
	faultStart   = regexp.MustCompile(`(?m)^(\S.*?:\d+: |rubble: |internal error: |fatal error: )`)
	faultDetails = regexp.MustCompile(`(?ms)^( *\d+ \| |traceback:$|See "rubble|goroutine ).*`)
)

// fault returns the error that follows the script's prints, on one line and without its source and traceback.
func (t *tail) fault() string {
	text := strings.TrimSpace(string(t.text))
	start := strings.LastIndexByte(text, '\n') + 1
	if starts := faultStart.FindAllStringIndex(text, -1); starts != nil {
		start = starts[len(starts)-1][0]
	}
	text = faultDetails.ReplaceAllString(strings.TrimPrefix(strings.TrimPrefix(text[start:], "rubble: "), "--set: "), "")
	return strings.ToValidUTF8(strings.Join(strings.Fields(text), " "), "?")
}
