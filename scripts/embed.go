// Package scripts holds the Lua files that are built into the program.
package scripts

import "embed"

// Files holds the built-in scenarios, plugins, lessons, graders and the starter of a new folder, each in a folder of that name.
//
//go:embed scenarios plugins lessons graders starter
var Files embed.FS
