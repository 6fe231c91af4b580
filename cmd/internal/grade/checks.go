package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// Exercise is a checker that has been found to load.
type Exercise struct {
	api.Exercise
	source catalog.Source
	files  map[string]string // its own, by name
}

// Open runs an exercise's top level.
func Open(source catalog.Source) (*Exercise, error) {
	outline, err := scenario.ReadOutline(scenario.Options{Source: source})
	if err == nil && (outline.Exercise.Starter == "" || len(outline.Exercise.Checks) == 0) {
		err = &scenario.UsageError{Message: source.Path + " is no exercise: it must call exercise {} and check {}; the hand-ins come after it"}
	}
	return &Exercise{outline.Exercise, source, outline.Files}, err
}

// callsInBudget is how many runaway calls into Lua it takes to use up a hand-in's time.
const callsInBudget = 10

// verdicts grades a hand-in in this process, check by check. If ctx ends, so does the sequence.
func (e *Exercise) verdicts(ctx context.Context, path string, budget time.Duration) iter.Seq[Verdict] {
	return func(yield func(Verdict) bool) {
		limits := sandbox.Limits{Time: budget / callsInBudget}.OrDefault()
		text, err := files.ReadText(path, limits.FileSize)
		var verdict Verdict
		failsAll := err != nil
		if failsAll {
			verdict = failure("%v", files.ErrorIn(path, err))
		}
		for i, check := range e.Checks {
			if !failsAll {
				var printed printout
				err := play(ctx, scenario.Options{
					Source: e.source, HandIn: &api.HandIn{Path: path, Text: text, Check: i}, Limits: limits,
					Frames: check.Frames, NoFrames: check.Frames == 0, FPS: unpaced, Console: &printed, Errors: &printed,
				})
				verdict = e.verdict(err, string(printed.text))
				_, failsAll = errors.AsType[*api.LoadError](err)
			}
			if ctx.Err() != nil || !yield(verdict) {
				return
			}
		}
	}
}

// unpaced is a rate of frames that no run reaches. Without one, async mode would run in real time.
const unpaced = 1e6

func play(ctx context.Context, options scenario.Options) error {
	s, err := scenario.Open(options)
	if err != nil {
		return err
	}
	defer s.Close()
	return s.Run(ctx)
}

var noteLine = regexp.MustCompile(`(?m)^note: .*`)

func (e *Exercise) verdict(err error, printed string) Verdict {
	if err == nil {
		return Verdict{Note: oneLine(noteLine.FindString(printed)), Output: strings.TrimSpace(printed)}
	}
	message, full := err.Error(), err.Error()
	if fault, ok := errors.AsType[*sandbox.Error](err); ok {
		if e.source.Path == "" && e.files[fault.File] != "" { // a student has no such file to look at
			message, full = fault.Message, fault.Message
		} else if fault.File != e.source.Path {
			full = fmt.Sprintf("%s\n%5d | %s", message, fault.Line, fault.SourceLine)
		}
	}
	const longest = 500
	head, _, _ := strings.Cut(strings.TrimSpace(message), "\n\n")
	letters := []rune(cmp.Or(oneLine(head), "the check failed"))
	if len(letters) > longest {
		letters = append(letters[:longest], []rune("...")...)
	}
	return Verdict{Message: string(letters), Output: strings.TrimSpace(full + "\n\n" + printed)}
}

// printout keeps the start of what a check prints, however much that is.
type printout struct{ text []byte }

func (p *printout) Write(text []byte) (int, error) {
	const most = 1 << 17
	if room := most - len(p.text); room >= len(text) {
		p.text = append(p.text, text...)
	} else if room >= 0 {
		p.text = slices.Concat(p.text, text[:room], []byte("\n... and more"))
	}
	return len(text), nil
}
