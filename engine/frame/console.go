package frame

// MostLines is how many of its latest lines the console keeps, and MostNotices likewise.
const (
	MostLines   = 1000
	MostNotices = 8
)

// LineKind says where a line of the console came from.
type LineKind uint8

// The kinds of line.
const (
	PrintLine   LineKind = iota // the script's print
	InputLine                   // typed at the prompt
	ResultLine                  // the value of what was typed
	NoticeLine                  // something went well: a reload, a save
	WarningLine                 // something was refused, or needs attention
	ErrorLine
	DeadlockLine // a warning that makes no notice, as Frame.Deadlock is drawn instead
)

// Line is a line of the console, or a notice. Serial counts from 1 and never starts again in one window,
// so those above the last one seen are new.
type Line struct {
	Serial uint64
	Kind   LineKind
	Text   string // valid UTF-8, without line breaks
}
