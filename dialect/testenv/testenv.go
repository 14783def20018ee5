// Package testenv tells tests what the machine offers. A test that lacks a tool is
// skipped, unless WEFT_REQUIRE_ALL=1 is set, as it is in CI: then it fails, so that nothing goes
// untested in silence.
//
// The package imports only the standard library, so the tests of every layer may use it.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// llvmFolder is where Debian's LLVM 22 packages put their commands. It is not on PATH.
const llvmFolder = "/usr/lib/llvm-22/bin"

// requiresAll reports whether a missing prerequisite is a failure rather than a reason to skip.
func requiresAll() bool { return os.Getenv("WEFT_REQUIRE_ALL") == "1" }

// Missing ends a test that lacks a prerequisite. The message says what is missing.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if requiresAll() {
		t.Fatalf("WEFT_REQUIRE_ALL=1 is set: "+format, args...)
	} else {
		t.Skipf("unsupported: "+format, args...)
	}
}

// Command returns the path of a command on PATH, or ends the test.
func Command(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "%v", err)
	}
	return path
}

// LookLLVM returns the path of one of LLVM 22's commands, such as FileCheck, opt or mlir-opt.
func LookLLVM(name string) (string, error) {
	if path, err := exec.LookPath(filepath.Join(llvmFolder, name)); err == nil {
		return path, nil
	}
	return exec.LookPath(name + "-22")
}

// LLVM returns the path of one of LLVM 22's commands, or ends the test.
func LLVM(t testing.TB, name string) string {
	t.Helper()
	path, err := LookLLVM(name)
	if err != nil {
		Missing(t, "LLVM 22: %v", err)
	}
	return path
}

// Shared returns a path inside the folder of reference material that WEFT_SHARED names. The folder
// is no part of the project, so without it the test is skipped even in CI.
func Shared(t testing.TB, elements ...string) string {
	t.Helper()
	root := os.Getenv("WEFT_SHARED")
	if root == "" {
		t.Skip("unsupported: WEFT_SHARED is not set")
	}
	return filepath.Join(root, filepath.Join(elements...))
}

// Must takes the results of a call, and gives the value or ends the test: Must(os.ReadFile(path))(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Succeed(t, err)
		return value
	}
}

// Succeed ends the test at the first error that is not nil.
func Succeed(t testing.TB, errs ...error) {
	t.Helper()
	if err := cmp.Or(errs...); err != nil {
		t.Fatal(err)
	}
}
