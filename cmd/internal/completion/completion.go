// Package completion completes rubble's command line. Each shell's script only passes the line on, so it never goes out of date.
package completion

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

//go:embed rubble.bash rubble.zsh rubble.fish
var shellScripts embed.FS

// Script returns what a shell must load.
func Script(shell string) string {
	text, _ := shellScripts.ReadFile("rubble." + shell) // the command line admits only these shells
	return string(text)
}

type candidate struct{ word, help string }

// offer is what may stand at one place of the line.
type offer struct {
	candidates []candidate
	files      bool
}

// Answer completes the last word of a line. Its first line is "files" if the shell should offer those too, or else "words".
// Each further line is a word, a tab and its help. After "--flag=" the words are the values alone.
func Answer(app *kong.Application, line string) string {
	words := strings.Fields(line + "\x00") // so that a line which ends in a space has an empty last word
	last := strings.TrimSuffix(words[len(words)-1], "\x00")
	found, typed := offerAt(app, words[min(1, len(words)-1):len(words)-1], last)
	answer := "words\n"
	if found.files {
		answer = "files\n"
	}
	for _, c := range found.candidates {
		if strings.HasPrefix(c.word, typed) {
			answer += fmt.Sprintf("%s\t%s\n", c.word, c.help)
		}
	}
	return answer
}

func offerAt(app *kong.Application, before []string, last string) (found offer, typed string) {
	if slices.Equal(before, []string{"help"}) {
		return offer{candidates: commands(app)}, last
	}
	command, rest := app.DefaultCmd, before
	for _, child := range app.Children {
		if len(before) > 0 && child.Name == before[0] {
			command, rest = child, before[1:]
		}
	}
	flags := slices.Concat(command.AllFlags(true)...)
	var awaited *kong.Flag
	position := 0
	for _, word := range rest {
		switch {
		case awaited != nil:
			awaited = nil
		case strings.HasPrefix(word, "-"):
			awaited = flagWithValue(flags, word)
		default:
			position++
		}
	}
	if name, value, isJoined := strings.Cut(last, "="); isJoined && awaited == nil {
		awaited, last = flagWithValue(flags, name), value
		if awaited == nil {
			return offer{}, last
		}
	}
	arguments := command.Positional
	switch {
	case awaited != nil:
		return valuesOf(command, awaited.Value), last
	case !strings.HasPrefix(last, "-") && position < len(arguments):
		found = valuesOf(command, arguments[position])
	case !strings.HasPrefix(last, "-") && len(arguments) > 0 && arguments[len(arguments)-1].IsSlice():
		found = valuesOf(command, arguments[len(arguments)-1])
	default:
		for _, flag := range flags {
			found.candidates = append(found.candidates, candidate{"--" + flag.Name, flag.Help})
		}
		return found, last
	}
	if len(before) == 0 {
		found.candidates = slices.Concat(commands(app), []candidate{{"help", "Show the commands, or the flags of one."}}, found.candidates)
	}
	return found, last
}

func flagWithValue(flags []*kong.Flag, word string) *kong.Flag {
	for _, flag := range flags {
		if word == "--"+flag.Name && !flag.IsBool() {
			return flag
		}
	}
	return nil
}

func commands(app *kong.Application) (all []candidate) {
	for _, child := range app.Children {
		if !child.Hidden {
			all = append(all, candidate{child.Name, child.Help})
		}
	}
	return all
}
