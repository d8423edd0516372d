package store

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

const helloSum = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"

// newStore also fails the test if it leaves a file open, on systems that can tell.
func newStore(t *testing.T) *Store {
	s := &Store{Root: filepath.Join(t.TempDir(), "root")}
	write(t, s, "tools/hello", "hello")
	percent := debug.SetGCPercent(-1)
	before, _ := os.ReadDir("/proc/self/fd")
	t.Cleanup(func() {
		if after, _ := os.ReadDir("/proc/self/fd"); len(after) > len(before) {
			t.Errorf("%d files left open", len(after)-len(before))
		}
		debug.SetGCPercent(percent)
	})
	return s
}

func write(t *testing.T, s *Store, name, text string) string {
	path := filepath.Join(s.Root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLifeOfAnArtifact(t *testing.T) {
	s := newStore(t)
	if err := s.Put("tools/a/lint", strings.NewReader("v1")); err != nil {
		t.Fatal(err)
	}
	if got, err := s.Get("tools/a/lint"); string(got) != "v1" || err != nil {
		t.Errorf("Get = %q, %v", got, err)
	}
	if got, err := s.List("tools"); !slices.Equal(got, []string{"hello", "a/"}) || err != nil {
		t.Errorf("List = %q, %v", got, err)
	}
	if err := errors.Join(s.Remove("tools/a/lint"), s.Remove("tools/a/lint")); err != nil {
		t.Error(err)
	}
	if _, err := s.Get("tools/a/lint"); !os.IsNotExist(err) {
		t.Errorf("Get after Remove: %v", err)
	}
}

func TestNamesStayInsideTheRoot(t *testing.T) {
	s := newStore(t)
	write(t, s, "../private/key", "key")
	_, get := s.Get("../private/key")
	_, list := s.List("../private")
	_, tail := s.Tail("../../private/key", 9)
	put := s.Put("../private/key", strings.NewReader("mine"))
	for i, err := range []error{get, list, tail, put, s.Remove("../private/key")} {
		if !errors.Is(err, ErrBadName) {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func TestFailedWritesAreReported(t *testing.T) {
	s := newStore(t)
	if s.Put("cut", iotest.ErrReader(errors.New("connection lost"))) == nil {
		t.Error("stored an upload that was cut off")
	}
	for _, name := range []string{"tools/hello/x", "tools"} {
		if s.Put(name, strings.NewReader("x")) == nil {
			t.Errorf("stored %s, where something else is in the way", name)
		}
	}
	s.ReadOnly = true
	if s.Put("x", strings.NewReader("x")) != ErrReadOnly || s.Remove("tools/hello") != ErrReadOnly {
		t.Error("changed a read-only store")
	}
}

func TestTail(t *testing.T) {
	s := newStore(t)
	write(t, s, "logs/build", "compiling\ndone")
	if got, err := s.Tail("build", 4); string(got) != "done" || err != nil {
		t.Errorf("Tail = %q, %v", got, err)
	}
	if _, err := s.Tail(".", 4); !errors.Is(err, ErrBadName) {
		t.Errorf("Tail of a folder: %v", err)
	}
}

func TestUnpack(t *testing.T) {
	s := newStore(t)
	var bundle bytes.Buffer
	zipped := gzip.NewWriter(&bundle)
	archive := tar.NewWriter(zipped)
	if err := errors.Join(archive.WriteHeader(&tar.Header{Name: "bin/empty"}), archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	if err := s.Unpack(write(t, s, "../good.tgz", bundle.String())); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Get("bin/empty"); err != nil {
		t.Error(err)
	}
	if s.Unpack(write(t, s, "../bad.tgz", "this is plain text")) == nil {
		t.Error("unpacked plain text")
	}
}

func TestSums(t *testing.T) {
	s := newStore(t)
	hello := filepath.Join(s.Root, "tools/hello")
	sums, err := ReadSums(write(t, s, "SUMS", helloSum+"  "+hello+"\n\n"))
	if len(sums) != 1 || err != nil {
		t.Fatalf("ReadSums = %v, %v", sums, err)
	}
	if err := Verify([]string{hello}, sums); err != nil {
		t.Error(err)
	}
	write(t, s, "tools/hello", "jello")
	if Verify([]string{hello}, sums) == nil {
		t.Error("a changed file passed")
	}
	if _, err := Digest(s.Root); err == nil {
		t.Error("hashed a folder")
	}
}
