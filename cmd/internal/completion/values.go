package completion

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/api/schema"
	"rubble/scripting/scenario/catalog"
)

// valuesOf returns what a flag or an argument takes.
func valuesOf(command *kong.Node, value *kong.Value) offer {
	switch {
	case value.Enum != "":
		return offer{candidates: plain(value.EnumSlice())}
	case value.Name == "mode" || value.Name == "sync":
		return offer{candidates: plain(threadWords(value.Name))}
	case value.Name == "use":
		return offer{listed(slices.Concat(catalog.Plugins(), catalog.Graders())), true}
	case value.Name == "from":
		return offer{append(listed(catalog.BuiltIn()), lessons()...), true}
	case value.Flag != nil:
		placeholder := value.Flag.PlaceHolder
		return offer{files: placeholder == "F" || strings.HasPrefix(placeholder, "FILE") || strings.HasPrefix(placeholder, "F.")}
	case value.Name == "exercise":
		return offer{listed(catalog.Exercises()), true}
	case command.Name == "lesson":
		return offer{lessons(), true}
	case value.Name == "scenario" || command.Name == "check":
		return offer{listed(catalog.BuiltIn()), true}
	}
	return offer{files: true}
}

func threadWords(name string) []string {
	threads := api.Reference[slices.IndexFunc(api.Reference, func(entry api.Entry) bool { return entry.Name == "threads" })]
	return schema.FindKey(threads.Args[0].Keys, name).Words
}

func plain(words []string) (all []candidate) {
	for _, word := range words {
		all = append(all, candidate{word: word})
	}
	return all
}

func listed(listings []frame.Listing) (all []candidate) {
	for _, listing := range listings {
		all = append(all, candidate{listing.Name, listing.Summary})
	}
	return all
}

func lessons() (all []candidate) {
	for _, lesson := range catalog.Lessons() {
		all = append(all, candidate{lesson.ShortName(), "Lesson " + lesson.Name})
	}
	return all
}
