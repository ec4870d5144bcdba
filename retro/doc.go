// Package retro holds the rules of Negative, a combinatorial game invented by Gizogin.
//
// A [Board] is a set of squares, each black (A) or white (B). Alice removes an A, Bob removes a B,
// and the neighbours of the removed square change colour. A [Shape] is a set of squares without
// colours, and belongs to a [Family]. [Rules] vary who takes what, and who wins.
//
// The squares of a shape are indexed from 0 in reading order. A colouring of n squares is an
// integer whose bit n-1-i is 1 where square i is B, and a board's number is its colouring with a
// 1 in front. A table has one entry for each colouring of a shape, in that order.
//
// [Minimax] solves small boards straight from the rules. The packages below this one give access to the
// fast solvers: layers for every board of a shape, values for their exact values, search for one board.
package retro
