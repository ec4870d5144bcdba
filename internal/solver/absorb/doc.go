// Package absorb finds who wins every strip and ring, under rules in which boards have values.
//
// A move cuts a strip into a shorter part u and a longer part v. The value of u is absorbed into the
// name of a table:
//
//	wins(n, h)[x] = whether Alice wins x + h moving first, for each strip x of n squares
//
// So the moves of all strips that begin alike are one run of bits, which is another whole table, and
// the moves in the far half are the mirror image of those in the near half. Short strips have few
// values, so all the tables that n squares need come to under 6·2^n bits.
//
// Layer n holds the tables of n squares. It is solved, saved and shared out with the calls and the
// options of package layers, but it reads all the layers down to half its size.
//
// docs/method.md explains the method.
package absorb
