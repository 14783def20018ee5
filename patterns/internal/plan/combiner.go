package plan

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo"
	"github.com/weft-compiler/weft/patterns/internal/element"
)

// Combiner is what a schedule must know of a reduce to share it among threads.
type Combiner struct {
	// Neutral holds, for each result, bits that may be combined in any number of
	// times. Each thread starts from them.
	Neutral []uint64
	// AddsInit is set if the init values are not the neutral ones, so that they
	// must be combined in once, at the end.
	AddsInit bool
}

// CombinerOf returns how a reduce can be shared among threads, or why it cannot.
// Such a reduce is then computed in order, with its init values applied once.
func CombinerOf(reduce *dialect.Op) (Combiner, error) {
	body, inits := reduce.Body(), reduce.Group("init_values")
	var constants []uint64
	for i, init := range inits {
		if init.Tensor().Elem != dialect.ElemOf(body.Arg(i).Type()) {
			return Combiner{}, errors.New("its body is wider than its inputs")
		}
		if bits, ok := element.Splat(init); ok {
			constants = append(constants, bits)
		}
	}
	if identity, ok := identityOf(hlo.Combiner(body), inits[0].Tensor().Elem); ok {
		return Combiner{Neutral: []uint64{identity}, AddsInit: len(constants) == 0 || constants[0] != identity}, nil
	}
	switch {
	case len(body.Captures()) > 0:
		return Combiner{}, errors.New("its body uses values from outside")
	case !isOrderFree(body):
		return Combiner{}, errors.New("its body may depend on the order of the elements")
	case len(constants) < len(inits) || !isIdempotent(body, constants):
		return Combiner{}, errors.New("no value is known that its body can take in more than once")
	}
	return Combiner{Neutral: constants}, nil
}

func identityOf(combiner *dialect.Schema, t dialect.Scalar) (bits uint64, ok bool) {
	lowest, highest := uint64(0), t.Mask()
	switch {
	case t.IsFloat():
		lowest, highest = t.FromFloat(math.Inf(-1)), t.FromFloat(math.Inf(1))
	case t.IsSigned():
		lowest, highest = t.Mask()/2+1, t.Mask()/2
	}
	switch combiner {
	case hlo.AddOp, hlo.OrOp, hlo.XorOp:
		return t.FromFloat(math.Copysign(0, -1)), true
	case hlo.MultiplyOp:
		return t.FromInt(1), true
	case hlo.AndOp:
		return t.Mask(), true
	case hlo.MaximumOp:
		return lowest, true
	case hlo.MinimumOp:
		return highest, true
	}
	return 0, false
}

// isIdempotent reports whether a body that is given some values twice gives them back.
func isIdempotent(body *dialect.Region, values []uint64) bool {
	var args []dialect.Datum
	for i, bits := range slices.Concat(values, values) {
		args = append(args, dialect.Splat(body.Arg(i).Tensor(), bits))
	}
	results, err := dialect.Interpreter{MaxWork: 1 << 12}.Run(context.Background(), body, args)
	return err == nil && slices.EqualFunc(results, values, func(result dialect.Datum, bits uint64) bool {
		return result.(*dialect.Tensor).At(0) == bits
	})
}
