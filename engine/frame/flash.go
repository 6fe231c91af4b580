package frame

// A frame holds the flashes of the last FlashSteps steps, and MostFlashes at most.
const (
	FlashSteps  = 20
	MostFlashes = 320
)

// Flash is a recent hit between two bodies. Of a step with many, only the hardest are kept.
type Flash struct {
	Pos      [3]float32 // where they touched
	Radius   float32    // of the smaller body
	Strength float32    // 0 to 1: the closing speed, against what is usual in this run
	Age      float32    // 0 in the step of the hit, and nearly 1 when it is last seen
}
