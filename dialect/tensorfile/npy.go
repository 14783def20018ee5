package tensorfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hostmemory"
)

const (
	magic = "\x93NUMPY"
	// maxHeader is far above the header of an array of the highest rank.
	maxHeader = math.MaxUint16
	// maxInflation is the most that deflate can expand its input.
	maxInflation = 1032
)

// dtype is an element type as NumPy spells it, in a header and to its users.
type dtype struct {
	elem       dialect.Scalar
	code, name string
}

var dtypes = []dtype{
	{dialect.I1, "b1", "bool"},
	{dialect.I8, "i1", "int8"}, {dialect.I16, "i2", "int16"}, {dialect.I32, "i4", "int32"}, {dialect.I64, "i8", "int64"},
	{dialect.U8, "u1", "uint8"}, {dialect.U16, "u2", "uint16"}, {dialect.U32, "u4", "uint32"}, {dialect.U64, "u8", "uint64"},
	{dialect.F16, "f2", "float16"}, {dialect.BF16, "V2", "bfloat16"}, {dialect.F32, "f4", "float32"}, {dialect.F64, "f8", "float64"},
	{dialect.Index, "i8", "int64"},
}

func dtypeOf(elem dialect.Scalar) dtype {
	return dtypes[slices.IndexFunc(dtypes, func(d dtype) bool { return d.elem == elem })]
}

// header is what an .npy stream says of its data.
type header struct {
	typ                *dialect.TensorType
	bigEndian, fortran bool
	// size is the number of bytes ahead of the data.
	size uint64
}

// read returns the array as a tensor of type want, or of its own if want is nil.
func (a array) read(want *dialect.TensorType) (*dialect.Tensor, error) {
	stream, err := a.open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	h, err := readHeader(stream)
	if err != nil {
		return nil, err
	}
	if want == nil {
		want = h.typ
	}
	if !slices.Equal(want.Dims, h.typ.Dims) {
		return nil, fmt.Errorf("expected %s, found %s", want, h.typ)
	}
	if expected, found := dtypeOf(want.Elem), dtypeOf(h.typ.Elem); expected.code != found.code {
		return nil, fmt.Errorf("expected %s, found %s: save the array as %s, not %s", want, h.typ, expected.name, found.name)
	}
	data, err := a.data(stream, h)
	if err != nil {
		return nil, err
	}
	return &dialect.Tensor{Type: want, Data: h.canonical(data)}, nil
}

// data reads the rest of the stream, which must be exactly the elements.
func (a array) data(stream io.Reader, h header) ([]byte, error) {
	size := uint64(h.typ.Size())
	if room := max(min(a.size, a.stored*maxInflation), h.size) - h.size; size > room {
		return nil, fmt.Errorf("the header claims %s, which takes %d bytes, but the file holds at most %d", h.typ, size, room)
	}
	if extra := a.size - h.size - size; extra > 0 {
		return nil, fmt.Errorf("%d bytes follow the data of %s: to save several arrays, use numpy.savez", extra, h.typ)
	}
	if err := hostmemory.Check(int(size)); err != nil {
		return nil, fmt.Errorf("cannot hold %s: %w", h.typ, err)
	}
	// A compressed stream earns its buffer as it inflates.
	data := bytes.NewBuffer(make([]byte, 0, min(size, 2*a.stored)+bytes.MinRead))
	if n, err := data.ReadFrom(stream); err != nil {
		return nil, fmt.Errorf("the data is damaged or cut short: %w", err)
	} else if uint64(n) != size {
		return nil, fmt.Errorf("the data is cut short: %s takes %d bytes, found %d", h.typ, size, n)
	}
	return slices.Clip(data.Bytes()), nil
}

// canonical turns data into what a tensor holds, in place where it can.
func (h header) canonical(data []byte) []byte {
	if h.bigEndian {
		for element := range slices.Chunk(data, h.typ.Elem.Size()) {
			slices.Reverse(element)
		}
	}
	if h.typ.Elem == dialect.I1 {
		for i := range data {
			data[i] = min(data[i], 1)
		}
	}
	if !h.fortran {
		return data
	}
	firstMinor := h.typ.MajorToMinor()
	return dialect.FromPhysical(h.typ.WithLayout(firstMinor), data).Data
}

