package emit

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/index"
	"github.com/weft-compiler/weft/dialect/loop"
	"github.com/weft-compiler/weft/dialect/scalar"
)

// emitter builds one kernel. Instructions go to the end of its Block.
type emitter struct {
	*ir.Block
	module     *module
	function   *ir.Func
	launch     *dialect.Op
	convention Convention
	lines      *kernelLines // nil without line information
	current    *dialect.Op

	// What each value of the kernel has become, by its type.
	numbers map[*dialect.Value][]lane
	indices map[*dialect.Value]index.Expr
	picked  map[*dialect.Value]value.Value

	// variables holds the register of each variable of the expressions in indices.
	variables  []value.Value
	variableID map[value.Value]int
	ranges     loop.Ranges

	shared    map[namedBuffer]value.Value
	divisions divisions
	constants map[dialect.Number]value.Value
	known     scopedValues

	bulkyCalls int // of libdevice, so far
}

func newEmitter(m *module, f *ir.Func, launch *dialect.Op, convention Convention) *emitter {
	return &emitter{
		Block: f.NewBlock("entry"), module: m, function: f, launch: launch, convention: convention, current: launch,
		numbers: map[*dialect.Value][]lane{}, indices: map[*dialect.Value]index.Expr{}, picked: map[*dialect.Value]value.Value{},
		variableID: map[value.Value]int{}, ranges: loop.Ranges{},
		shared: map[namedBuffer]value.Value{}, divisions: findDivisions(launch),
		constants: map[dialect.Number]value.Value{}, known: scopedValues{values: map[computation]value.Value{}},
	}
}

func (e *emitter) emitKernel() {
	if e.module.lines != nil {
		e.lines = e.module.lines.addKernel(e.function, e.launch.Loc)
	}
	e.declareParameters()
	e.declareShared()
	e.region(e.launch.Body())
	e.NewRet(nil)
}

func (e *emitter) isHopper() bool { return e.module.target.Generation() >= hopper }

// lowerings says how each op is emitted. It does not change after init, which
// fills it because the lowerings of ops with regions refer back to it.
var lowerings map[*dialect.Schema]func(*emitter, *dialect.Op)

func init() {
	onFirstUse := func(*emitter, *dialect.Op) {}
	lowerings = map[*dialect.Schema]func(*emitter, *dialect.Op){
		loop.ForOp:             (*emitter).forLoop,
		loop.IfOp:              (*emitter).conditional,
		loop.BarrierOp:         (*emitter).barrier,
		loop.FenceOp:           (*emitter).fence,
		loop.ShuffleOp:         (*emitter).shuffle,
		loop.ThreadIDOp:        specialRegister("tid"),
		loop.BlockIDOp:         specialRegister("ctaid"),
		loop.IndexOp:           (*emitter).index,
		loop.HoldsOp:           (*emitter).holds,
		loop.ToIndexOp:         (*emitter).toIndex,
		loop.FromIndexOp:       (*emitter).fromIndex,
		loop.SharedOp:          onFirstUse,
		loop.ScratchOp:         onFirstUse,
		loop.PickOp:            (*emitter).pick,
		loop.LoadOp:            (*emitter).load,
		loop.StoreOp:           (*emitter).store,
		loop.AtomicOp:          (*emitter).atomic,
		loop.AtomicUpdateOp:    (*emitter).atomicUpdate,
		loop.ConstantOp:        (*emitter).constant,
		loop.PackOp:            (*emitter).pack,
		loop.ExtractOp:         (*emitter).extract,
		loop.SelectOp:          (*emitter).choose,
		loop.ConvertOp:         (*emitter).convert,
		loop.BitcastOp:         (*emitter).bitcast,
		loop.CompareOp:         (*emitter).compare,
		loop.IsFiniteOp:        (*emitter).isFinite,
		loop.ReducePrecisionOp: (*emitter).reducePrecision,
		loop.FMAOp:             arithmetic("fma"),
	}
	for _, f := range scalar.Funcs {
		lowerings[loop.Arithmetic(f.Name)] = arithmetic(f.Name)
	}
	lowerings[divideOp] = (*emitter).divide
}

// region emits all of r but its terminator.
func (e *emitter) region(r *dialect.Region) {
	for op := range r.Ops() {
		if op != r.Last() && !e.isDone(op) {
			e.lower(op)
		}
	}
}

func (e *emitter) lower(op *dialect.Op) {
	outer := e.current
	e.current = op
	lowerings[op.Schema()](e, op)
	e.current = outer
}

// isDone reports whether op gives numbers, and has been emitted. A group of
// divisions is emitted ahead of its place, with the ops that it needs.
func (e *emitter) isDone(op *dialect.Op) bool {
	return len(op.Results()) > 0 && e.numbers[op.Result(0)] != nil
}

func elemOf(v *dialect.Value) dialect.Scalar { return dialect.ElemOf(v.Type()) }

// operand returns the register of a scalar.
func (e *emitter) operand(v *dialect.Value) value.Value { return e.scalar(elemOf(v), e.numbers[v][0]) }

// give sets the one scalar result of op.
func (e *emitter) give(op *dialect.Op, result value.Value) {
	e.numbers[op.Result(0)] = []lane{{register: result}}
}
