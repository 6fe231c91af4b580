package main

import (
	"context"
	"time"

	"rubble/cmd/internal/command"
	"rubble/engine/world"
)

type gradeCommand struct {
	Exercise string   `arg:"" optional:"" help:"A name from \"rubble grade\", or a .lua file."`
	Files    []string `arg:"" optional:"" name:"file" help:"A hand-in."`

	Starter    string    `placeholder:"F" help:"Write the file that a student begins with, and grade nothing."`
	CSV        string    `placeholder:"F" help:"Write a row for each hand-in: file, status, score, max_score and message."`
	Gradescope string    `placeholder:"F" help:"Write Gradescope's results.json."`
	JUnit      string    `name:"junit" placeholder:"F" help:"Write JUnit XML, with a suite for each hand-in."`
	Timeout    timeLimit `placeholder:"TIME" default:"1m" help:"For all the checks of one hand-in (default: ${default}). One call into Lua gets a tenth."`
	Jobs       *int      `placeholder:"N" help:"How many hand-ins are checked at once (default: the cores)."`
	Here       bool      `hidden:"" help:"What the command asks of itself: check one hand-in in this process."`
}

func (c *gradeCommand) Run(ctx context.Context, terminal command.Terminal) error {
	options := command.GradeOptions{
		Exercise: c.Exercise, Files: c.Files, CSV: c.CSV, Gradescope: c.Gradescope, JUnit: c.JUnit,
		Budget: time.Duration(c.Timeout), Jobs: world.Cores(),
	}
	if err := readCount("--jobs", c.Jobs, &options.Jobs); err != nil {
		return err
	}
	switch writesMarks := c.CSV+c.Gradescope+c.JUnit != ""; {
	case c.Exercise == "" && (writesMarks || c.Starter != ""):
		return command.Usagef("name the exercise; \"rubble grade\" alone lists them")
	case c.Exercise == "":
		return command.ListExercises(terminal)
	case c.Starter != "" && (writesMarks || len(c.Files) > 0):
		return command.Usagef("--starter grades nothing, so it goes with an exercise alone")
	case c.Starter != "":
		return command.WriteStarter(terminal, c.Exercise, c.Starter)
	case len(c.Files) == 0:
		return command.Usagef("name the hand-ins after the exercise, or begin one with --starter FILE")
	case c.Here:
		return command.GradeHere(ctx, terminal, options)
	}
	return command.Grade(ctx, terminal, options)
}
