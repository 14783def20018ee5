package toolchain

import (
	"bytes"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/weft-compiler/weft/nvptx/internal/native"
)

var nvvmOptions = []string{"-opt=3", "-fma=0", "-ftz=0", "-prec-div=1", "-prec-sqrt=1"}

type (
	nvvmProgram uintptr
	nvvmResult  int32
)

// nvvmLibrary mirrors the part of nvvm.h that is used.
type nvvmLibrary struct {
	errorString   func(nvvmResult) string
	create        func(*nvvmProgram) nvvmResult
	destroy       func(*nvvmProgram) nvvmResult
	addModule     func(program nvvmProgram, module []byte, size uintptr, name string) nvvmResult
	lazyAddModule func(program nvvmProgram, module []byte, size uintptr, name string) nvvmResult
	compile       func(program nvvmProgram, count int32, options []*byte) nvvmResult
	result, log   nvvmText
}

// nvvmText is a pair of calls that give the size of a C string and then its content.
type nvvmText struct {
	size func(nvvmProgram, *uintptr) nvvmResult
	read func(nvvmProgram, []byte) nvvmResult
}

func loadNVVM(path string) (*nvvmLibrary, error) {
	l := new(nvvmLibrary)
	err := native.Load(path, []native.Symbol{
		{Name: "nvvmGetErrorString", Func: &l.errorString},
		{Name: "nvvmCreateProgram", Func: &l.create},
		{Name: "nvvmDestroyProgram", Func: &l.destroy},
		{Name: "nvvmAddModuleToProgram", Func: &l.addModule},
		{Name: "nvvmLazyAddModuleToProgram", Func: &l.lazyAddModule},
		{Name: "nvvmCompileProgram", Func: &l.compile},
		{Name: "nvvmGetCompiledResultSize", Func: &l.result.size},
		{Name: "nvvmGetCompiledResult", Func: &l.result.read},
		{Name: "nvvmGetProgramLogSize", Func: &l.log.size},
		{Name: "nvvmGetProgramLog", Func: &l.log.read},
	})
	if err != nil {
		return nil, fmt.Errorf("cannot load libNVVM: %w", err)
	}
	return l, nil
}

// PTX compiles LLVM IR text for an architecture such as "sm_90". libdevice is linked only if the
// IR names one of its functions.
func (t *Toolchain) PTX(ir, arch string) (string, error) {
	library, err := t.nvvm()
	if err != nil {
		return "", err
	}
	var libdevice []byte
	if strings.Contains(ir, "@__nv_") {
		if libdevice, err = t.libdevice(); err != nil {
			return "", fmt.Errorf("cannot read libdevice: %w", err)
		}
	}
	var program nvvmProgram
	if result := library.create(&program); result != 0 {
		return "", fmt.Errorf("libNVVM: %s", library.errorString(result))
	}
	defer library.destroy(&program)
	ptx, result := library.build(program, []byte(ir), libdevice, arch)
	if result != 0 {
		log, _ := library.log.of(program)
		return "", fmt.Errorf("libNVVM: %s: %s", library.errorString(result), strings.TrimSpace(log))
	}
	return withWholeCalls(ptx), nil
}

var (
	callStatement = regexp.MustCompile(`\n\s*call\b[^;]*;`)
	locLine       = regexp.MustCompile(`\n\s*\.loc\s.*`)
)

// withWholeCalls takes out the .loc directives that libNVVM puts between the lines of a call whose
// position is unknown. ptxas does not accept them there.
func withWholeCalls(ptx string) string {
	if !strings.Contains(ptx, "\t.loc") {
		return ptx
	}
	return callStatement.ReplaceAllStringFunc(ptx, func(call string) string { return locLine.ReplaceAllString(call, "") })
}

// Preload starts to load libNVVM, for a caller that has other work to do before it compiles. A
// failure is left for the compile to report.
func (t *Toolchain) Preload() { go t.nvvm() }

func (l *nvvmLibrary) build(program nvvmProgram, ir, libdevice []byte, arch string) (string, nvvmResult) {
	// nvvm.h does not promise that a module is copied when it is added.
	defer runtime.KeepAlive(ir)
	if result := l.addModule(program, ir, uintptr(len(ir)), "kernel"); result != 0 {
		return "", result
	}
	if libdevice != nil {
		if result := l.lazyAddModule(program, libdevice, uintptr(len(libdevice)), "libdevice"); result != 0 {
			return "", result
		}
	}
	options := []*byte{cString("-arch=compute_" + strings.TrimPrefix(arch, "sm_"))}
	for _, option := range nvvmOptions {
		options = append(options, cString(option))
	}
	if result := l.compile(program, int32(len(options)), options); result != 0 {
		return "", result
	}
	return l.result.of(program)
}

func (t nvvmText) of(program nvvmProgram) (string, nvvmResult) {
	var size uintptr
	if result := t.size(program, &size); result != 0 || size == 0 {
		return "", result
	}
	text := make([]byte, size)
	result := t.read(program, text)
	return string(bytes.TrimRight(text, "\x00")), result
}

func cString(s string) *byte { return &append([]byte(s), 0)[0] }
