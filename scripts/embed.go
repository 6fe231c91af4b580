// Package scripts holds the Lua files that are built into the program.
package scripts

import "embed"

// Files holds the built-in scenarios, plugins and lessons, each in a folder of that name.
//
//go:embed scenarios plugins lessons
var Files embed.FS