var errHeader = errors.New("the .npy header is damaged or cut short")

func readHeader(r io.Reader) (header, error) {
	var start [len(magic) + 2]byte
	if _, err := io.ReadFull(r, start[:]); err != nil || string(start[:len(magic)]) != magic {
		return header{}, errors.New("not a NumPy array")
	}
	var length [4]byte
	width := len(length)
	if version := start[len(magic)]; version == 1 {
		width = 2
	} else if version != 2 && version != 3 {
		return header{}, fmt.Errorf("version %d of the .npy format is not supported", version)
	}
	if _, err := io.ReadFull(r, length[:width]); err != nil {
		return header{}, errHeader
	}
	n := binary.LittleEndian.Uint32(length[:])
	if n > maxHeader {
		return header{}, fmt.Errorf("the .npy header claims %d bytes, over the limit of %d", n, maxHeader)
	}
	text := make([]byte, n)
	if _, err := io.ReadFull(r, text); err != nil {
		return header{}, errHeader
	}
	h, err := parseHeader(string(text))
	h.size = uint64(len(start) + width + len(text))
	return h, err
}

// The entries of the Python dictionary that a header is.
var (
	descrEntry = regexp.MustCompile(`'descr':\s*(?:'([<>|=]?)([^']*)'|\[)`)
	orderEntry = regexp.MustCompile(`'fortran_order':\s*(True|False)`)
	shapeEntry = regexp.MustCompile(`'shape':\s*\(([\d\s,]*)\)`)
)

func parseHeader(text string) (header, error) {
	descr, order, shape := descrEntry.FindStringSubmatch(text), orderEntry.FindStringSubmatch(text), shapeEntry.FindStringSubmatch(text)
	if descr == nil || order == nil || shape == nil {
		return header{}, errHeader
	}
	kind := slices.IndexFunc(dtypes, func(d dtype) bool { return d.code == descr[2] })
	if kind < 0 {
		return header{}, unsupported(descr[2])
	}
	var dims []int
	for _, field := range strings.Fields(strings.ReplaceAll(shape[1], ",", " ")) {
		size, err := strconv.Atoi(field)
		if err != nil {
			return header{}, fmt.Errorf("dimension %.40s is over the limit of %d elements", field, dialect.MaxElements)
		}
		dims = append(dims, size)
	}
	if err := dialect.CheckShape(dims); err != nil {
		return header{}, err
	}
	return header{typ: dialect.TensorOf(dtypes[kind].elem, dims...), bigEndian: descr[1] == ">", fortran: order[1] == "True"}, nil
}

func unsupported(code string) error {
	switch {
	case code == "":
		return errors.New("structured arrays are not supported")
	case code[0] == 'O':
		return errors.New("arrays of Python objects are not supported: save each array as an argument of numpy.savez")
	case code[0] == 'c':
		return errors.New("complex types are not supported")
	}
	return fmt.Errorf("NumPy type %.40q is not supported", code)
}

// WriteNPY writes one tensor as an .npy file. A bf16 is NumPy's "<V2".
func WriteNPY(w io.Writer, t *dialect.Tensor) error {
	const alignment, lengthField = 64, 2
	order, shape := "<", strings.Trim(dialect.List(t.Type.Dims), "[]")
	if t.Type.Elem.Size() == 1 {
		order = "|"
	}
	if t.Type.Rank() == 1 {
		shape += ","
	}
	start := []byte(magic + "\x01\x00")
	text := fmt.Sprintf("{'descr': '%s%s', 'fortran_order': False, 'shape': (%s), }", order, dtypeOf(t.Type.Elem).code, shape)
	text += strings.Repeat(" ", alignment-1-(len(start)+lengthField+len(text))%alignment) + "\n"
	if _, err := w.Write(append(binary.LittleEndian.AppendUint16(start, uint16(len(text))), text...)); err != nil {
		return err
	}
	_, err := w.Write(t.Dense().Data)
	return err
}
