target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define internal float @quotient(float %a, float %b) noinline {
  %q = fdiv float %a, %b
  ret float %q
}

define void @kernel(float addrspace(1)* %p, float %a, float %b) !dbg !6 {
  %q = call float @quotient(float %a, float %b), !dbg !7
  store float %q, float addrspace(1)* %p, !dbg !8
  ret void
}

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}
!llvm.module.flags = !{!2}
!llvm.dbg.cu = !{!4}

!0 = !{i32 2, i32 0, i32 3, i32 1}
!1 = !{void (float addrspace(1)*, float, float)* @kernel, !"kernel", i32 1}
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DIFile(filename: "f.mlir", directory: "")
!4 = distinct !DICompileUnit(language: DW_LANG_C, file: !3, isOptimized: true, emissionKind: DebugDirectivesOnly)
!5 = !DISubroutineType(types: !{})
!6 = distinct !DISubprogram(name: "kernel", file: !3, line: 1, type: !5, isDefinition: true, unit: !4)
!7 = !DILocation(line: 0, scope: !6)
!8 = !DILocation(line: 7, column: 3, scope: !6)
