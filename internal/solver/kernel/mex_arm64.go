package kernel

//go:noescape
func mexNEON(dst *uint8, rows uint64, options []*option, tables *[4][lane]uint8)

func (g *Grundy) mex(dst []uint8, options []*option) {
	if !g.vector {
		mexGo(dst, options)
		return
	}
	mexNEON(&dst[0], uint64(len(dst)/side), options, &mexTables)
}
