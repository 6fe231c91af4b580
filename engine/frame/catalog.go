package frame

// Listing is a built-in scenario or lesson.
type Listing struct {
	Name     string // as Open takes it
	Summary  string
	IsLesson bool
}
