package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, `"`, `\(dq`, "'", `\(aq`)

// manualPage lists each command with its arguments and flags. A flag is explained where it first comes.
func manualPage(app *kong.Application) string {
	var page strings.Builder
	item := func(name, help string) {
		fmt.Fprintf(&page, ".TP\n.B %s\n\\&%s\n", roff.Replace(name), roff.Replace(help))
	}
	var explained []string
	for _, node := range app.Children {
		if node.Hidden {
			continue
		}
		fmt.Fprintf(&page, ".SS rubble %s\n%s\n", roff.Replace(node.Summary()), roff.Replace(node.Help))
		for _, argument := range node.Positional {
			item(argument.Summary(), argument.Help)
		}
		var asAbove []string
		title := ""
		for _, flag := range node.Flags {
			switch {
			case flag.Hidden:
			case slices.Contains(explained, flagRow(flag)):
				asAbove = append(asAbove, `\%--`+flag.Name)
			default:
				explained = append(explained, flagRow(flag))
				if flag.Group != nil && flag.Group.Title != title {
					title = flag.Group.Title
					fmt.Fprintf(&page, ".PP\n.I %s\n", roff.Replace(title))
				}
				item(flag.String(), flag.Help)
			}
		}
		if len(asAbove) > 0 {
			fmt.Fprintf(&page, ".PP\nAs above: %s.\n", strings.ReplaceAll(strings.Join(asAbove, ", "), "-", `\-`))
		}
	}
	return page.String()
}
