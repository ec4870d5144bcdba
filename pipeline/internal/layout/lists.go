package layout

import (
	"slices"

	"negative/internal/guard"
	"negative/pipeline/internal/kinds"
)

// OfKind returns the files of one kind.
func OfKind(files []*File, kind *kinds.Kind) []*File {
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.Kind != kind })
}

// Contents returns what some files hold, or hold a part of.
func Contents(files []*File) Wants {
	wants := Wants{}
	for _, f := range files {
		for _, s := range f.Spans {
			wants.add(f.Group.Key, s.Shape, f.Kind.Set())
		}
	}
	return wants
}

// BoardsOf returns the number of boards that some files cover.
func BoardsOf(files []*File) (boards int64) {
	for _, f := range files {
		boards += f.Boards()
	}
	return boards
}

// Rows returns the number of rows in some files. It ignores those that are tables.
func Rows(files ...*File) (count int64) {
	for _, f := range files {
		if f.Kind.IsRows() {
			count += f.Kind.Rows.Count(f.Spans...)
		}
	}
	return count
}

// Series sorts files into runs that differ only in size, keeping their order.
func Series(files []*File) (all [][]*File) {
	for _, f := range files {
		i := slices.IndexFunc(all, func(series []*File) bool {
			first := series[0]
			return first.Kind == f.Kind && first.Group.Rules == f.Group.Rules && first.Group.Family == f.Group.Family
		})
		if i < 0 {
			all = append(all, []*File{f})
		} else {
			all[i] = append(all[i], f)
		}
	}
	return all
}

// WithoutLargest leaves out the given number of sizes from the top of each series. It also leaves out the
// rows that would then lack a table.
func WithoutLargest(files []*File, sizes int) []*File {
	kept := map[*File]bool{}
	for _, series := range Series(files) {
		for _, f := range series {
			kept[f] = f.Group.Squares <= series[len(series)-1].Group.Squares-sizes
		}
	}
	left := func(f *File) bool { return !kept[f] }
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return left(f) || slices.ContainsFunc(f.Inputs, left) })
}

// ShapeMemory is what a shape takes in lists, indexes and the census: measured on polyominoes of 13 squares.
const ShapeMemory = 2200

// Shapes counts the shapes of some groups.
func Shapes(groups []*Group) (count float64) {
	for _, g := range groups {
		count += float64(len(g.Wants))
	}
	return count
}

// Overhead returns the memory that a sweep of some groups holds whatever it is doing.
func Overhead(groups []*Group) int64 { return guard.Idle + int64(Shapes(groups))*ShapeMemory }

// Units counts the boards that the files of one kind cover. For a kind that is PerSquare, it counts their squares.
func Units(groups []*Group, kind *kinds.Kind) (count float64) {
	for _, g := range groups {
		count += g.Count(kind) * kind.Units(g.Squares)
	}
	return count
}
