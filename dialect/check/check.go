// Package check declares the ops with which StableHLO's self-checking programs
// compare tensors. They have no results, and their effect is to stop the program
// with an error that shows the first element that differs.
//
// The package also reads stablehlo.custom_call: a call of @check.expect_eq,
// @check.expect_almost_eq or @check.expect_close becomes that op, with the
// tolerance that StableHLO's interpreter gives it. @Sharding, which is only a
// hint, becomes a copy, and any other is refused by name.
package check

import (
	"errors"
	"fmt"

	"github.com/weft-compiler/weft/dialect"
)

//go:generate go run github.com/weft-compiler/weft/tools/weft-gen --doc=../../docs/ops-check.md

// ErrFailed is wrapped by the error of a check that does not hold.
var ErrFailed = errors.New("failed")

// Dialect holds the ops of this package.
var Dialect = &dialect.Dialect{
	Name: "check",
	Doc:  "Comparisons with which a program checks its own results.",
	Ops:  []*dialect.Schema{ExpectEqOp, ExpectEqConstOp, ExpectAlmostEqOp, ExpectAlmostEqConstOp, ExpectCloseOp},
	Spellings: map[string]*dialect.Schema{
		"stablehlo.custom_call": customCall, "mhlo.custom_call": customCall,
	},
	Unsupported: map[string]string{"check.expect_serialized_eq": "there are no probes to compare with"},
}

var (
	anyTensor   = dialect.TypeIs[*dialect.TensorType]("a tensor")
	floatTensor = dialect.TypeConstraint{Doc: "a tensor of floats", Allows: func(t dialect.Type) bool {
		return anyTensor.Allows(t) && dialect.ElemOf(t).IsFloat()
	}}
	valueAttr     = dialect.AttrSpec{Name: "value", Kind: dialect.TensorAttr}
	toleranceAttr = dialect.AttrSpec{Name: "tolerance", Kind: dialect.NumberAttr, Default: dialect.Float(1e-4)}
)

// ExpectEqOp declares check.expect_eq.
var ExpectEqOp = define(exactly, dialect.Schema{
	Name:     "check.expect_eq",
	Doc:      "Fails unless two tensors are equal. Floats compare as numbers, so NaN equals nothing.",
	Operands: []dialect.Slot{{Name: "actual", Type: anyTensor}, {Name: "expected", Type: anyTensor}},
})

// ExpectEqConstOp declares check.expect_eq_const.
var ExpectEqConstOp = define(exactly, dialect.Schema{
	Name:     "check.expect_eq_const",
	Doc:      "Is check.expect_eq with the expected tensor written out.",
	Operands: []dialect.Slot{{Name: "actual", Type: anyTensor}},
	Attrs:    []dialect.AttrSpec{valueAttr},
	Syntax:   "$actual , $value attr-dict",
})

// ExpectAlmostEqOp declares check.expect_almost_eq.
var ExpectAlmostEqOp = define(withinTolerance, dialect.Schema{
	Name:     "check.expect_almost_eq",
	Doc:      "Fails unless elements are equal, both NaN, or of one sign and within an absolute tolerance.",
	Operands: []dialect.Slot{{Name: "actual", Type: anyTensor}, {Name: "expected", Type: anyTensor}},
	Attrs:    []dialect.AttrSpec{toleranceAttr},
})

// ExpectAlmostEqConstOp declares check.expect_almost_eq_const.
var ExpectAlmostEqConstOp = define(withinTolerance, dialect.Schema{
	Name:     "check.expect_almost_eq_const",
	Doc:      "Is check.expect_almost_eq with the expected tensor written out.",
	Operands: []dialect.Slot{{Name: "actual", Type: anyTensor}},
	Attrs:    []dialect.AttrSpec{valueAttr, toleranceAttr},
	Syntax:   "$actual , $value <? , tolerance = $tolerance ?> attr-dict",
})

// ExpectCloseOp declares check.expect_close.
var ExpectCloseOp = define(withinULPs, dialect.Schema{
	Name:     "check.expect_close",
	Doc:      "Fails unless elements are within a range of units in the last place of each other, or are both NaN.",
	Operands: []dialect.Slot{{Name: "actual", Type: floatTensor}, {Name: "expected", Type: floatTensor}},
	Attrs: []dialect.AttrSpec{
		{Name: "max_ulp_difference", Kind: dialect.IntAttr, Default: dialect.Int(1)},
		{Name: "min_ulp_difference", Kind: dialect.IntAttr, Default: dialect.Int(0)},
	},
})

// define completes the schema of a check that holds each pair of elements to a criterion.
func define(criterionOf func(*dialect.Op, dialect.Scalar) criterion, s dialect.Schema) *dialect.Schema {
	if s.Syntax == "" {
		s.Parse, s.Print = parsePair, printPair
	}
	s.Verify = verify
	s.Eval = func(f *dialect.Frame, op *dialect.Op, args []dialect.Datum) ([]dialect.Datum, error) {
		actual, expected := args[0].(*dialect.Tensor), dialect.Attr(args[len(args)-1])
		if len(args) == 1 {
			expected = op.Attr("value")
		}
		if err := f.Charge(actual.Type.Len()); err != nil {
			return nil, err
		}
		return nil, criterionOf(op, actual.Type.Elem).compare(actual, expected.(*dialect.Tensor))
	}
	return &s
}

func verify(op *dialect.Op) error {
	actual, expected := op.Operand(0).Type(), op.Operand(op.NumOperands()-1).Type()
	if op.NumOperands() == 1 {
		expected = op.Attr("value").(*dialect.Tensor).Type
	}
	if !dialect.SameUpToLayout(actual, expected) {
		return fmt.Errorf("cannot compare %s with %s", actual, expected)
	}
	for _, spec := range op.Schema().Attrs {
		if n, ok := op.Attr(spec.Name).(dialect.Number); ok && !(n.Float() >= 0) {
			return fmt.Errorf("%s must not be negative", spec.Name)
		}
	}
	return nil
}
