package random

import (
	"math"
	"slices"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo"
)

// identities holds the number that each combiner leaves others unchanged by.
var identities = map[*dialect.Schema]float64{hlo.MultiplyOp: 1, hlo.AndOp: -1, hlo.MaximumOp: math.Inf(-1), hlo.MinimumOp: math.Inf(1)}

// combiner returns an associative op that accepts x.
func (g *generator) combiner(x value) *dialect.Schema {
	for {
		s := pick(g, hlo.AddOp, hlo.AddOp, hlo.AddOp, hlo.AddOp, hlo.AddOp, hlo.MaximumOp, hlo.MaximumOp, hlo.MinimumOp, hlo.MultiplyOp, hlo.AndOp, hlo.OrOp, hlo.XorOp)
		if accepts(s)(elemOf(x)) {
			return s
		}
	}
}

// combinable returns x, changed if need be so that s gives one result in a type, in any order.
func (g *generator) combinable(s *dialect.Schema, x value, terms int, in dialect.Scalar) value {
	switch s {
	case hlo.AddOp:
		return g.summable(x, terms, in)
	case hlo.MultiplyOp:
		return g.invertible(x)
	}
	return x
}

// pairwise builds a region that takes an element of each input, and then another of each.
func (g *generator) pairwise(inputs []value, body func(first, second []value) []value) *dialect.Region {
	return g.scalarRegion(slices.Repeat(each(inputs, elemOf), 2), func(args []value) []value {
		return body(args[:len(inputs)], args[len(inputs):])
	})
}

func (g *generator) combining(inputs []value, combiners []*dialect.Schema) *dialect.Region {
	return g.pairwise(inputs, func(first, second []value) []value {
		return each(count(len(inputs)), func(i int) value { return g.mix(combiners[i], first[i], second[i]) })
	})
}

// axes returns at least one of x's dimensions, if it has any.
func (g *generator) axes(x value) []int {
	rank := rankOf(x)
	if rank == 0 {
		return nil
	}
	if some := g.subset(rank); len(some) > 0 && g.oneIn(2) {
		return some
	}
	return []int{pick(g, 0, rank-1, rank-1, g.IntN(rank))}
}

// foldable prepares to combine some terms of x: it returns the input, an init value and a body.
func (g *generator) foldable(x value, terms int) (inputs, inits []value, body *dialect.Region) {
	s := g.combiner(x)
	init := g.constant(elemOf(x), identities[s])
	if g.oneIn(4) {
		init = g.combinable(s, g.like(elemOf(x), nil), terms+1, dialect.F32)
	}
	return one(g.combinable(s, x, terms+1, dialect.F32)), one(init), g.combining(one(x), []*dialect.Schema{s})
}

func (g *generator) reduced(x value, axes []int) value {
	inputs, inits, body := g.foldable(x, dialect.Product(at(dimsOf(x), axes)))
	switch kind := g.IntN(30); {
	case kind == 0 && elemOf(x).IsInteger():
		body = g.pairwise(inputs, func(a, b []value) []value { // which must go in order
			return one(hlo.Add(g.b, hlo.Multiply(g.b, a[0], g.constant(elemOf(x), 3)), b[0]))
		})
	case kind == 2 && elemOf(x).IsInteger():
		inits = one(g.constant(elemOf(x), 0))
		body = g.pairwise(inputs, func(a, b []value) []value { // which may be regrouped, but not reordered
			over := func(v, otherwise value) value {
				return hlo.Select(g.b, hlo.Compare(g.b, v, g.constant(elemOf(x), 9), "GT"), v, otherwise)
			}
			return one(over(a[0], over(b[0], g.constant(elemOf(x), 0))))
		})
	case kind == 1 && elemOf(x).IsFloat():
		inits = one(g.constant(elemOf(x), 0))
		body = g.pairwise(inputs, func(a, b []value) []value { return one(hlo.Maximum(g.b, hlo.Abs(g.b, a[0]), hlo.Abs(g.b, b[0]))) })
	}
	return hlo.Reduce(g.b, inputs, inits, axes, body).Result(0)
}

func (g *generator) reduce() []value {
	x := g.ranked(1)
	return one(g.reduced(x, g.axes(x)))
}

