// Package scripts holds the Lua files that are built into the program.
package scripts

import "embed"

// Files holds the built-in scenarios, under scenarios/.
//
//go:embed scenarios
var Files embed.FS
