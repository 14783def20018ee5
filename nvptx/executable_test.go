package nvptx_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx"
)

// chain returns 4x + 10, x, that sum again, and 10.
var chain = `func.func @main(%x: <T>) -> (<T>, <T>, <T>, <T>) {
  %ten = hlo.constant dense<10.0> : <T>` +
	add("a", "x", "x", "") + add("b", "a", "x", "") + add("c", "b", "x", "") + add("d", "c", "ten", "") + `
  return %d, %x, %d, %ten : <T>, <T>, <T>, <T>
}`

var accumulate = `func.func @main(%sum: <T> {tf.aliasing_output = 0 : i32}, %x: <T>) -> <T> {` +
	add("next", "sum", "x", "{may_share = array<i64: 0>}") + `
  return %next : <T>
}`

func TestTemporariesAndCopies(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *nvptx.Device) {
		call, arguments := bind(t, load(t, device, chain), 1)
		for _, x := range []float64{1, 2} {
			testenv.Succeed(t, arguments[0].Write(vector(x)), call.Enqueue(t.Context()))
			wantContents(t, call.Results(), 4*x+10, x, 4*x+10, 10)
			wantContents(t, arguments, x)
		}
		const vectorBytes = 4 * lanes
		if r := call.Report(); r.Launches != 4+3 || r.Bytes != (4*3+3*2)*vectorBytes || r.TempBytes != 2*256 || len(r.Kernels) != 4 {
			t.Errorf("got the report %+v", r)
		}
	})
}

func TestDonatedArgumentIsUpdatedInPlace(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *nvptx.Device) {
		executable := load(t, device, accumulate)
		call, arguments := bind(t, executable, 100, 1)
		testenv.Succeed(t, call.Enqueue(t.Context()), call.Enqueue(t.Context()))
		wantContents(t, arguments, 102, 1)
		if call.Results()[0] != arguments[0] || call.Report().Launches != 1 {
			t.Error("the result was not left in the argument by one launch")
		}
		_, err := executable.Bind(arguments[0], arguments[0])
		wantError(t, err, "argument 0 is donated")
	})
}

func TestOtherArgumentsAreNeverWritten(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *nvptx.Device) {
		call, arguments := bind(t, load(t, device, strings.Replace(accumulate, "{tf.aliasing_output = 0 : i32}", "", 1)), 100, 1)
		testenv.Succeed(t, call.Enqueue(t.Context()))
		wantContents(t, append(arguments, call.Results()...), 100, 1, 101)
	})
}

func TestConcurrentCompilesAndRuns(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *nvptx.Device) {
		shared, module := load(t, device, chain), parse(t, accumulate)
		var group sync.WaitGroup
		for i := range 4 {
			group.Go(func() {
				x := float64(i)
				own, err := device.Load(t.Context(), module.Body().First())
				if err != nil {
					t.Error(err)
					return
				}
				sum, _, ownErr := own.Evaluate(t.Context(), vector(x), vector(1))
				chained, _, err := shared.Evaluate(t.Context(), vector(x))
				if err := errors.Join(ownErr, err, own.Close()); err != nil || !sum[0].Equal(vector(x+1)) || !chained[0].Equal(vector(4*x+10)) {
					t.Errorf("for %v: got %v and %v, %v", x, sum, chained, err)
				}
			})
		}
		group.Wait()
	})
}

func TestLayoutsAreHonouredAtTheBoundary(t *testing.T) {
	columnMajor := dialect.TensorOf(dialect.I8, 2, 3).WithLayout([]int{0, 1})
	text := strings.ReplaceAll(`func.func @main(%x: <C>) -> tensor<6xi8> {
  %0 = hlo.bitcast %x : (<C>) -> tensor<6xi8>
  return %0 : tensor<6xi8>
}`, "<C>", columnMajor.String())
	onEachDevice(t, func(t *testing.T, device *nvptx.Device) {
		input := &dialect.Tensor{Type: dialect.TensorOf(dialect.I8, 2, 3), Data: []byte{1, 2, 3, 4, 5, 6}}
		got, _, err := load(t, device, text).Evaluate(t.Context(), input)
		if err != nil || got[0].String() != "dense<[1, 4, 2, 5, 3, 6]> : tensor<6xi8>" {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestEmptyTensorsLaunchNothing(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *nvptx.Device) {
		executable := load(t, device, `func.func @main(%x: tensor<0x3xf32>) -> (tensor<0x3xf32>, tensor<0xi1>) {
  %0 = hlo.constant dense<> : tensor<0xi1>
  return %x, %0 : tensor<0x3xf32>, tensor<0xi1>
}`)
		got, report, err := executable.Evaluate(t.Context(), dialect.NewTensor(executable.Arguments()[0]))
		if err != nil || len(got) != 2 || report.Launches != 0 {
			t.Errorf("got %v, %+v, %v", got, report, err)
		}
	})
}

func TestMisuseIsAnError(t *testing.T) {
	device := open(t, nvptx.Interp, nvptx.Options{})
	executable := load(t, device, chain)
	foreign, err1 := open(t, nvptx.Interp, nvptx.Options{}).Upload(vector(1))
	short, err2 := device.Allocate(dialect.TensorOf(dialect.F32, 3))
	testenv.Succeed(t, err1, err2)
	for want, arguments := range map[string][]*nvptx.Buffer{
		"the number of arguments is 0, but main takes 1":             nil,
		"argument 0: the buffer is nil":                              {nil},
		"argument 0: the buffer is on another device":                {foreign},
		"argument 0 is tensor<3xf32>, but main takes tensor<32xf32>": {short},
	} {
		_, err := executable.Run(t.Context(), arguments...)
		wantError(t, err, want)
	}
	wantError(t, short.Write(vector(1)), "cannot write tensor<32xf32> to a buffer of tensor<3xf32>")

	call, arguments := bind(t, executable, 1)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, call.Enqueue(cancelled), "canceled")
	testenv.Succeed(t, arguments[0].Free())
	wantError(t, call.Enqueue(t.Context()), "argument 0: the buffer has been freed")
	_, err := device.Time()
	wantError(t, err, "does not measure time")
}

func TestWhatCannotRunIsRefusedAtItsPosition(t *testing.T) {
	device := open(t, nvptx.Interp, nvptx.Options{})
	for want, text := range map[string]string{
		"test.mlir:2:8: error: 'hlo.negate' op was not lowered": `func.func @main(%x: <T>) -> <T> {
  %0 = hlo.negate %x : <T>
  return %0 : <T>
}`,
		"a device holds only tensors": `func.func @main(%x: tuple<>) { return }`,
		"cannot allocate 400000000000 bytes": `func.func @main() -> tensor<100000000000xf32> {
  %0 = hlo.constant dense<1.0> : tensor<100000000000xf32>
  return %0 : tensor<100000000000xf32>
}`,
	} {
		_, err := device.Load(t.Context(), parse(t, text).Body().First())
		wantError(t, err, want)
	}
}
