package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// MisspeltHooks warns of each function that looks meant as a hook and that nothing calls, and of a call written as an assignment.
func (s *Script) MisspeltHooks() []string {
	var warnings []string
	names, mentions := entryNames(hookEntries), s.mentions()
	for key, value := range entries(s.box.L.G.Global) {
		name, site := key.String(), siteOf(value)
		if site.Line == 0 || slices.Contains(names, name) || mentions[name] > 1 {
			continue
		}
		if advice := hookAdvice(name); advice != "" {
			warnings = append(warnings, fmt.Sprintf("%s: %s is not a hook, so nothing calls it%s", site, name, advice))
		}
	}
	for i, line := range strings.Split(s.sources[s.mainPath], "\n") {
		rest, isLocal := strings.CutPrefix(line, "local function ")
		name, _, _ := strings.Cut(rest, "(")
		if name = strings.TrimSpace(name); isLocal && slices.Contains(names, name) && mentions[name] == 1 {
			warnings = append(warnings, fmt.Sprintf(`%s: %s is local, so nothing calls it; a hook is written without "local"`, Site{s.mainPath, i + 1}, name))
		}
		if name, _, _ := strings.Cut(line, "="); s.replacedByTable(strings.TrimSpace(name)) {
			warnings = append(warnings, fmt.Sprintf(`%s: this replaces the function %[2]s; to call it, write %[2]s { ... } without "="`,
				Site{s.mainPath, i + 1}, strings.TrimSpace(name)))
		}
	}
	return warnings
}

func (s *Script) replacedByTable(name string) bool {
	return s.box.L.G.Global.RawGetString(name).Type() == lua.LTTable &&
		slices.ContainsFunc(Reference, func(e Entry) bool { return e.Name == name && (e.Kind == Setting || e.Changes) })
}

// hookAdvice ends a sentence about a name that is no hook's. It is empty if the name does not look meant as one.
func hookAdvice(name string) string {
	names := entryNames(hookEntries)
	bare := strings.TrimPrefix(name, "on_")
	near := cmp.Or(sandbox.Suggest(name, names), sandbox.Suggest("on_"+name, names), sandbox.Suggest(bare, names))
	for _, exact := range []string{"on_" + name, bare} {
		if slices.Contains(names, exact) {
			near = exact
		}
	}
	if near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	if bare != name {
		return fmt.Sprintf(" (the hooks are %s)", listOf(names, "and"))
	}
	return ""
}

// mentions counts the words in the sources of the scenario and its modules, outside comments that run to the end of the line.
func (s *Script) mentions() map[string]int {
	counts := map[string]int{}
	isGap := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for path, text := range s.sources {
		if slices.ContainsFunc(s.plugins, func(p *plugin) bool { return p.Path == path }) {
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
