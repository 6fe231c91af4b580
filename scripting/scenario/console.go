package scenario

import (
	"errors"
	"fmt"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

// console is what a window shows of prints, notices and errors. It outlives restarts and scenarios.
type console struct {
	lines, notices recent[frame.Line]
	serial         uint64
}

// isShown reports whether anything will draw the run. If not, nothing is kept for drawing.
func (s *Scenario) isShown() bool { return s.options.Link != nil || s.options.Pictured }

// log adds a text to the console. The first line of a notice or a warning also shows over the scene.
func (s *Scenario) log(kind frame.LineKind, text string) {
	if !s.isShown() {
		return
	}
	c, isNotice := &s.console, kind == frame.NoticeLine || kind == frame.WarningLine
	for part := range strings.SplitSeq(text, "\n") {
		c.serial++
		line := frame.Line{Serial: c.serial, Kind: kind, Text: shorten(part)}
		if c.lines.add(line, frame.MostLines); isNotice {
			c.notices.add(line, frame.MostNotices)
			isNotice = false
		}
	}
	s.unpublished = true
}

// shorten copies what it keeps, so that a line does not hold on to a script's long string.
func shorten(line string) string {
	if len(line) > longestLine {
		line = strings.ToValidUTF8(line[:longestLine], "") + "..."
	}
	return strings.Clone(strings.ToValidUTF8(line, "?"))
}

// tell writes to the terminal and to the console.
func (s *Scenario) tell(kind frame.LineKind, text string) {
	fmt.Fprintln(s.options.Errors, text)
	s.log(kind, text)
}

func (s *Scenario) notice(text string) { s.tell(frame.WarningLine, text) }

// refuse says why something that was asked in the window did not happen. Nil is no refusal.
func (s *Scenario) refuse(err error) {
	if err != nil {
		s.log(frame.WarningLine, err.Error())
	}
}

func (s *Scenario) print(line string) {
	if !s.muted {
		fmt.Fprintln(s.options.Console, line)
		s.log(frame.PrintLine, line)
	}
}

func (s *Scenario) passOnNotices() {
	for _, notice := range s.sim.Notices() {
		s.notice(notice)
	}
}

// evaluate runs a line from the prompt. It works while an error halts the run, when there is most to find out.
func (s *Scenario) evaluate(line string) {
	if strings.TrimSpace(line) == "" {
		return
	}
	if s.log(frame.InputLine, line); s.script == nil {
		s.log(frame.ErrorLine, errNotLoaded.Error())
		return
	}
	result, err := s.script.Evaluate(line)
	s.options.tape.note(err)
	switch fault, isScript := errors.AsType[*sandbox.Error](err); {
	case isScript && fault.File == api.PromptFile:
		s.log(frame.ErrorLine, fault.Message)
	case err != nil:
		s.log(frame.ErrorLine, err.Error())
	case result != "":
		s.log(frame.ResultLine, result)
	}
}
