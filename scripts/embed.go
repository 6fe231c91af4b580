// Package scripts holds the Lua files that are built into the program.
package scripts

import "embed"

// Files holds the built-in scenarios, plugins, lessons, graders, exercises and the starter of a new folder,
// each in a folder of that name.
//
//go:embed scenarios plugins lessons graders exercises starter
var Files embed.FS
