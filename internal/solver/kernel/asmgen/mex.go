//go:build asmgen

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of the kernel's types view and option.
const (
	viewRows, viewValues, viewFirst, viewSize = 64, 320, 328, 344
	optionClosed, optionRows                  = 2 * viewSize, 2*viewSize + 64
)

// A byteCode has what differs between the vector forms of mexGo.
type byteCode struct {
	name         string
	columns      int
	vector       func() reg.VecVirtual
	and, or, xor func(...operand.Op)
	eachLane     func(from operand.Op, to reg.VecVirtual)
	// read returns the values at an index xor each of the columns.
	read func(values, index reg.GPVirtual, columns operand.Mem, nibble reg.VecVirtual) reg.VecVirtual
}

func plain(instruction func(a, b, c operand.Op)) func(...operand.Op) {
	return func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }
}

func mexes() {
	mex(byteCode{
		"mexAVX2", 32, build.YMM, plain(build.VPAND), plain(build.VPOR), plain(build.VPXOR),
		func(from operand.Op, to reg.VecVirtual) { build.VBROADCASTI128(from, to) }, readLanes,
	})
	mex(byteCode{
		"mexAVX512", 64, build.ZMM, build.VPANDQ, build.VPORQ, build.VPXORQ,
		func(from operand.Op, to reg.VecVirtual) { build.VBROADCASTI32X4(from, to) }, readLine,
	})
}

func readLanes(values, index reg.GPVirtual, columns operand.Mem, nibble reg.VecVirtual) reg.VecVirtual {
	var lanes [2]operand.Mem
	for i := range lanes {
		at := build.GP64()
		build.MOVBLZX(columns.Offset(16*i), at.As32())
		build.XORL(index.As32(), at.As32())
		build.ANDQ(operand.I8(-16), at)
		lanes[i] = operand.Mem{Base: values, Index: at, Scale: 1}
	}
	v, places := build.YMM(), build.YMM()
	build.VMOVDQU(lanes[0], v.AsX())
	build.VINSERTI128(operand.Imm(1), lanes[1], v, v)
	build.VMOVD(index.As32(), places.AsX())
	build.VPBROADCASTB(places.AsX(), places)
	build.VPXOR(columns, places, places)
	build.VPAND(nibble, places, places)
	build.VPSHUFB(places, v, v)
	return v
}

func readLine(values, index reg.GPVirtual, columns operand.Mem, _ reg.VecVirtual) reg.VecVirtual {
	v := build.ZMM()
	build.VPBROADCASTB(index.As32(), v)
	build.VPXORQ(columns, v, v)
	build.ANDQ(operand.I8(-64), index)
	build.VPERMB(operand.Mem{Base: values, Index: index, Scale: 1}, v, v)
	return v
}

// each returns a vector with the same in each byte.
func (c byteCode) each(value uint32) reg.VecVirtual {
	r, v := build.GP32(), c.vector()
	build.MOVL(operand.U32(value), r)
	build.VMOVD(r, v.AsX())
	build.VPBROADCASTB(v.AsX(), v)
	return v
}

func mex(c byteCode) {
	build.TEXT(c.name, build.NOSPLIT, "func(dst *uint8, rows uint64, options []*uint64, tables *uint8)")
	dst, tables, row, column := param("dst"), param("tables"), build.GP64(), build.GP64()
	lookUp := func(table int) reg.VecVirtual {
		v := c.vector()
		c.eachLane(operand.Mem{Base: tables, Disp: 16 * table}, v)
		return v
	}
	planeBits, nibble, sixteen, pastNibble, eight := []reg.VecVirtual{lookUp(0), lookUp(1)}, c.each(15), c.each(16), c.each(0x70), c.each(8)
	build.XORQ(row, row)
	build.Label("row")
	build.XORQ(column, column)

	build.Label("columns")
	var planes [4]reg.VecVirtual
	for i := range planes {
		planes[i] = c.vector()
		c.xor(nibble, nibble, planes[i])
	}
	options, left := build.Load(build.Param("options").Base(), build.GP64()), build.Load(build.Param("options").Len(), build.GP64())
	build.Label("option")
	build.DECQ(left)
	build.JS(operand.LabelRef("least"))
	option, rows := build.GP64(), build.GP64()
	build.MOVQ(word(options, left), option)
	build.MOVQ(operand.Mem{Base: option, Disp: optionRows}, rows)
	build.BTQ(row, rows)
	build.JCC(operand.LabelRef("option"))
	var parts [2]reg.VecVirtual
	for i := range parts {
		view, values, index := operand.Mem{Base: option, Disp: i * viewSize}, build.GP64(), build.GP64()
		build.MOVQ(view.Offset(viewValues), values)
		build.MOVL(view.Offset(viewRows).Idx(row, 4), index.As32())
		build.XORL(view.Offset(viewFirst), index.As32())
		parts[i] = c.read(values, index, view.Idx(column, 1), nibble)
	}
	value := parts[0]
	c.xor(parts[1], value, value)
	c.or(operand.Mem{Base: option, Disp: optionClosed}.Idx(column, 1), value, value)
	for half := range 2 {
		if half > 0 {
			c.xor(sixteen, value, value)
		}
		index := c.vector() // from 16 on it has its top bit set, which looks up 0
		build.VPADDUSB(pastNibble, value, index)
		for i, table := range planeBits {
			bit := c.vector()
			build.VPSHUFB(index, table, bit)
			c.or(bit, planes[2*half+i], planes[2*half+i])
		}
	}
	build.JMP(operand.LabelRef("option"))

	build.Label("least")
	lowClear, highClear, least := lookUp(2), lookUp(3), planes[3]
	for i := 3; i >= 0; i-- {
		low, high := planes[i], c.vector()
		build.VPSRLW(operand.Imm(4), low, high)
		c.and(nibble, low, low)
		c.and(nibble, high, high)
		build.VPSHUFB(low, lowClear, low)
		build.VPSHUFB(high, highClear, high)
		build.VPMINUB(high, low, low)
		if i < 3 {
			build.VPADDB(eight, least, least)
			build.VPMINUB(low, least, least)
		}
	}
	build.VMOVUPS(least, operand.Mem{Base: dst})
	build.ADDQ(operand.Imm(uint64(c.columns)), dst)
	build.ADDQ(operand.Imm(uint64(c.columns)), column)
	build.CMPQ(column, operand.Imm(64))
	build.JB(operand.LabelRef("columns"))
	build.INCQ(row)
	build.CMPQ(row, param("rows"))
	build.JB(operand.LabelRef("row"))
	finish()
}
