// Package solver has what the solvers in the folders below it share.
package solver

// A Cost is what a solver says that a job will take. Its figures are floats because they can pass 2^63.
type Cost struct {
	Positions  float64
	Seconds    float64 // on one core, roughly
	Bytes      float64 // the least memory that will do
	StoreBytes float64 // the part of that which a store of values takes

	// Only a solver that can spill its layers to the disk gives the rest.
	Layers []LayerCost // by number of squares
	// Peak returns the most memory, and the most disk, that the solver takes within a budget of memory.
	// A budget of 0 is no bound, and one below Bytes is priced as Bytes.
	Peak func(budget int64) (memory, disk float64)
}

// A LayerCost is the size of one layer.
type LayerCost struct{ Shapes, Bytes float64 }
