//go:build !amd64 && !arm64

package kernel

func (*Subsets) solveVector(_, _ *Line, _ int, _ Run) {
	panic("kernel: this processor has no vector code")
}
