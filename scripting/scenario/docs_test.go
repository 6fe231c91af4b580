package scenario

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rubble/engine/frame"
)

var (
	luaSnippet = regexp.MustCompile("(?ms)^ *```lua\\s*?\n(.*?)^ *```")
	// A snippet may open with the name of its file, which the page's later snippets can then require or add to.
	snippetFile = regexp.MustCompile(`\A-- (Add to )?(\w+\.lua)\n`)
	// snippetTables are the tables of bodies that the snippets name.
	snippetTables = map[string]string{
		"stars.csv":        "x,y,z,mass\n1,2,3,4\n",
		"grains.lammpstrj": "ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS id x y z radius\n1 5 5 5 0.1\n",
		"probe.csv":        "px,py,pz,vx,vy,vz,width\n-5,0,0,1,0,0,2\n",
	}
)

func TestEverySnippetInTheManualRuns(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md") // the patterns are well formed
	inFolders, _ := filepath.Glob("../../docs/*/*.md")
	pages = append(pages, inFolders...)
	count := 0
	for _, path := range append(pages, "../../README.md") {
		page, err := os.ReadFile(path)
		want(t, "error", err, nil)
		snippets := luaSnippet.FindAllStringSubmatch(string(page), -1)
		want(t, "snippets in "+path, len(snippets), strings.Count(string(page), "```lua"))
		files := maps.Clone(snippetTables)
		for i, snippet := range snippets {
			name, script := "", snippet[1]
			if named := snippetFile.FindStringSubmatch(script); named != nil {
				name = named[2]
				if named[1] != "" {
					script = files[name] + script
				}
				files[name] = script
			}
			count++
			t.Run(fmt.Sprint(filepath.Base(path), i+1), func(t *testing.T) { runSnippet(t, name, script, files) })
		}
	}
	want(t, "there are some", count > 0, true)
}

// runSnippet runs a test to its end, a plugin in a scenario, and a scenario through a reload.
func runSnippet(t *testing.T, name, script string, files map[string]string) {
	r := newRig(t)
	for name, text := range files {
		r.write(name, text)
	}
	if strings.HasSuffix(name, "_test.lua") {
		r.must(r.open(script, Options{Frames: 10000}))
		r.must(r.Run(t.Context()))
		want(t, "it quit", r.Quit(), true)
		return
	}
	if strings.Contains(script, "\nreturn function(") {
		script = fmt.Sprintf("world { size = 20 } field { count = 200, dispersion = 5 } use(%q)", name)
	}
	r.must(r.open(script, Options{Watch: true}))
	r.send(frame.Key{Name: "w", Down: true})
	r.step(10)
	r.wantError("")
	r.save(script)
	r.step(1)
	r.wantError("")
}
