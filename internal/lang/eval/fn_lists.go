package eval

import (
	"cmp"
	"errors"
	"slices"

	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

var (
	errIndex = errors.New("an index is out of range")
	errEmpty = errors.New("an empty list has no max or min")
)

func init() {
	defineLists[packed.Board]()
	defineLists[int64]()
	defineLists[retro.Outcome]()
	defineLists[cgt.Game]()
	defineLists[bool]()

	defineForm("..", []typed.Type{typed.Integer, typed.Integer}, func(m *Machine, n *typed.Node) func() []int64 {
		var b buffer[int64]
		return apply2(m, n, func(m *Machine, from, to int64) []int64 {
			if length := int(min(uint64(to-from), typed.MaxSteps)) + 1; from > to || !m.spend(length) || !b.reset(m, length) {
				return nil
			}
			for i := range to - from + 1 {
				b.list = append(b.list, from+i)
			}
			return b.list
		})
	}).sized(func(args []extent) extent {
		return extent{Least: args[0].Least, Most: args[1].Most, Length: max(0, args[1].Most-args[0].Least+1)}
	})
	define1("sum", total(add))
	define1("sum", total(addValues)).keepingNumbers(0)
	define1("xor", total(xor))
	define1("mex", mex).sized(atMostLength)
	define1("sorted", func(m *Machine, list []int64) []int64 {
		m.spend(len(list))
		return slices.Sorted(slices.Values(list))
	}).sized(func(args []extent) extent { return args[0] })
	define1("max", extreme(greaterInteger))
	define1("min", extreme(lesserInteger))
	define1("max", extreme(greater)).onNumbers(0)
	define1("min", extreme(lesser)).onNumbers(0)
}

// defineLists adds the functions of a list of T.
func defineLists[T any]() {
	length := func(_ *Machine, list []T) int64 { return int64(len(list)) }
	define1("len", length).sized(atMostLength)
	if typeOf[T]() != typed.Condition { // which might be taken to count those that hold
		define1("count", length).sized(atMostLength)
	}
	define2(syntax.Index, func(m *Machine, list []T, i int64) T {
		if at, ok := Index(i, len(list)); ok {
			return list[at]
		}
		return undefined[T](m, errIndex)
	}).keepingNumbers(0)

	defineListConcat[T]()

	for name, q := range typed.Quantifiers {
		defineQuantifier[T](name, q)
	}
	defineGather[T]("count", func(_ *Machine, holds []bool) (count int64) {
		for _, h := range holds {
			if h {
				count++
			}
		}
		return count
	}).sized(atMostLength)
	defineSelect[T]("filter", func(*Machine, []bool) func(bool) bool { return func(h bool) bool { return h } })

	defineGather[T]("sum", total(add)).vetted(typed.StartingValue)
	defineGather[T]("sum", total(addValues)).vetted(typed.StartingValue).keepingNumbers(1)
	defineGather[T]("xor", total(xor)).vetted(typed.StartingValue)
	defineGather[T]("mex", mex).vetted(typed.StartingValue).sized(atMostLength)
	defineGather[T]("max", extreme(greaterInteger)).vetted(typed.StartingValue)
	defineGather[T]("min", extreme(lesserInteger)).vetted(typed.StartingValue)
	defineGather[T]("max", extreme(greater)).vetted(typed.StartingValue).onNumbers(1)
	defineGather[T]("min", extreme(lesser)).vetted(typed.StartingValue).onNumbers(1)
	defineExtremes[T]("best", slices.Max, cgt.Greater)
	defineExtremes[T]("worst", slices.Min, cgt.Less)

	defineMap[T, packed.Board]()
	defineMap[T, int64]()
	defineMap[T, retro.Outcome]()
	defineMap[T, cgt.Game]()
	defineMap[T, bool]()
}

// defineQuantifier adds a quantifier over a list of T. An element that is undecided matters only if
// no other is what is wanted.
func defineQuantifier[T any](name string, q typed.Quantifier) {
	defineEach(name, func(m *Machine, test func(T) bool) func([]T) bool {
		return func(list []T) bool {
			var undecided error
			for _, element := range list {
				if test(element) == q.Wanted && m.undecided == nil {
					return q.Found
				}
				undecided = cmp.Or(undecided, m.takeUndecided())
				if m.fuel < 0 {
					undecided = cmp.Or(undecided, errSteps)
					break
				}
			}
			m.undecided = undecided
			return !q.Found
		}
	})
}

func atMostLength(args []extent) extent { return extent{Most: args[0].Length} }

// gather returns a function that evaluates an expression for each element, until one is undecided.
func gather[T, U any](m *Machine, of func(T) U) func([]T) []U {
	var results buffer[U]
	boards, _ := any(&results).(*buffer[packed.Board])
	return func(list []T) []U {
		results.reset(m, len(list))
		bytes := bytesOf[U](len(list))
		for i := 0; i < len(list) && m.undecided == nil; i++ {
			results.list = append(results.list, of(list[i]))
			if boards != nil {
				bytes += boards.list[i].LooseBytes()
				m.hold(&results.held, bytes)
			}
		}
		return results.list
	}
}

// defineGather adds a function that needs its expression's result for every element.
func defineGather[T, U, R any](name string, finish func(m *Machine, results []U) R) function {
	return defineEach(name, func(m *Machine, of func(T) U) func([]T) R {
		all := gather(m, of)
		return func(list []T) (none R) {
			if results := all(list); m.undecided == nil {
				return finish(m, results)
			}
			return none
		}
	})
}

func defineMap[T, U any]() {
	defineEach("map", gather[T, U]).sized(func(args []extent) extent { return args[1].Times(args[0].Length) }).keepingNumbers(1)
	defineEach("flat_map", func(m *Machine, of func(T) []U) func([]T) []U {
		var all buffer[U]
		return func(list []T) []U {
			all.empty()
			for i := 0; i < len(list) && m.undecided == nil; i++ {
				all.extend(m, of(list[i]))
			}
			return all.list
		}
	}).sized(func(args []extent) extent { return args[1].Times(args[0].Length * args[1].Length) }).keepingNumbers(1)
}

func defineListConcat[T any]() {
	defineForm("concat", []typed.Type{typeOf[[]T](), typeOf[[]T]()}, func(m *Machine, n *typed.Node) func() []T {
		parts := codes[[]T](m, n.Args)
		var all buffer[T]
		return func() []T {
			all.empty()
			for i := 0; i < len(parts) && m.undecided == nil; i++ {
				all.extend(m, parts[i]())
			}
			return all.list
		}
	}).folding().sized(func(args []extent) extent {
		whole := args[0]
		for _, part := range args[1:] {
			whole = whole.Or(part).Times(whole.Length + part.Length)
		}
		return whole
	})
}

// mex returns the least natural number that is not in a list.
func mex(m *Machine, list []int64) int64 {
	m.spend(len(list))
	listed := make([]bool, len(list)+1)
	for _, i := range list {
		if 0 <= i && i < int64(len(list)) {
			listed[i] = true
		}
	}
	return int64(slices.Index(listed, false))
}

// defineSelect adds a function that keeps the elements whose results pass a test, which is chosen
// in the light of all the results.
func defineSelect[T, U any](name string, choose func(m *Machine, results []U) func(U) bool) function {
	return defineEach(name, func(m *Machine, of func(T) U) func([]T) []T {
		all := gather(m, of)
		var kept buffer[T]
		return func(list []T) []T {
			kept.list = kept.list[:0]
			if results := all(list); m.undecided == nil && len(list) > 0 && kept.reset(m, len(list)) {
				keep := choose(m, results)
				for i, element := range list {
					if keep(results[i]) {
						kept.list = append(kept.list, element)
					}
				}
			}
			return kept.list
		}
	}).keepingNumbers(0)
}

// defineExtremes adds a function that keeps the elements whose key no other element's beats.
func defineExtremes[T any](name string, of func([]int64) int64, beats cgt.Order) {
	defineSelect[T](name, func(_ *Machine, keys []int64) func(int64) bool {
		extreme := of(keys)
		return func(key int64) bool { return key == extreme }
	})
	defineSelect[T](name, func(m *Machine, keys []cgt.Game) func(cgt.Game) bool {
		return func(key cgt.Game) bool {
			return m.spend(len(keys)) && !slices.ContainsFunc(keys, func(other cgt.Game) bool { return m.store.Compare(other, key) == beats })
		}
	})
}

// extreme returns the function of a list that a choice between two elements gives.
func extreme[T any](choose func(*Machine, T, T) T) func(*Machine, []T) T {
	return func(m *Machine, list []T) T {
		if len(list) == 0 {
			return undefined[T](m, errEmpty)
		}
		m.spend(len(list))
		chosen := list[0]
		for _, x := range list[1:] {
			chosen = choose(m, chosen, x)
		}
		return chosen
	}
}

// total returns the function of a list that an addition gives.
func total[T any](add func(*Machine, T, T) T) func(*Machine, []T) T {
	return func(m *Machine, terms []T) (sum T) {
		for i := 0; i < len(terms) && m.undecided == nil && m.spend(1); i++ {
			sum = add(m, sum, terms[i])
		}
		return sum
	}
}

// Index counts from 0, or back from the end if it is negative.
func Index(i int64, length int) (at int, ok bool) {
	if i < 0 {
		i += int64(length)
	}
	return int(i), 0 <= i && i < int64(length)
}
