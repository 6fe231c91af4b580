package main

//go:generate go test -run ^TestWhatIsGeneratedIsCurrent$ -renew

import (
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"rubble/cmd/internal/command"
	"rubble/scripting/reference"
)

var renew = flag.Bool("renew", false, "write anew what the tests that run compare with")

var generatedPart = regexp.MustCompile(`(?s)begin generated[^\n]*\n(.*?)[^\n]*end generated`)

func TestWhatIsGeneratedIsCurrent(t *testing.T) {
	parser, err := newParser(t.Context(), command.Terminal{Out: io.Discard, Err: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	readOnly, writable := reference.Globals()
	for path, wanted := range map[string]string{
		"docs/gallery.md":            galleryPage(t),
		"docs/reference/lua.md":      "\n" + reference.Page() + "\n",
		"docs/reference/commands.md": commandReference(parser.Model) + "\n",
		"bin/package/rubble.1":       manualPage(parser.Model),
		".luacheckrc":                luaList("read_globals", readOnly) + luaList("globals", writable),
	} {
		text, err := os.ReadFile("../../" + path)
		at := generatedPart.FindSubmatchIndex(text)
		switch {
		case err != nil || at == nil:
			t.Errorf("%s has no generated part: %v", path, err)
		case string(text[at[2]:at[3]]) == wanted:
		case !*renew:
			t.Errorf("%s is out of date; run: go generate ./cmd/rubble", path)
		default:
			if err := os.WriteFile("../../"+path, slices.Concat(text[:at[2]], []byte(wanted), text[at[3]:]), 0o666); err != nil {
				t.Error(err)
			}
		}
	}
}

func luaList(name string, words []string) string {
	text := "  " + name + " = {\n"
	for line := range slices.Chunk(words, 10) {
		text += `    "` + strings.Join(line, `", "`) + "\",\n"
	}
	return text + "  },\n"
}

// commandReference lists each command with its own flags, and then, once, each group of flags that several take.
func commandReference(app *kong.Application) string {
	commands := slices.DeleteFunc(slices.Clone(app.Children), func(node *kong.Node) bool { return node.Hidden })
	takers := map[string][]string{} // by a flag's row
	for _, node := range commands {
		for _, flag := range node.Flags {
			takers[flagRow(flag)] = append(takers[flagRow(flag)], "`"+node.Name+"`")
		}
	}
	overview, own := "\n| Command | What it does |\n|---|---|\n", ""
	var titles []string
	shared := map[string][]string{} // rows by title
	for _, node := range commands {
		usage, rows := "rubble "+node.Name, ""
		for _, argument := range node.Positional {
			name := strings.ToUpper(argument.Name)
			if argument.IsSlice() {
				name += "..."
			}
			rows += row(name, argument.Help)
			if !argument.Required {
				name = "[" + name + "]"
			}
			usage += " " + name
		}
		overview += row(usage, node.Help)
		for _, flag := range node.Flags {
			line, title := flagRow(flag), "Flags"
			if flag.Group != nil {
				title = strings.TrimSuffix(flag.Group.Title, ":")
			}
			title += ": " + strings.Join(takers[line], ", ")
			switch {
			case flag.Hidden || slices.Contains(shared[title], line):
			case len(takers[line]) == 1:
				rows += line
			default:
				if shared[title] == nil {
					titles = append(titles, title)
				}
				shared[title] = append(shared[title], line)
			}
		}
		if rows != "" {
			own += fmt.Sprintf("\n### %s\n\n| Argument or flag | Meaning |\n|---|---|\n%s", node.Name, rows)
		}
	}
	text := overview + "\n## Each command\n\nThose that load a scenario take the [shared flags](#shared-flags) as well.\n" + own + "\n## Shared flags\n"
	for _, title := range titles {
		text += fmt.Sprintf("\n### %s\n\n| Flag | Meaning |\n|---|---|\n%s", title, strings.Join(shared[title], ""))
	}
	return text
}

func flagRow(flag *kong.Flag) string {
	if flag.IsBool() {
		return row("--"+flag.Name, flag.Help)
	}
	return row("--"+flag.Name+" "+strings.TrimSuffix(flag.FormatPlaceHolder(), ",..."), flag.Help)
}

func row(code, help string) string {
	return fmt.Sprintf("| `%s` | %s |\n", strings.ReplaceAll(code, "|", `\|`), strings.NewReplacer("|", `\|`, "*", `\*`).Replace(help))
}
