package kernel

//go:noescape
func mexAVX2(dst *uint8, rows uint64, options []*option, tables *[4][lane]uint8)

//go:noescape
func mexAVX512(dst *uint8, rows uint64, options []*option, tables *[4][lane]uint8)

func (g *Grundy) mex(dst []uint8, options []*option) {
	switch rows := uint64(len(dst) / side); {
	case g.wide:
		mexAVX512(&dst[0], rows, options, &mexTables)
	case g.vector:
		mexAVX2(&dst[0], rows, options, &mexTables)
	default:
		mexGo(dst, options)
	}
}
