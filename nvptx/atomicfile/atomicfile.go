// Package atomicfile replaces a file only once its new content is complete. Whatever stops a
// write (a full disk, an error from the producer, a cancelled context), a reader finds the old
// file or the new one, and no temporary file stays behind.
package atomicfile

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what produce writes. An existing file keeps its
// permissions, and a symbolic link keeps pointing at it. A device or a pipe, such as /dev/null,
// cannot be replaced, and is written in place. So is the file that a stream such as /dev/stdout
// leads to, after what it already holds.
func Write(ctx context.Context, path string, produce func(io.Writer) error) error {
	err := write(ctx, path, func(w io.Writer) error { return produce(namingWriter{path, w}) })
	return cannotWrite(path, err)
}

// cannotWrite drops the name of the temporary file from err, since it would mean nothing to the user.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := err.(*fs.PathError); ok {
		err = pathError.Err
	}
	return &fs.PathError{Op: "cannot write", Path: path, Err: err}
}

// namingWriter gives its errors the output's name, for a producer that reports them itself.
type namingWriter struct {
	path string
	to   io.Writer
}

func (w namingWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	return n, cannotWrite(w.path, err)
}

// WriteBytes replaces the file at path with content, as Write does.
func WriteBytes(ctx context.Context, path string, content []byte) error {
	return Write(ctx, path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func write(ctx context.Context, path string, produce func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	path, isStream := follow(path)
	switch {
	case isStream && filepath.Base(path) == "1":
		// Opened anew it would have an offset of its own, and the shell's next line would overwrite ours.
		return fill(ctx, os.Stdout, produce)
	case isStream && filepath.Base(path) == "2":
		return fill(ctx, os.Stderr, produce)
	case isStream || old != nil && !old.Mode().IsRegular():
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return cmp.Or(fill(ctx, file, produce), file.Close())
	}
	return replace(ctx, path, old, produce)
}

// follow returns where symbolic links lead, even if no file is there yet. It stops at the name of
// one of the process's open files. os.Stat must have ruled out a cycle.
func follow(path string) (end string, isStream bool) {
	streams, _ := filepath.EvalSymlinks("/dev/fd")
	for {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return path, false
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if folder == streams || err != nil {
			return path, folder == streams
		}
		if path = target; !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target // Join would cancel a ".." against a link
		}
	}
}

func replace(ctx context.Context, path string, old fs.FileInfo, produce func(io.Writer) error) error {
	// os.CreateTemp would give mode 0600, where a new output should follow the umask.
	temporary := filepath.Join(filepath.Dir(path), ".weft-"+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	defer file.Close()
	if err := cmp.Or(fill(ctx, file, produce), file.Close()); err != nil {
		return err
	}
	if old != nil {
		if err := os.Chmod(temporary, old.Mode().Perm()); err != nil {
			return err
		}
	}
	return os.Rename(temporary, path)
}

func fill(ctx context.Context, file *os.File, produce func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(cancellableWriter{ctx, file}, 1<<16)
	if err := produce(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

type cancellableWriter struct {
	ctx context.Context
	to  io.Writer
}

func (w cancellableWriter) Write(p []byte) (int, error) {
	if err := context.Cause(w.ctx); err != nil {
		return 0, err
	}
	return w.to.Write(p)
}
