// Package layers finds who wins every colouring of a set of shapes, by backward induction.
//
// Layer k holds the shapes of k squares that play can reach, each with a table of one bit for every
// colouring, and follows from layer k-1 alone. [NewPlan] lists the layers, and [Plan.Solve] solves
// them from the empty board upwards. Layers are cut into pieces, which a [Store] can keep: that
// lets a job resume, outgrow its memory, or be shared among the tasks of a cluster.
//
// The same layers give the places of three players, and bidding values: see [Job].
//
// docs/method.md explains the method.
package layers
