// RUN: weft-run %s --device=%device --sanitize --fold-constants=false | FileCheck %s

// "The first that is over 100" may be regrouped but not reordered, which no small number shows.
// CHECK: result 0: dense<101> : tensor<2xi32>
// CHECK: result 1: dense<101> : tensor<2xi32>
func.func @main() -> (tensor<2xi32>, tensor<2xi32>) {
  %zero = hlo.constant dense<0> : tensor<i32>
  %place = hlo.iota dim = 1 : tensor<2x4096xi32>
  %shift = hlo.constant dense<900> : tensor<2x4096xi32>
  %rows = hlo.subtract %place, %shift : tensor<2x4096xi32>
  %turned = hlo.transpose %rows, dims = [1, 0] : (tensor<2x4096xi32>) -> tensor<4096x2xi32>
  %columns = hlo.optimization_barrier %turned : tensor<4096x2xi32>
  %of_rows = hlo.reduce(%rows init: %zero) across dimensions = [1] : (tensor<2x4096xi32>, tensor<i32>) -> tensor<2xi32>
   reducer(%a: tensor<i32>, %b: tensor<i32>) {
    %first = func.call @first(%a, %b) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    hlo.return %first : tensor<i32>
  }
  %of_columns = hlo.reduce(%columns init: %zero) across dimensions = [0] : (tensor<4096x2xi32>, tensor<i32>) -> tensor<2xi32>
   reducer(%a: tensor<i32>, %b: tensor<i32>) {
    %first = func.call @first(%a, %b) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    hlo.return %first : tensor<i32>
  }
  return %of_rows, %of_columns : tensor<2xi32>, tensor<2xi32>
}

func.func private @first(%a: tensor<i32>, %b: tensor<i32>) -> tensor<i32> {
  %zero = hlo.constant dense<0> : tensor<i32>
  %threshold = hlo.constant dense<100> : tensor<i32>
  %a_counts = hlo.compare GT, %a, %threshold : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %b_counts = hlo.compare GT, %b, %threshold : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %second = hlo.select %b_counts, %b, %zero : tensor<i1>, tensor<i32>
  %first = hlo.select %a_counts, %a, %second : tensor<i1>, tensor<i32>
  return %first : tensor<i32>
}
