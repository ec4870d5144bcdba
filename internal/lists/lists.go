// Package lists holds what package slices lacks.
package lists

// Map returns what a function gives for each item, in order. The result is never nil.
func Map[T, U any](items []T, of func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = of(item)
	}
	return results
}
