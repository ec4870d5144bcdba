package layout

import (
	"slices"

	"negative/internal/guard"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/work"
)

// Files are tables and files of rows, in the order of their groups.
type Files []*File

// Groups are in order of size, smallest boards first.
type Groups []*Group

// OfKind returns the files of one kind.
func (files Files) OfKind(kind *kinds.Kind) Files {
	return work.Where(files, func(f *File) bool { return f.Kind == kind })
}

// Contents returns what the files hold, or hold a part of.
func (files Files) Contents() Wants {
	wants := Wants{}
	for _, f := range files {
		wants.add(f.Key, f.Kind.Set(), f.Shapes()...)
	}
	return wants
}

// Boards returns the number of boards that the files cover.
func (files Files) Boards() (boards int64) {
	for _, f := range files {
		boards += f.Boards()
	}
	return boards
}

// Rows returns the number of rows in the files.
func (files Files) Rows() (count int64) {
	for _, f := range files {
		count += f.Rows()
	}
	return count
}

// Series sorts files into runs that differ only in size, keeping their order.
func (files Files) Series() (all []Files) {
	for _, f := range files {
		i := slices.IndexFunc(all, func(series Files) bool {
			first := series[0]
			return first.Kind == f.Kind && first.Rules == f.Rules && first.Family == f.Family
		})
		if i < 0 {
			all = append(all, Files{f})
		} else {
			all[i] = append(all[i], f)
		}
	}
	return all
}

// WithoutLargest leaves out the given number of sizes from the top of each series. It also leaves out the
// rows that would then lack a table.
func (files Files) WithoutLargest(sizes int) Files {
	kept := map[*File]bool{}
	for _, series := range files.Series() {
		for _, f := range series {
			kept[f] = f.Squares <= series[len(series)-1].Squares-sizes
		}
	}
	isLeftOut := func(f *File) bool { return !kept[f] }
	return work.Where(files, func(f *File) bool { return kept[f] && !slices.ContainsFunc(f.Inputs, isLeftOut) })
}

// ShapeMemory is what a shape takes in lists, indexes and the census: measured on polyominoes of 13 squares.
const ShapeMemory = 2200

// Shapes counts the shapes of the groups.
func (groups Groups) Shapes() (count float64) {
	for _, g := range groups {
		count += float64(len(g.Wants))
	}
	return count
}

// Overhead returns the memory that a sweep of the groups holds whatever it is doing.
func (groups Groups) Overhead() int64 { return guard.Idle + int64(groups.Shapes())*ShapeMemory }

// Units counts the boards that the files of one kind cover. For a kind that is PerSquare, it counts their squares.
func (groups Groups) Units(kind *kinds.Kind) (count float64) {
	for _, g := range groups {
		count += g.Count(kind) * kind.Units(g.Squares)
	}
	return count
}
