package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rubble/cmd/internal/command"
	"rubble/scripting/scenario/catalog"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	shellBlock   = regexp.MustCompile("(?ms)^```sh$.*?^```")
	markdownLink = regexp.MustCompile(`\]\(([^)\s#]*)(?:#([^)\s]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
	// An example ends at a comment or a redirection. One with quotes or a variable is left to the shell.
	exampleCommand = regexp.MustCompile(`(?m)^(?:rubble|bin/run) ([^#>|\n$"'\\]*)(?:[#>|]|$)`)
	openingComment = regexp.MustCompile(`\A(--.*\n)+`)
)

// Every relative link leads to a file and a heading that exist, and every file of the manual can be reached from the README.
func TestTheManualHangsTogether(t *testing.T) {
	const front = "../../README.md"
	reached := map[string]bool{front: true}
	for pages := []string{front}; len(pages) > 0; pages = pages[1:] {
		page := pages[0]
		for _, link := range markdownLink.FindAllStringSubmatch(prose(t, page), -1) {
			file, anchor, target := link[1], link[2], page
			if strings.Contains(file, "://") {
				continue
			}
			if file != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(page), file))
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", page, file)
				continue
			}
			if anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, target)
			}
			if !reached[target] && filepath.Ext(target) == ".md" {
				pages = append(pages, target)
			}
			reached[target] = true
		}
	}
	err := filepath.WalkDir("../../docs", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !reached[filepath.ToSlash(path)] {
			t.Errorf("no link leads to %s", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheManualsCommandsAreAccepted(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md") // the patterns are well formed
	inFolders, _ := filepath.Glob("../../docs/*/*.md")
	count := 0
	for _, page := range slices.Concat(pages, inFolders, []string{"../../README.md"}) {
		blocks := strings.Join(shellBlock.FindAllString(readFile(t, page), -1), "\n")
		for _, example := range exampleCommand.FindAllStringSubmatch(blocks, -1) {
			parser, err := newParser(t.Context(), command.Terminal{Out: io.Discard, Err: io.Discard})
			if err == nil {
				_, err = parser.Parse(strings.Fields(example[1]))
			}
			if err != nil {
				t.Errorf("%s: %s: %v", page, example[0], err)
			}
			count++
		}
	}
	if count == 0 {
		t.Error("no command was found")
	}
}

func prose(t *testing.T, page string) string {
	return codeBlock.ReplaceAllString(readFile(t, page), "")
}

// anchors names a page's headings as GitHub does, where a repeated one gets a number.
func anchors(text string) (names []string) {
	seen := map[string]int{}
	for _, found := range heading.FindAllStringSubmatch(text, -1) {
		name := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-")
		seen[name]++
		if seen[name] > 1 {
			name = fmt.Sprint(name, "-", seen[name]-1)
		}
		names = append(names, name)
	}
	return names
}

// galleryPage shows every built-in scenario with its opening comment. A missing picture is thus a broken link.
func galleryPage(t *testing.T) string {
	page := "\n"
	for _, listing := range catalog.BuiltIn() {
		source := "scripts/scenarios/" + listing.Name + ".lua"
		about := strings.ReplaceAll(openingComment.FindString(readFile(t, "../../"+source)), "-- ", "")
		if about == "" {
			t.Errorf("%s does not open with a comment that says what to look for", source)
		}
		page += fmt.Sprintf("## [%[1]s](../%[2]s)\n\n%[3]s\n![The scenario %[1]s](images/gallery/%[1]s.jpg)\n\n", listing.Name, source, about)
	}
	return page
}
