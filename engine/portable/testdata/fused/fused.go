// Package fused breaks the rule, so that the test knows that it still sees a breach.
package fused

// Line is fused on arm64.
func Line(slope, x, offset float64) float64 { return slope*x + offset }
