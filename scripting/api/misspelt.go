package api

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// proofreader looks through a script's sources for slips that Lua lets pass.
type proofreader struct {
	globals *lua.LTable
	modules *modules
	plugins *plugins
	sim     *sim.Sim
}

// warnings warns of each function that looks meant as a hook and that nothing calls, of a call written as an assignment,
// and of a material that nothing has.
func (p *proofreader) warnings() (warnings []string) {
	globals, main := p.globals, p.modules.mainPath
	mentions := countWords(p.modules.sources, p.plugins)
	for key, value := range sandbox.Pairs(globals) {
		name, site := key.String(), schema.SiteOf(value)
		if site.Line == 0 || slices.Contains(hookNames, name) || mentions[name] > 1 {
			continue
		}
		if advice := hookAdvice(name); advice != "" {
			warnings = append(warnings, fmt.Sprintf("%s: %s is not a hook, so nothing calls it%s", site, name, advice))
		}
	}
	for i, line := range strings.Split(p.modules.sources[main], "\n") {
		site := Site{File: main, Line: i + 1}
		rest, isLocal := strings.CutPrefix(line, "local function ")
		name, _, _ := strings.Cut(rest, "(")
		name = strings.TrimSpace(name)
		if isLocal && slices.Contains(hookNames, name) && mentions[name] == 1 {
			warnings = append(warnings, fmt.Sprintf(`%s: %s is local, so nothing calls it; a hook is written without "local"`, site, name))
		}
		if name, _, _ := strings.Cut(line, "="); replacedByTable(globals, strings.TrimSpace(name)) {
			warnings = append(warnings, fmt.Sprintf(`%s: this replaces the function %[2]s; to call it, write %[2]s { ... } without "="`,
				site, strings.TrimSpace(name)))
		}
	}
	return append(warnings, p.unknownMaterials(mentions)...)
}

var writtenPair = regexp.MustCompile(`\bbetween\s*=\s*\{\s*["'](\w+)["']\s*,\s*["'](\w+)["']`)

// unknownMaterials warns of each material in a between that nothing has, and that the sources name nowhere else.
func (p *proofreader) unknownMaterials(mentions map[string]int) (warnings []string) {
	uses, sites := map[string]int{}, map[string]Site{}
	for _, path := range slices.Sorted(maps.Keys(p.modules.sources)) {
		for i, line := range strings.Split(p.modules.sources[path], "\n") {
			code, _, _ := strings.Cut(line, "--")
			if pair := writtenPair.FindStringSubmatch(code); pair != nil && p.plugins.find(path) == nil {
				for _, name := range pair[1:] {
					uses[name]++
					sites[name] = Site{File: path, Line: i + 1}
				}
			}
		}
	}
	maps.DeleteFunc(sites, func(name string, _ Site) bool { return mentions[name] > uses[name] })
	if len(sites) == 0 {
		return nil // the usual case, which spares a reload the walk over the bodies
	}
	had := map[string]bool{}
	for body := range p.sim.All() {
		had[body.Material] = true
	}
	for wall := range p.sim.Walls() {
		had[wall.Material] = true
	}
	for _, name := range slices.Sorted(maps.Keys(sites)) {
		if had[name] {
			continue
		}
		warning := fmt.Sprintf("%s: between names the material %q, but no body or wall has it", sites[name], name)
		warnings = append(warnings, warning+schema.DidYouMean(name, slices.Collect(maps.Keys(had))))
	}
	return warnings
}

func replacedByTable(globals *lua.LTable, name string) bool {
	entry := declared(name)
	return entry != nil && (entry.Kind == Setting || entry.Changes) && globals.RawGetString(name).Type() == lua.LTTable
}

// hookAdvice returns a suggestion to append to a message, or "" if the name does not look like a misspelt hook.
func hookAdvice(name string) string {
	bare := strings.TrimPrefix(name, "on_")
	near := cmp.Or(sandbox.Suggest(name, hookNames), sandbox.Suggest("on_"+name, hookNames), sandbox.Suggest(bare, hookNames))
	for _, exact := range []string{"on_" + name, bare} {
		if slices.Contains(hookNames, exact) {
			near = exact
		}
	}
	if near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	if bare != name {
		return fmt.Sprintf(" (the hooks are %s)", schema.Join(hookNames, "and"))
	}
	return ""
}

// countWords counts the words in the sources of the scenario and its modules, outside comments that run to the end of the line.
func countWords(sources map[string]string, plugins *plugins) map[string]int {
	counts := map[string]int{}
	isGap := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for path, text := range sources {
		if plugins.find(path) != nil {
			continue
		}
		for line := range strings.Lines(text) {
			code, _, _ := strings.Cut(line, "--")
			for word := range strings.FieldsFuncSeq(code, isGap) {
				counts[word]++
			}
		}
	}
	return counts
}
