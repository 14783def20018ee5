package nvptx_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/builtin"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx"
)

// columnProgram sums the columns of a matrix and takes their maxima, from init values that are not
// the identities.
const columnProgram = `
func.func @main(%x: tensor<HxWxf32>) -> (tensor<Wxf32>, tensor<Wxf32>) {
  %seven = hlo.constant dense<7.0> : tensor<f32>
  %floor = hlo.constant dense<-40.0> : tensor<f32>
  %sum = hlo.reduce(%x init: %seven) applies hlo.add across dimensions = [0] : (tensor<HxWxf32>, tensor<f32>) -> tensor<Wxf32>
  %max = hlo.reduce(%x init: %floor) applies hlo.maximum across dimensions = [0] : (tensor<HxWxf32>, tensor<f32>) -> tensor<Wxf32>
  return %sum, %max : tensor<Wxf32>, tensor<Wxf32>
}`

func TestColumnsAroundTheTile(t *testing.T) {
	sizes := []int{1, 31, 32, 33, 1025}
	for _, kind := range []nvptx.Kind{nvptx.Interp, nvptx.Kind(cmp.Or(os.Getenv("WEFT_TEST_DEVICE"), string(nvptx.Sim)))} {
		t.Run(string(kind), func(t *testing.T) {
			device := open(t, kind, nvptx.Options{})
			for _, height := range sizes {
				for _, width := range sizes {
					checkColumns(t, device, height, width)
				}
			}
		})
	}
}

// checkColumns uses small negative integers: their sums are exact in any order, and a zero that
// came from past the edge would be the maximum.
func checkColumns(t *testing.T, device *nvptx.Device, height, width int) {
	module := parse(t, strings.NewReplacer("H", fmt.Sprint(height), "W", fmt.Sprint(width)).Replace(columnProgram))
	signature := builtin.Signature(module.Body().First())
	x := dialect.NewTensor(signature.Inputs[0].(*dialect.TensorType))
	want := []*dialect.Tensor{dialect.NewTensor(dialect.TensorOf(dialect.F32, width)), dialect.NewTensor(dialect.TensorOf(dialect.F32, width))}
	for column := range width {
		sum, largest := 7, -40
		for row := range height {
			n := -1 - (row*row+column*13)%(20+column%7) - column%45
			x.Set(row*width+column, dialect.F32.FromInt(int64(n)))
			sum, largest = sum+n, max(largest, n)
		}
		want[0].Set(column, dialect.F32.FromInt(int64(sum)))
		want[1].Set(column, dialect.F32.FromInt(int64(largest)))
	}
	executable, err := device.Compile(t.Context(), module)
	testenv.Succeed(t, err)
	got, _, err := executable.Evaluate(t.Context(), x)
	testenv.Succeed(t, err, executable.Close())
	for i := range want {
		if !got[i].Equal(want[i]) {
			t.Errorf("%d×%d: result %d is %v, want %v", height, width, i, got[i], want[i])
		}
	}
}
