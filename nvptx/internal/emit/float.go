package emit

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/weft-compiler/weft/dialect"
)

// floatFunctions holds the functions on f32 and f64 that are not a call to libdevice.
var floatFunctions = map[string]function{
	"add":                instruction((*ir.Block).NewFAdd),
	"subtract":           instruction((*ir.Block).NewFSub),
	"multiply":           instruction((*ir.Block).NewFMul),
	"divide":             instruction((*ir.Block).NewFDiv),
	"fma":                floatInstruction("fma.rn"),
	"sqrt":               floatInstruction("sqrt.rn"),
	"negate":             floatInstruction("neg"),
	"abs":                floatInstruction("abs"),
	"maximum":            floatExtreme("max"),
	"minimum":            floatExtreme("min"),
	"floor":              toIntegral("rmi"),
	"ceil":               toIntegral("rpi"),
	"round_nearest_even": toIntegral("rni"),
	"round_nearest_afz":  (*emitter).roundAwayFromZero,
	"sign":               (*emitter).floatSign,
	"logistic":           (*emitter).logistic,
	"rsqrt":              (*emitter).reciprocalRoot,
}

// libdeviceNames holds the other functions that libdevice calls something else.
var libdeviceNames = map[string]string{
	"remainder": "fmod", "power": "pow", "exponential": "exp", "exponential_minus_one": "expm1",
	"log_plus_one": "log1p", "sine": "sin", "cosine": "cos", "erf_inv": "erfinv",
}

// coarseInF32 holds the functions whose f32 form in libdevice can be over 3 ULP out.
var coarseInF32 = map[string]bool{"tan": true, "acosh": true, "lgamma": true}

// bulkyInF32 holds the functions that, like those on f64, are long and have branches. The time of
// libNVVM and ptxas grows with the square of their copies, so a kernel inlines only the first few.
var bulkyInF32 = map[string]bool{"sin": true, "cos": true, "pow": true, "fmod": true, "atan2": true}

const maxBulkyInlined = 32

func (e *emitter) floatFunction(name string, t dialect.Scalar, x ...value.Value) value.Value {
	if t == dialect.F32 && coarseInF32[name] {
		wide := make([]value.Value, len(x))
		for i := range x {
			wide[i] = e.NewFPExt(x[i], types.Double)
		}
		return e.NewFPTrunc(e.libdevice(name, dialect.F64, wide...), types.Float)
	}
	return e.plainFunction(name, t, x...)
}

func (e *emitter) plainFunction(name string, t dialect.Scalar, x ...value.Value) value.Value {
	if f := floatFunctions[name]; f != nil {
		return f(e, t, x...)
	}
	return e.libdevice(name, t, x...)
}

func (e *emitter) libdevice(name string, t dialect.Scalar, x ...value.Value) value.Value {
	if own, ok := libdeviceNames[name]; ok {
		name = own
	}
	isBulky := t == dialect.F64 || bulkyInF32[name]
	if t == dialect.F32 {
		name += "f"
	}
	if isBulky {
		e.bulkyCalls++
	}
	if !isBulky || e.bulkyCalls <= maxBulkyInlined {
		return e.call("__nv_"+name, typeOf(t), x...)
	}
	return e.NewCall(e.module.outOfLine(name, x, func(body *ir.Block, params []value.Value) value.Value {
		return body.NewCall(e.module.declare("__nv_"+name, typeOf(t), params), params...)
	}), x...)
}

// floatOp emits an instruction whose operands and result are all of type t.
func (e *emitter) floatOp(opcode string, t dialect.Scalar, x ...value.Value) value.Value {
	return e.ptx(opcode+"."+ptxType(t), typeOf(t), x...)
}

func floatInstruction(opcode string) function {
	return func(e *emitter, t dialect.Scalar, x ...value.Value) value.Value { return e.floatOp(opcode, t, x...) }
}

func (e *emitter) abs(t dialect.Scalar, x value.Value) value.Value { return e.floatOp("abs", t, x) }

func (e *emitter) negate(t dialect.Scalar, x value.Value) value.Value { return e.floatOp("neg", t, x) }

// fma emits a×b + c on f32.
func (e *emitter) fma(a, b, c value.Value) value.Value {
	return e.floatOp("fma.rn", dialect.F32, a, b, c)
}

func floatExtreme(opcode string) function {
	return func(e *emitter, t dialect.Scalar, x ...value.Value) value.Value {
		if t == dialect.F32 {
			return e.floatOp(opcode+".NaN", t, x...)
		}
		return e.NewSelect(e.NewFCmp(enum.FPredUNO, x[0], x[1]), e.NewFAdd(x[0], x[1]), e.floatOp(opcode, t, x...))
	}
}

func toIntegral(mode string) function {
	return func(e *emitter, t dialect.Scalar, x ...value.Value) value.Value {
		return e.floatOp("cvt."+mode+"."+ptxType(t), t, x...)
	}
}

// roundAwayFromZero adds a half without rounding up, which would carry the number
// just under a half to one.
func (e *emitter) roundAwayFromZero(t dialect.Scalar, x ...value.Value) value.Value {
	half := e.floatOp("copysign", t, x[0], e.float(t, 0.5))
	return toIntegral("rzi")(e, t, e.floatOp("add.rz", t, x[0], half))
}

func (e *emitter) floatSign(t dialect.Scalar, x ...value.Value) value.Value {
	return e.NewSelect(e.NewFCmp(enum.FPredONE, x[0], e.float(t, 0)), e.floatOp("copysign", t, x[0], e.float(t, 1)), x[0])
}

func (e *emitter) reciprocalRoot(t dialect.Scalar, x ...value.Value) value.Value {
	if t == dialect.F32 {
		return e.floatOp("rsqrt.approx", t, x...) // within 2 ULP
	}
	return e.libdevice("rsqrt", t, x...)
}

// logistic takes the exponential of -|x|, which cannot overflow, so that results
// down among the subnormal numbers are right.
func (e *emitter) logistic(t dialect.Scalar, x ...value.Value) value.Value {
	one, small := e.float(t, 1), e.libdevice("exponential", t, e.negate(t, e.abs(t, x[0])))
	a, b := e.NewSelect(e.NewFCmp(enum.FPredOLT, x[0], e.float(t, 0)), small, one), e.NewFAdd(one, small)
	if t == dialect.F64 {
		return e.NewFDiv(a, b)
	}
	// The divisor is from 1 to 2. The residual is taken against its exact value.
	reciprocal := e.floatOp("rcp.approx.ftz", t, b)
	estimate := e.NewFMul(a, reciprocal)
	return e.fma(e.fma(e.negate(t, estimate), small, e.NewFSub(a, estimate)), reciprocal, estimate)
}