// normalize combines each element with a total of its line, as a softmax or a norm does.
func (g *generator) normalize() []value {
	x := g.ranked(pick(g, 1, 2, 2))
	axes, results := g.axes(x), []value(nil)
	if g.oneIn(4) { // few values have rows too wide for a thread's registers
		x, axes = g.argument(dialect.TensorOf(g.elem, g.between(2, 9), pick(g, 260, 384, 513, 768, 1025, 1030))), []int{1}
	}
	for range pick(g, 1, 1, 2, 3) {
		total := g.reduced(x, axes)
		if g.oneIn(3) {
			total = g.blend(total, g.peer(total))
		}
		spread := hlo.BroadcastInDim(g.b, total, others(rankOf(x), axes), x.Tensor().WithElem(elemOf(total)))
		if x = g.blend(x, spread); g.oneIn(3) {
			x = g.blend(x, g.peer(x))
		}
		results = append(results, total)
	}
	if g.oneIn(3) {
		results = append(results, g.reduced(x, others(rankOf(x), axes)))
	}
	return append(results, x)
}

// reduceTwice reduces one value by rows and by columns, or twice in the same way.
func (g *generator) reduceTwice() []value {
	x := g.ranked(2)
	axes := g.axes(x)
	return []value{g.reduced(x, axes), g.reduced(g.blend(x, g.peer(x)), pick(g, axes, others(rankOf(x), axes), others(rankOf(x), axes)))}
}

// reduceSeveral adds a variadic reduction.
func (g *generator) reduceSeveral() []value {
	x := g.ranked(1)
	axes := g.axes(x)
	if g.oneIn(2) {
		return g.argmax(x, axes[0])
	}
	inputs := []value{x, g.like(pick(g, g.elem, g.anyElem()), dimsOf(x))}
	combiners, inits := each(inputs, g.combiner), make([]value, len(inputs))
	for i, s := range combiners {
		inputs[i] = g.combinable(s, inputs[i], dialect.Product(at(dimsOf(x), axes)), elemOf(inputs[i]))
		inits[i] = g.constant(elemOf(inputs[i]), identities[s])
	}
	return hlo.Reduce(g.b, inputs, inits, axes, g.combining(inputs, combiners)).Results()
}

// argmax finds the first greatest or least element, or the first NaN, as JAX writes it.
func (g *generator) argmax(x value, axis int) []value {
	direction, start := "GT", math.Inf(-1)
	if g.oneIn(3) {
		direction, start = "LT", math.Inf(1)
	}
	inputs := []value{x, hlo.Iota(g.b, axis, x.Tensor().WithElem(pick(g, dialect.I32, dialect.I32, dialect.I64)))}
	body := g.pairwise(inputs, func(a, b []value) []value {
		wins := hlo.Or(g.b, hlo.Compare(g.b, a[0], b[0], direction), hlo.Compare(g.b, a[0], a[0], "NE"))
		earlier := hlo.And(g.b, hlo.Compare(g.b, a[0], b[0], "EQ"), hlo.Compare(g.b, a[1], b[1], "LT"))
		return []value{hlo.Select(g.b, wins, a[0], b[0]), hlo.Select(g.b, hlo.Or(g.b, wins, earlier), a[1], b[1])}
	})
	results := hlo.Reduce(g.b, inputs, []value{g.constant(elemOf(x), start), g.constant(elemOf(inputs[1]), 0)}, []int{axis}, body).Results()
	if !elemOf(x).IsFloat() {
		return results
	}
	// Which of two zeros this body keeps depends on the order.
	return []value{hlo.Abs(g.b, results[0]), results[1]}
}

func (g *generator) sort() []value {
	x := g.numeric(g.ranked(1))
	if x.Tensor().Len() > 2200 {
		return nil // it would take most of the time of a run
	}
	if g.oneIn(4) {
		return hlo.TopK(g.b, x, g.part(dimsOf(x)[rankOf(x)-1])).Results()
	}
	inputs := one(x)
	if g.oneIn(2) {
		inputs = append(inputs, g.like(g.anyElem(), dimsOf(x)))
	}
	var twice []dialect.Scalar
	for _, input := range inputs {
		twice = append(twice, elemOf(input), elemOf(input))
	}
	less := g.scalarRegion(twice, func(args []value) []value { return one(hlo.Compare(g.b, args[0], args[1], pick(g, "LT", "GT"))) })
	return hlo.Sort(g.b, inputs, g.IntN(rankOf(x)), less, hlo.WithIsStable(true)).Results()
}
