package emit

import (
	"math"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/weft-compiler/weft/dialect"
)

var intTypes = map[int]*types.IntType{1: types.I1, 8: types.I8, 16: types.I16, 32: types.I32, 64: types.I64}

// typeOf returns the type of the register that holds a scalar by itself. A 16-bit
// float is carried as its bits.
func typeOf(t dialect.Scalar) types.Type {
	switch t {
	case dialect.F32:
		return types.Float
	case dialect.F64:
		return types.Double
	}
	return intTypes[t.Bits()]
}

func widthOf(integer value.Value) int { return int(integer.Type().(*types.IntType).BitSize) }

// ptxType returns PTX's name for a type.
func ptxType(t dialect.Scalar) string {
	switch {
	case t.IsFloat():
		return t.String()
	case t.IsSigned():
		return "s" + strconv.Itoa(t.Bits())
	}
	return "u" + strconv.Itoa(t.Bits())
}

// intOf returns n, wrapped around to a width.
func intOf(width, n int) *constant.Int {
	if width == 1 {
		return constant.NewBool(n&1 != 0)
	}
	return constant.NewInt(intTypes[width], int64(n)<<(64-width)>>(64-width))
}

func i32(n int) *constant.Int { return intOf(32, n) }

// like returns n in the type of an integer.
func like(integer value.Value, n int) *constant.Int { return intOf(widthOf(integer), n) }

// literal returns the constant with the given bits: the same one each time, so
// that computations on it can be recognised.
func (e *emitter) literal(t dialect.Scalar, bits uint64) value.Value {
	key := dialect.Number{Type: t, Bits: bits}
	if e.constants[key] == nil {
		e.constants[key] = newLiteral(t, bits)
	}
	return e.constants[key]
}

func newLiteral(t dialect.Scalar, bits uint64) value.Value {
	float, isFloat := typeOf(t).(*types.FloatType)
	switch x := t.Float(bits); {
	case !isFloat:
		return intOf(t.Bits(), int(bits))
	case math.IsNaN(x):
		// llir's floats have no payload.
		return constant.NewBitCast(intOf(t.Bits(), int(bits)), float)
	default:
		return constant.NewFloat(float, x)
	}
}

func (e *emitter) float(t dialect.Scalar, x float64) value.Value { return e.literal(t, t.FromFloat(x)) }

func (e *emitter) f32(x float64) value.Value { return e.float(dialect.F32, x) }

// resize truncates or extends an integer.
func (e *emitter) resize(x value.Value, width int, signed bool) value.Value {
	switch from := widthOf(x); {
	case from == width:
		return x
	case from > width:
		return e.NewTrunc(x, intTypes[width])
	case signed:
		return e.NewSExt(x, intTypes[width])
	}
	return e.NewZExt(x, intTypes[width])
}

func (e *emitter) cast(x value.Value, to types.Type) value.Value {
	if x.Type() == to {
		return x
	}
	return e.NewBitCast(x, to)
}

// bitsOf returns the register of a scalar as an integer.
func (e *emitter) bitsOf(t dialect.Scalar, x value.Value) value.Value {
	return e.cast(x, intTypes[t.Bits()])
}

// preferred returns a if it stands in the relation to b, and else b.
func (e *emitter) preferred(relation enum.IPred, a, b value.Value) value.Value {
	return e.NewSelect(e.NewICmp(relation, a, b), a, b)
}

// call calls an intrinsic or a function of libdevice.
func (e *emitter) call(name string, result types.Type, args ...value.Value) value.Value {
	return e.located(e.NewCall(e.module.declare(name, result, args), args...))
}

// ptx emits one instruction whose result depends on its operands alone.
func (e *emitter) ptx(opcode string, result types.Type, args ...value.Value) value.Value {
	return e.pure(opcode+" "+placeholders(0, 1+len(args))+";", []types.Type{result}, args...)
}

// pure emits inline PTX that may be moved, shared or dropped.
func (e *emitter) pure(text string, results []types.Type, args ...value.Value) value.Value {
	return e.once(text, args, func() value.Value {
		call := e.inline(assembly{text: text, results: results, args: args})
		call.FuncAttrs = append(call.FuncAttrs, enum.FuncAttrReadNone)
		return call
	})
}

// assembly is inline PTX. Its text calls the results $0, $1 and so on, and the
// arguments by the numbers that follow.
type assembly struct {
	text    string
	results []types.Type
	args    []value.Value
	// zeroed results are zero unless the text writes them.
	zeroed bool
	// ordered text stays in its place among all other such text.
	ordered bool
}

func (e *emitter) inline(a assembly) *ir.InstCall {
	var constraints []string
	for _, t := range a.results {
		constraints = append(constraints, "="+constraintFor(t))
	}
	for _, arg := range a.args {
		constraints = append(constraints, constraintFor(arg.Type()))
	}
	if a.zeroed {
		for i, t := range a.results {
			constraints, a.args = append(constraints, strconv.Itoa(i)), append(a.args, constant.NewZeroInitializer(t))
		}
	}
	if a.ordered {
		constraints = append(constraints, "~{memory}")
	}
	signature := types.NewFunc(resultType(a.results))
	for _, arg := range a.args {
		signature.Params = append(signature.Params, arg.Type())
	}
	code := ir.NewInlineAsm(types.NewPointer(signature), a.text, strings.Join(constraints, ","))
	code.SideEffect = a.ordered
	call := e.NewCall(code, a.args...)
	call.FuncAttrs = []ir.FuncAttribute{enum.FuncAttrNoUnwind}
	return e.located(call)
}

func resultType(results []types.Type) types.Type {
	switch len(results) {
	case 0:
		return types.Void
	case 1:
		return results[0]
	}
	return types.NewStruct(results...)
}

// resultsOf takes apart what inline PTX with count results gives.
func (e *emitter) resultsOf(call value.Value, count int) []value.Value {
	if count == 1 {
		return []value.Value{call}
	}
	results := make([]value.Value, count)
	for i := range results {
		results[i] = e.NewExtractValue(call, uint64(i))
	}
	return results
}

func constraintFor(t types.Type) string {
	switch t {
	case types.I1:
		return "b"
	case types.I16:
		return "h"
	case types.I32:
		return "r"
	case types.Float:
		return "f"
	case types.Double:
		return "d"
	}
	return "l"
}

// placeholders names count operands of inline PTX, from the first.
func placeholders(first, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(names, ", ")
}

// computation identifies a pure function of up to three registers.
type computation struct {
	name string
	args [3]value.Value
}

// scopedValues holds computed values that dominate the end of the current block.
type scopedValues struct {
	values map[computation]value.Value
	order  []computation
}

// once computes a value unless it is at hand. LLVM would find the repeats too, but
// it takes time to read them.
func (e *emitter) once(name string, args []value.Value, compute func() value.Value) value.Value {
	key := computation{name: name}
	copy(key.args[:], args)
	if e.known.values[key] == nil {
		result := compute()
		e.known.values[key], e.known.order = result, append(e.known.order, key)
	}
	return e.known.values[key]
}

// enter moves to a block, and returns the function that forgets what is computed from there on.
func (e *emitter) enter(block *ir.Block) (leave func()) {
	e.Block = block
	mark := len(e.known.order)
	return func() {
		for _, key := range e.known.order[mark:] {
			delete(e.known.values, key)
		}
		e.known.order = e.known.order[:mark]
	}
}
