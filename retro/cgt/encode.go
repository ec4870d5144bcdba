package cgt

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

// An encoding is the magic, a count, that many entries and a CRC-32 of all before it. Integers are
// varints. An entry is 0 and a value, or k for the kth value that stood as an entry. A value is a
// form and then its right stop. A number is a numerator and an exponent, a list is a count and
// values, and a form is one of:
//
//	0                a number
//	1 ups nim        ups and a nimber
//	2 list list      Left's options in G and in −G, each less the right stop of that game
//	3+2k, 4+2k       the kth form that was spelt out, counted as they end, and its negative
const magic = "cgt\x01"

const (
	numberTag = iota
	namedTag
	listsTag
	earlierTag
)

// Encode returns a list of games as bytes that stand alone. The same values in the same order give
// the same bytes, from any store.
func (s *Store) Encode(games []Game) (data []byte, err error) {
	defer Catch(&err)
	e := encoder{sorter: sorter{Store: s}, data: append(make([]byte, 0, 3*len(games)), magic...)}
	e.uint(uint64(len(games)))
	var entries sparse
	var distinct uint32
	for _, g := range games {
		entry := entries.at(uint32(g))
		e.uint(uint64(*entry))
		if *entry == 0 {
			s.poll()
			distinct++
			*entry = distinct
			e.value(s.value(g))
		}
	}
	return binary.LittleEndian.AppendUint32(e.data, crc32.ChecksumIEEE(e.data)), nil
}

// sparse is an array of zeros that takes memory only where it is used.
type sparse []*[1024]uint32

func (p *sparse) at(i uint32) *uint32 {
	chunk := int(i / 1024)
	if chunk >= len(*p) {
		*p = append(*p, make(sparse, chunk+1-len(*p))...)
	}
	if (*p)[chunk] == nil {
		(*p)[chunk] = new([1024]uint32)
	}
	return &(*p)[chunk][i%1024]
}

type encoder struct {
	sorter
	data  []byte
	tags  sparse // by the place of a form: what stands for it unswapped, less earlierTag, plus 2
	forms uint32
}

func (e *encoder) uint(n uint64) { e.data = binary.AppendUvarint(e.data, n) }
func (e *encoder) int(n int64)   { e.data = binary.AppendVarint(e.data, n) }

func (e *encoder) value(v value) {
	if v.isNumber() {
		e.uint(numberTag)
	} else if e.isNamed(v) {
		n := e.name(v.form)
		e.uint(namedTag)
		e.int(int64(n.ups))
		e.uint(uint64(n.nim))
	} else if tag, sign := e.tags.at(v.form.at()/2), uint32(v.form&swapped); *tag != 0 {
		e.uint(uint64(*tag^sign) - 2 + earlierTag)
	} else {
		e.uint(listsTag)
		e.values(e.list(v.form))
		e.values(e.list(v.form.neg()))
		e.forms++
		*tag = 2*e.forms | sign
	}
	e.number(v.right)
}

func (e *encoder) number(n num) {
	x := e.dyadic(n)
	e.int(x.numerator)
	e.uint(uint64(x.exponent))
}

// maxSorted bounds the values whose order an encoder remembers.
const maxSorted = 1 << 15

func (e *encoder) values(list []value) {
	e.uint(uint64(len(list)))
	if len(list) > 1 {
		list = slices.Clone(list)
		if e.refs.used > maxSorted {
			e.sorter = sorter{Store: e.Store}
		}
		slices.SortFunc(list, func(a, b value) int {
			if order := cmp.Or(e.dyadic(a.left).Cmp(e.dyadic(b.left)), e.dyadic(a.right).Cmp(e.dyadic(b.right))); order != 0 {
				return order
			}
			return e.order(a, b)
		})
	}
	for _, v := range list {
		e.value(v)
	}
}

// Decode reads what [Store.Encode] wrote. Any other bytes give an error.
func (s *Store) Decode(data []byte) (games []Game, err error) {
	defer Catch(&err)
	end := len(data) - crc32.Size
	if end < len(magic) || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not a list of games in a format that this version reads")
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New("the list of games is damaged: its checksum is wrong")
	}
	d := decoder{Store: s, data: data[:end], at: len(magic)}
	list := make([]Game, d.uint(end))
	var distinct []Game
	for i := 0; i < len(list) && d.err == nil; i++ {
		entry := d.uint(len(distinct))
		if entry == 0 {
			s.poll()
			distinct = append(distinct, s.game(d.value(0)))
			entry = len(distinct)
		}
		list[i] = distinct[entry-1]
	}
	if d.at != end {
		d.fail("more follows the last game")
	}
	if d.err != nil {
		return nil, d.err
	}
	return list, nil
}

// A decoder keeps its first error, and reads zeros from then on.
type decoder struct {
	*Store
	data  []byte
	at    int
	forms []value
	err   error
}

func (d *decoder) fail(why string) {
	if d.err == nil {
		d.err = fmt.Errorf("the list of games is damaged at byte %d: %s", d.at, why)
	}
}

func (d *decoder) uint(most int) int {
	n, size := binary.Uvarint(d.data[d.at:])
	if size <= 0 || n > uint64(most) {
		d.fail("a count is missing or out of range")
	}
	if d.err != nil {
		return 0
	}
	d.at += size
	return int(n)
}

func (d *decoder) int() int64 {
	n, size := binary.Varint(d.data[d.at:])
	if size <= 0 {
		d.fail("a number is missing or out of range")
	}
	if d.err != nil {
		return 0
	}
	d.at += size
	return n
}

func (d *decoder) number() num { return d.num(NewDyadic(d.int(), uint(d.uint(maxExponent)))) }

func (d *decoder) value(depth int) (v value) {
	if depth > maxDepth {
		d.fail("a form is too deep")
	}
	switch tag := d.uint(earlierTag + 2*len(d.forms) - 1); tag {
	case numberTag:
	case namedTag:
		v = d.named(name{int(d.int()), d.uint(math.MaxInt32)})
	case listsTag:
		v = d.form(depth)
		d.forms = append(d.forms, v)
	default:
		v = d.forms[(tag-earlierTag)/2]
		if (tag-earlierTag)%2 == 1 {
			v = d.shift(v.neg(), v.left)
		}
	}
	return d.shift(v, d.number())
}

// form reads two lists, and checks that they are a canonical form with a right stop of 0.
func (d *decoder) form(depth int) value {
	mine, theirs := d.values(depth+1), d.values(depth+1)
	width := d.leftStop(mine).at
	if d.err != nil {
		return value{}
	}
	v := d.fromOptions(mine, mapped(theirs, func(option value) value { return d.shift(option.neg(), width) }))
	if h := d.header(v.form); h.named || v.left != width || v.right != 0 || h.first+h.second != len(mine)+len(theirs) {
		d.fail("a form is not canonical")
	}
	return v
}

func (d *decoder) values(depth int) (list []value) {
	for n := d.uint(maxOptions); n > 0 && d.err == nil; n-- {
		list = append(list, d.value(depth))
	}
	return list
}
