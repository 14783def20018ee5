package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo"
	"github.com/weft-compiler/weft/patterns/internal/element"
)

// A term numbers an expression. Equal expressions have the same term.
type term int

const (
	falsehood term = iota
	truth
)

// An expression is an unknown, by its name and index, or an op on the terms that are listed.
type expression struct {
	name     string
	index    int
	operands string
}

type symbols struct {
	terms map[expression]term
	facts []termFacts
}

type termFacts struct {
	// op is set for a term that abs or an associative op has made, and operands for the latter.
	op       *dialect.Schema
	operands []term
	// isNumber is set for a term that cannot be NaN, and whose bits no grouping changes. It is exact in elem.
	isNumber bool
	elem     dialect.Scalar
}

func newSymbols() *symbols {
	return &symbols{terms: map[expression]term{}, facts: make([]termFacts, truth+1)}
}

func (s *symbols) intern(e expression, facts termFacts) term {
	x, known := s.terms[e]
	if !known {
		x = term(len(s.facts))
		s.terms[e], s.facts = x, append(s.facts, facts)
	}
	return x
}

func (s *symbols) number(e expression, elem dialect.Scalar) term {
	return s.intern(e, termFacts{isNumber: true, elem: elem})
}

// evaluation applies a reducer to terms, under some assumptions.
type evaluation struct {
	*prover
	assumptions
	// open is the first pair of terms whose order was needed and not known. All that follows it means nothing.
	open *[2]term
}

// fail gives up the proof.
func (e *evaluation) fail() term {
	e.steps = -1
	return falsehood
}

func (e *evaluation) combine(first, second []lazy) []lazy {
	args, known := slices.Concat(first, second), map[*dialect.Value]term{}
	var of func(v *dialect.Value) term
	of = func(v *dialect.Value) term {
		op := v.Def()
		if op == nil {
			return e.settled(args[v.Index()](), v)
		}
		if _, ok := known[v]; !ok {
			if e.steps--; e.steps < 0 || len(op.Regions()) > 0 || len(op.Results()) > 1 || v.Tensor() == nil || v.Tensor().Rank() > 0 {
				return e.fail()
			}
			known[v] = e.settled(e.apply(op, func(i int) term { return of(op.Operand(i)) }), v)
		}
		return known[v]
	}
	results := make([]lazy, len(first))
	for i, v := range e.body.Yielded() {
		results[i] = func() term { return of(v) }
	}
	return results
}

// compare is cmp.Compare on the numbers that two terms stand for.
func (e *evaluation) compare(x, y term) int {
	switch {
	case x == y || max(x, y) == truth:
		return cmp.Compare(x, y)
	case e.open != nil:
	case e.isLess(x, y):
		return -1
	case e.isLess(y, x):
		return 1
	default:
		e.open = &[2]term{x, y}
	}
	return 0
}

// settled returns what the assumptions make of a value's term. That of a boolean is truth or falsehood.
func (e *evaluation) settled(x term, v *dialect.Value) term {
	if x = e.canonical(x); dialect.ElemOf(v.Type()) == dialect.I1 {
		return truthOf(e.compare(x, falsehood) != 0)
	}
	return x
}

func truthOf(holds bool) term {
	if holds {
		return truth
	}
	return falsehood
}

// directions gives the orders in which each comparison holds.
var directions = map[string][]int{"LT": {-1}, "LE": {-1, 0}, "EQ": {0}, "NE": {-1, 1}, "GE": {0, 1}, "GT": {1}}

func (e *evaluation) apply(op *dialect.Op, operand func(i int) term) term {
	elem := dialect.ElemOf(op.Result(0).Type())
	if elem == dialect.I1 {
		if holds, ok := logic(op, operand); ok {
			return truthOf(holds)
		}
	}
	areOrdered := func() bool {
		x, y := operand(0), operand(1)
		return !dialect.ElemOf(op.Operand(0).Type()).IsFloat() || e.facts[x].isNumber && e.facts[y].isNumber
	}
	switch schema := op.Schema(); {
	case schema == hlo.ConstantOp:
		bits, _ := element.Splat(op.Result(0))
		return e.intern(expression{name: elem.String(), index: int(bits)}, termFacts{isNumber: !math.IsNaN(elem.Float(bits)), elem: elem})
	case schema == hlo.SelectOp && operand(0) == truth:
		return operand(1)
	case schema == hlo.SelectOp:
		return operand(2)
	case schema == hlo.CompareOp && areOrdered():
		return truthOf(slices.Contains(directions[op.Text("comparison_direction")], e.compare(operand(0), operand(1))))
	case schema == hlo.CompareOp:
		return e.fail()
	case (schema == hlo.MaximumOp || schema == hlo.MinimumOp) && areOrdered():
		if isGreater := e.compare(operand(0), operand(1)) > 0; isGreater == (schema == hlo.MaximumOp) {
			return operand(0)
		}
		return operand(1)
	case schema == hlo.AbsOp:
		return e.magnitude(operand(0))
	case schema == hlo.ConvertOp && elem.IsFloat() && dialect.ElemOf(op.Operand(0).Type()).IsFloat():
		return e.converted(operand(0), dialect.ElemOf(op.Operand(0).Type()), elem)
	}
	operands := make([]term, op.NumOperands())
	for i := range operands {
		operands[i] = operand(i)
	}
	if _, isAssociative := identityOf(op.Schema(), elem); isAssociative {
		return e.flattened(op.Schema(), operands)
	}
	return e.intern(expression{name: fmt.Sprint(op.Name(), op.Attrs(), elem), operands: fmt.Sprint(operands)}, termFacts{})
}

// logic evaluates an op that gives a boolean, if it is one of those that take only booleans.
func logic(op *dialect.Op, operand func(i int) term) (holds, ok bool) {
	switch op.Schema() {
	case hlo.ConstantOp:
		bits, _ := element.Splat(op.Result(0))
		return bits != 0, true
	case hlo.NotOp:
		return operand(0) == falsehood, true
	case hlo.AndOp:
		return operand(0) == truth && operand(1) == truth, true
	case hlo.OrOp:
		return operand(0) == truth || operand(1) == truth, true
	case hlo.XorOp:
		return operand(0) != operand(1), true
	}
	return false, false
}

func (e *evaluation) magnitude(x term) term {
	facts := e.facts[x]
	if facts.op == hlo.AbsOp {
		return x
	}
	facts.op, facts.operands = hlo.AbsOp, nil
	return e.intern(expression{name: hlo.AbsOp.Name, index: int(x)}, facts)
}

// converted returns x itself where a change of float type is exact, or only rounds a sum or a product.
func (e *evaluation) converted(x term, from, to dialect.Scalar) term {
	facts := e.facts[x]
	if from.Bits() < to.Bits() || facts.isNumber && facts.elem == to || facts.op == hlo.AddOp || facts.op == hlo.MultiplyOp {
		return x
	}
	return e.intern(expression{name: "rounded to " + to.String(), index: int(x)}, termFacts{isNumber: facts.isNumber, elem: to})
}

// flattened returns one term for an associative and commutative op on some terms, however they are grouped.
func (e *evaluation) flattened(op *dialect.Schema, operands []term) term {
	var leaves []term
	for _, x := range operands {
		if facts := e.facts[x]; facts.op == op {
			leaves = append(leaves, facts.operands...)
		} else {
			leaves = append(leaves, x)
		}
	}
	if e.steps -= len(leaves); e.steps < 0 {
		return e.fail()
	}
	slices.Sort(leaves)
	return e.intern(expression{name: op.Name, operands: fmt.Sprint(leaves)}, termFacts{op: op, operands: leaves})
}
