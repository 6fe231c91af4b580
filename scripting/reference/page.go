package reference

import (
	"fmt"
	"slices"
	"strings"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/api/schema"
)

var sections = []struct {
	kind        schema.Kind
	title, lead string
}{
	{api.Setting, "Settings", "Each changes only the keys that it names, and `false` clears a key. With no argument it returns them all."},
	{api.Call, "Functions", "An argument or a key in **bold** is required."},
	{api.Hook, "Hooks", "Global functions that a scenario may define."},
	{api.Variable, "Tables", "Globals that are always there."},
	{api.Class, "Values", "What the functions and hooks hand you. Only bodies, links and walls have fields that can be changed."},
}

// Page returns the Lua reference in Markdown, without a title.
func Page() string {
	var page strings.Builder
	fmt.Fprintf(&page, "A `vector` is `{ 1, 2, 3 }`, `{ x = 1, y = 2, z = 3 }` or a `vec3`; in a flat world, z may be left out.\nA `color` is `{ 1, 0.5, 0 }`, `\"#ff8000\"` or a CSS name.\n"+
		"Where no limit is given, a number in the world lies within ±%s.\n\n| Kind | Names |\n|---|---|\n", number(world.Largest))
	var body strings.Builder
	seen := map[string]bool{}
	for _, section := range sections {
		fmt.Fprintf(&body, "\n## %s\n\n%s\n", section.title, section.lead)
		var links []string
		for i := range api.Reference {
			if entry := &api.Reference[i]; entry.Kind == section.kind {
				heading := entry.Name
				if seen[heading] {
					heading += " value"
				}
				seen[heading] = true
				links = append(links, fmt.Sprintf("[`%s`](#%s)", entry.Name, strings.NewReplacer(" ", "-", ".", "").Replace(heading)))
				fmt.Fprintf(&body, "\n### %s\n\n%s", heading, describe(entry))
			}
		}
		slices.Sort(links)
		fmt.Fprintf(&page, "| %s | %s |\n", section.title, strings.Join(links, ", "))
	}
	return page.String() + body.String()
}

func describe(entry *api.Entry) string {
	switch entry.Kind {
	case api.Variable:
		return entry.Help + "\n"
	case api.Setting:
		return entry.Help + "\n" + table("Key", entry.Args[0].Keys, given)
	case api.Hook:
		return signature("function ", entry) + ": " + entry.Help + "\n" + table("Argument", entry.Args, read)
	case api.Class:
		text := entry.Help + "\n" + table("Field", entry.Fields, read)
		if entry.Methods != nil {
			text += "\n| Method | Meaning |\n|---|---|\n"
		}
		for i, method := range entry.Methods {
			text += fmt.Sprintf("| %s | %s |\n", signature(entry.Name+":", &entry.Methods[i]), method.Help)
		}
		return text
	}
	if len(entry.Args) == 1 && entry.Args[0].Keys != nil {
		return fmt.Sprintf("`%s { ... }`: %s%s\n", entry.Name, entry.Help, entry.Place.Note()) +
			table("Key", entry.Args[0].Keys, given) + results(entry)
	}
	return signature("", entry) + ": " + entry.Help + entry.Place.Note() + "\n" + table("Argument", entry.Args, given) + results(entry)
}

func results(entry *api.Entry) string {
	if len(entry.Results) == 1 && entry.Results[0].Help == "" && entry.Results[0].Keys == nil {
		return "\nReturns " + code(typeOf(&entry.Results[0], read)) + ".\n"
	}
	return table("Result", entry.Results, read)
}

func signature(prefix string, entry *api.Entry) string {
	return fmt.Sprintf("`%s%s(%s)`", prefix, entry.Name, namesOf(entry.Args))
}

// table lists keys and the keys within them, leaving out the columns that are empty.
func table(noun string, keys []api.Key, way flow) string {
	body := rows("", keys, way)
	if len(body) == 0 {
		return ""
	}
	lines := slices.Concat([][]string{{noun, "Type", "Allowed", "Default", "Meaning"}, slices.Repeat([]string{"---"}, 5)}, body)
	text := "\n"
	for _, line := range lines {
		for column, cell := range line {
			if slices.ContainsFunc(body, func(row []string) bool { return row[column] != "" }) {
				text += "| " + strings.ReplaceAll(cell, "|", `\|`) + " "
			}
		}
		text += "|\n"
	}
	return text
}

func rows(prefix string, keys []api.Key, way flow) (all [][]string) {
	for _, key := range keys {
		row := []string{code(prefix + key.Name), code(typeOf(&key, way)), "", "", key.Help}
		if way == given {
			row[2], row[3] = boundsOf(&key), code(defaultOf(&key))
			if key.Required {
				row[0] = "**" + row[0] + "**"
			}
		}
		all = append(append(all, row), rows(prefix+key.Name+".", key.Keys, way)...)
	}
	return all
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}
