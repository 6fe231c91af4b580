package main

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"rubble/cmd/internal/command"
	"rubble/cmd/internal/completion"
)

type newCommand struct {
	Dir    string `arg:"" help:"The folder to make. It must be new or empty."`
	From   string `placeholder:"NAME" xor:"what" help:"Start from a built-in scenario, a lesson or a .lua file, with the files that its top level reads."`
	Editor bool   `xor:"what" help:"Only write or renew the annotations, in any folder."`
}

func (c *newCommand) Run(ctx context.Context, terminal command.Terminal) error {
	switch {
	case c.Dir == "":
		return command.Usagef("the folder's name is empty")
	case c.Editor:
		return command.SetUpEditor(terminal, c.Dir)
	}
	return command.New(ctx, terminal, c.Dir, c.From)
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
	Line  string `hidden:"" help:"What the script asks: the words that complete this line."`
}

func (c *completionCommand) Run(parsed *kong.Context, terminal command.Terminal) error {
	text := completion.Script(c.Shell)
	if c.Line != "" {
		text = completion.Answer(parsed.Model, c.Line)
	}
	_, err := fmt.Fprint(terminal.Out, text)
	return err
}

type listCommand struct{}

func (listCommand) Run(terminal command.Terminal) error { return command.List(terminal) }

type versionCommand struct{}

func (versionCommand) Run(terminal command.Terminal) error { return command.Version(terminal) }
