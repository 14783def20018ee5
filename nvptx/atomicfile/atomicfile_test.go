//go:build linux

package atomicfile_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx/atomicfile"
)

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "out")
	if err := os.WriteFile(path, []byte("old"), 0o640); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != content || len(entries) != 1 {
		t.Errorf("content %.20q among %d files, want %q alone", got, len(entries), content)
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	path := oldFile(t)
	err := atomicfile.Write(t.Context(), path, func(w io.Writer) error {
		w.Write(make([]byte, 1<<20))
		return syscall.ENOSPC
	})
	if want := "cannot write " + path + ": no space left on device"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	wantOnly(t, path, "old")
}

func TestInterruptedWriteKeepsTheOldFile(t *testing.T) {
	path := oldFile(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := atomicfile.Write(ctx, path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		cancel()
		return err
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	wantOnly(t, path, "old")
}

func TestLinkAndPermissionsSurvive(t *testing.T) {
	path, link := oldFile(t), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	if err := atomicfile.WriteBytes(t.Context(), link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o640 {
		t.Errorf("mode is %v, want 0640", info.Mode())
	}
}

func TestLinkToNoFileYetSurvives(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "inner", "out"), filepath.Join(folder, "link")
	testenv.Succeed(t, os.Mkdir(filepath.Dir(path), 0o700), os.Symlink("inner/out", link), atomicfile.WriteBytes(t.Context(), link, []byte("new")))
	wantOnly(t, path, "new")
}

func TestOpenFileIsAddedTo(t *testing.T) {
	path := oldFile(t)
	file := testenv.Must(os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0))(t)
	defer file.Close()
	testenv.Succeed(t, atomicfile.WriteBytes(t.Context(), fmt.Sprint("/dev/fd/", file.Fd()), []byte(" and new")))
	wantOnly(t, path, "old and new")
}

func TestPipeIsWrittenInPlace(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	received := make(chan []byte)
	go func() {
		content, _ := os.ReadFile(pipe)
		received <- content
	}()
	if err := atomicfile.WriteBytes(t.Context(), pipe, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(pipe); info.Mode().IsRegular() {
		t.Fatal("the pipe was replaced by a file")
	}
	if got := <-received; string(got) != "new" {
		t.Errorf("read %q from the pipe", got)
	}
}

func ExampleWriteBytes() {
	fmt.Println(atomicfile.WriteBytes(context.Background(), "no/such/folder/out.ptx", []byte("...")))
	// Output: cannot write no/such/folder/out.ptx: no such file or directory
}
