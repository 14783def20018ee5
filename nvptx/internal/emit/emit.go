// Package emit turns loop.launch ops into NVVM IR, and says how to call them.
//
// The code that it emits keeps these invariants:
//
//   - Each op has the meaning that package scalar gives it, for every input: no
//     value is poison. The IR must be compiled with contraction off.
//   - Each load and store is one PTX instruction, predicated if it has a mask. It
//     is written as inline PTX, so that LLVM cannot split, merge or move it, and
//     ptxas alone schedules it.
//   - A function gives the same bits on a scalar as on a lane of a vector.
//   - The text depends only on the target, the kernel's name and its content.
//
// The package reads the IR and never writes it, so goroutines may share a module.
package emit

import (
	"fmt"
	"regexp"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/loop"
	"github.com/weft-compiler/weft/patterns/target"
)

// A Kernel is a verified loop.launch and the name of its entry point.
type Kernel struct {
	// Name is a C identifier that no other kernel of the module has.
	Name   string
	Launch *dialect.Op
}

// Options changes what is emitted.
type Options struct {
	// LineInfo ties each access, barrier and shuffle to the position of its op.
	// The text then depends on those positions too.
	LineInfo bool
}

const (
	dataLayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
	triple     = "nvptx64-nvidia-cuda"
)

// The generations that matter here.
const (
	ampere = 80 // the first with bf16, and with a maximum that keeps NaN
	hopper = 90 // the first with all of bf16 arithmetic, and with vector atomics
)

var identifier = regexp.MustCompile(`^_?[A-Za-z][A-Za-z0-9_]*$`)

// Module returns a module for libNVVM with an entry point for each kernel.
func Module(t *target.Target, options Options, kernels ...Kernel) (*ir.Module, error) {
	if t.Generation() < ampere {
		return nil, fmt.Errorf("cannot compile for %s: the oldest architecture that is supported is sm_%d", t.Arch, ampere)
	}
	m := &module{Module: ir.NewModule(), target: t, functions: map[string]*ir.Func{}}
	m.DataLayout, m.TargetTriple = dataLayout, triple
	version := []metadata.Field{i32(2), i32(0)}
	if options.LineInfo {
		m.lines = &lineTable{module: m, files: map[string]*metadata.DIFile{}}
		version = append(version, i32(3), i32(1))
	}
	m.list("nvvmir.version", version...)
	for _, kernel := range kernels {
		if !identifier.MatchString(kernel.Name) || m.functions[kernel.Name] != nil {
			return nil, kernel.Launch.Errorf("cannot be named %q, which is taken or is not an identifier", kernel.Name)
		}
		if err := m.addKernel(kernel); err != nil {
			return nil, err
		}
	}
	return m.Module, nil
}

// module holds what the kernels of one LLVM module share.
type module struct {
	*ir.Module
	target    *target.Target
	functions map[string]*ir.Func
	lines     *lineTable // nil without line information
}

func (m *module) addKernel(kernel Kernel) error {
	for op := range kernel.Launch.Body().Walk() {
		switch {
		case op.Is(loop.BlockReduceOp), op.Is(loop.AllReduceOp):
			return op.Errorf("has no instruction: a rule must lower it to shuffles before code is emitted")
		case lowerings[op.Schema()] == nil && !op.Is(loop.YieldOp):
			return op.Errorf("cannot be compiled inside a kernel")
		}
	}
	convention, err := ConventionOf(m.target, kernel.Launch)
	if err != nil {
		return err
	}
	f := m.NewFunc(kernel.Name, types.Void)
	m.functions[kernel.Name] = f
	m.annotate(f, "kernel", 1)
	for _, axis := range loop.Axes {
		m.annotate(f, "reqntid"+axis, loop.Extent(kernel.Launch, "block", axis))
	}
	if kernel.Launch.Attr("min_blocks") != nil {
		m.annotate(f, "minctasm", min(max(kernel.Launch.Int("min_blocks"), 1), maxBlocksPerSM))
	}
	newEmitter(m, f, kernel.Launch, convention).emitKernel()
	return nil
}

// maxBlocksPerSM is the most blocks that any multiprocessor holds.
const maxBlocksPerSM = 32

func (m *module) annotate(f *ir.Func, key string, n int) {
	m.list("nvvm.annotations", f, &metadata.String{Value: key}, i32(n))
}

// list appends a tuple to the named metadata.
func (m *module) list(name string, fields ...metadata.Field) {
	m.listNode(name, m.tuple(fields...))
}

func (m *module) listNode(name string, node metadata.Node) {
	if m.NamedMetadataDefs[name] == nil {
		m.NamedMetadataDefs[name] = &metadata.NamedDef{Name: name}
	}
	m.NamedMetadataDefs[name].Nodes = append(m.NamedMetadataDefs[name].Nodes, node)
}

func (m *module) tuple(fields ...metadata.Field) *metadata.Tuple {
	tuple := &metadata.Tuple{Fields: fields}
	m.define(tuple)
	return tuple
}

func (m *module) define(node metadata.Definition) {
	node.SetID(int64(len(m.MetadataDefs)))
	m.MetadataDefs = append(m.MetadataDefs, node)
}

// declare returns the external function that takes such arguments.
func (m *module) declare(name string, result types.Type, args []value.Value) *ir.Func {
	if m.functions[name] == nil {
		// Before sm_100, libNVVM cannot parse the numbers that llir gives to unnamed parameters.
		params := make([]*ir.Param, len(args))
		for i, arg := range args {
			params[i] = ir.NewParam(fmt.Sprint("x", i), arg.Type())
		}
		m.functions[name] = m.NewFunc(name, result, params...)
	}
	return m.functions[name]
}

// outOfLine returns a function that is never inlined. It takes such arguments, and gives what
// compute makes of them, in the type of the first.
func (m *module) outOfLine(name string, args []value.Value, compute func(body *ir.Block, params []value.Value) value.Value) *ir.Func {
	f := m.declare("__weft_"+name, args[0].Type(), args)
	if len(f.Blocks) == 0 {
		f.Linkage, f.FuncAttrs = enum.LinkageInternal, []ir.FuncAttribute{enum.FuncAttrNoInline}
		params := make([]value.Value, len(f.Params))
		for i, param := range f.Params {
			params[i] = param
		}
		body := f.NewBlock("entry")
		body.NewRet(compute(body, params))
	}
	return f
}
