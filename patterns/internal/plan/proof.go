package plan

import (
	"maps"
	"slices"

	"github.com/weft-compiler/weft/dialect"
)

// isOrderFree reports whether a reducer is proved commutative and associative, so that threads may
// take its elements in any order. The proof evaluates the body on symbols, once for each way in
// which its comparisons could come out. It leaves out the rounding of sums and products, the sign
// of a zero, and elements that are NaN.
func isOrderFree(body *dialect.Region) bool {
	p := &prover{body: body, symbols: newSymbols(), steps: maxProofSteps}
	a, b, c := p.elements("a"), p.elements("b"), p.elements("c")
	for result := range a {
		commutes := func(e *evaluation) bool { return e.combine(a, b)[result]() == e.combine(b, a)[result]() }
		regroups := func(e *evaluation) bool {
			return e.combine(e.combine(a, b), c)[result]() == e.combine(a, e.combine(b, c))[result]()
		}
		if !p.prove(commutes, assumptions{}) || !p.prove(regroups, assumptions{}) {
			return false
		}
	}
	return true
}

const maxProofSteps = 1 << 16

type prover struct {
	body *dialect.Region
	*symbols
	// steps is how many more ops may be evaluated. Below zero, the proof has failed.
	steps int
}

// A lazy term is evaluated only if a result needs it, which keeps other results' cases out of a proof.
type lazy func() term

// elements returns an unknown number for each input.
func (p *prover) elements(name string) []lazy {
	unknowns := make([]lazy, len(p.body.Yielded()))
	for i := range unknowns {
		x := p.number(expression{name: name, index: i}, dialect.ElemOf(p.body.Arg(i).Type()))
		unknowns[i] = func() term { return x }
	}
	return unknowns
}

// prove reports whether a claim holds in every case that the assumptions leave.
func (p *prover) prove(claim func(*evaluation) bool, a assumptions) bool {
	e := &evaluation{prover: p, assumptions: a}
	holds := claim(e)
	if p.steps < 0 || e.open == nil {
		return holds && p.steps >= 0
	}
	x, y := e.open[0], e.open[1]
	return p.prove(claim, a.withLess(x, y)) && p.prove(claim, a.withLess(y, x)) && p.prove(claim, a.withEqual(x, y))
}

// assumptions are one case of a proof.
type assumptions struct {
	less   [][2]term
	equals map[term]term // an earlier term for the same number
}

func (a assumptions) withLess(x, y term) assumptions {
	a.less = append(slices.Clip(a.less), [2]term{x, y})
	return a
}

func (a assumptions) withEqual(x, y term) assumptions {
	equals := map[term]term{max(x, y): min(x, y)}
	maps.Copy(equals, a.equals)
	return assumptions{a.less, equals}
}

// canonical returns the earliest term that x is assumed to equal.
func (a assumptions) canonical(x term) term {
	if earlier, ok := a.equals[x]; ok {
		return a.canonical(earlier)
	}
	return x
}

// isLess reports whether a chain of assumptions leads from x up to y. Both are canonical.
func (a assumptions) isLess(x, y term) bool {
	reached := []term{x}
	for i := 0; i < len(reached); i++ {
		for _, pair := range a.less {
			if above := a.canonical(pair[1]); a.canonical(pair[0]) == reached[i] && !slices.Contains(reached, above) {
				reached = append(reached, above)
			}
		}
	}
	return slices.Contains(reached[1:], y)
}
