package frame

// MostSamples is how many of its latest samples a plot keeps.
const MostSamples = 4096

// Sample is a plot's value at the end of a frame. Time is simulated time, or else the x that the script gave.
type Sample struct{ Time, Value float64 }

// Plot is a curve since the start of the run, with a sample for every frame that gave it a value,
// whether or not a window saw that frame.
type Plot struct {
	Name, Unit string
	Samples    []Sample // oldest first
	Axes

	Ghost  []Sample   // of the future that was left, or of the last run
	Ahead  []Sample   // of the Preview
	Copies [][]Sample // one for each of the frame's, if any has this plot
}

// Axes is how a plot is drawn. The zero value is against time, on even scales.
type Axes struct {
	XName      string // what the samples lie along, if that is not time
	LogX, LogY bool
}

// Histogram is the distribution that a script last gave under a name.
type Histogram struct {
	Name     string
	Min, Max float64   // the bins divide this range equally; Min < Max
	Counts   []int     // one for each bin
	Theory   []float64 // the count expected in each bin, or nil
	Total    int       // of the values, those outside the range included
	Mean     float64
}
