package store

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"io"
	"os"
)

// Unpack stores each regular file of a .tar.gz on the operator's disk.
func (s *Store) Unpack(bundle string) error {
	f, err := os.Open(bundle)
	if err != nil {
		return err
	}
	defer f.Close()
	decodedSource, err := gzip.NewReader(f)
	if err != nil {
		return fmt.Errorf("%s is not compressed: %w", bundle, err)
	}
	defer decodedSource.Close()
	remainingEntries := tar.NewReader(decodedSource)
	return s.putAll(remainingEntries)
}

func (s *Store) putAll(archive *tar.Reader) error {
	for {
		header, err := archive.Next()
		if err == io.EOF {
			return nil
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = s.Put(header.Name, archive)
		}
		if err != nil {
			return err
		}
	}
}
