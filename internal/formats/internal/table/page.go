package table

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// These are the encodings of values within a Parquet page, as the format's specification gives them.
// Arrow's own encoders take one value at a time, and most of their time goes on hashing columns that
// the caller already holds as ids, or that hardly change.

// appendPacked appends the low bits of each value, from the least significant bit of each byte, and
// pads the last byte. No value has more than width bits.
func appendPacked[T uint32 | uint64](dst []byte, values []T, width int) []byte {
	if width == 0 {
		return dst
	}
	var word uint64
	used := 0
	for _, v := range values {
		word |= uint64(v) << (used & 63)
		if used += width; used >= 64 {
			dst = binary.LittleEndian.AppendUint64(dst, word)
			used -= 64
			word = uint64(v) >> (width - used)
		}
	}
	return binary.LittleEndian.AppendUint64(dst, word)[:len(dst)+(used+7)/8]
}

// appendBits appends booleans as PLAIN, which is also how Arrow holds them.
func appendBits(dst []byte, values []bool) []byte {
	for eight := range slices.Chunk(values, 8) {
		var packed byte
		for i, set := range eight {
			var bit byte
			if set {
				bit = 1
			}
			packed |= bit << (i & 7)
		}
		dst = append(dst, packed)
	}
	return dst
}

// appendLevels appends a column's definition levels: 0 for a null and 1 for a value.
func appendLevels(dst []byte, levels []uint32) []byte {
	start := len(dst)
	dst = appendHybrid(append(dst, 0, 0, 0, 0), levels, 1)
	binary.LittleEndian.PutUint32(dst[start:], uint32(len(dst)-start-4))
	return dst
}

// appendNullLevels is [appendLevels] for rows that are all null.
func appendNullLevels(dst []byte, rows int) []byte {
	var run []byte
	if rows > 0 {
		run = append(binary.AppendUvarint(run, uint64(rows)<<1), 0)
	}
	return appendText(dst, run)
}

// appendIndices appends places in a dictionary of the given size as RLE_DICTIONARY. Their width is
// a power of two, so that equal indices look equal to a compressor of bytes.
func appendIndices(dst []byte, indices []uint32, size int) []byte {
	width := 1
	for size > 1<<width {
		width *= 2
	}
	return appendHybrid(append(dst, byte(width)), indices, width)
}

// appendHybrid appends values as runs if those are long on the whole, and otherwise packed.
func appendHybrid(dst []byte, values []uint32, width int) []byte {
	const shortestMeanRun = 32
	start := len(dst)
	for at, runs := 0, 0; at < len(values); runs++ {
		if runs > len(values)/shortestMeanRun {
			return appendGroups(dst[:start], values, width)
		}
		end, value := at+1, values[at]
		for end < len(values) && values[end] == value {
			end++
		}
		dst = binary.AppendUvarint(dst, uint64(end-at)<<1)
		dst = binary.LittleEndian.AppendUint32(dst, value)[:len(dst)+(width+7)/8]
		at = end
	}
	return dst
}

// appendGroups appends one bit-packed run, which is padded to whole groups of eight values.
func appendGroups(dst []byte, values []uint32, width int) []byte {
	groups := (len(values) + 7) / 8
	dst = binary.AppendUvarint(dst, uint64(groups)<<1|1)
	return padded(appendPacked(dst, values, width), len(dst)+groups*width)
}

func padded(dst []byte, length int) []byte { return append(dst, make([]byte, length-len(dst))...) }

// appendDeltas appends one or more values, none of them negative, as DELTA_BINARY_PACKED.
func appendDeltas[T int32 | int64](dst []byte, values []T) []byte {
	const block, miniblocks = 128, 4 // nanoparquet misreads larger blocks
	const miniblock = block / miniblocks
	for _, n := range []int{block, miniblocks, len(values)} {
		dst = binary.AppendUvarint(dst, uint64(n))
	}
	last := int64(values[0])
	dst = binary.AppendVarint(dst, last)
	var deltas [block]uint64
	for some := range slices.Chunk(values[1:], block) {
		least := int64(some[0]) - last
		for i, v := range some {
			delta := int64(v) - last
			deltas[i], least, last = uint64(delta), min(least, delta), int64(v)
		}
		dst = binary.AppendVarint(dst, least)
		widths := len(dst)
		dst = padded(dst, widths+miniblocks)
		for mini := range slices.Chunk(deltas[:len(some)], miniblock) {
			var all uint64
			for i := range mini {
				mini[i] -= uint64(least)
				all |= mini[i]
			}
			width := bits.Len64(all)
			dst[widths] = byte(width)
			widths++
			dst = padded(appendPacked(dst, mini, width), len(dst)+miniblock*width/8)
		}
	}
	return dst
}

// appendText appends a string as PLAIN.
func appendText[T string | []byte](dst []byte, text T) []byte {
	return append(binary.LittleEndian.AppendUint32(dst, uint32(len(text))), text...)
}
