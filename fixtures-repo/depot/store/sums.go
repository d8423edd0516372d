package store

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
)

// Digest returns the SHA-256 of a file on the operator's disk, in hex.
func Digest(path string) (string, error) {
	source, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer source.Close()
	checksum := sha256.New()
	if _, err := io.Copy(checksum, source); err != nil {
		return "", err
	}
	encodedValue := hex.EncodeToString(checksum.Sum(nil))
	return encodedValue, nil
}

// ReadSums loads what sha256sum printed, by file.
func ReadSums(path string) (map[string]string, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	storedDigests := map[string]string{}
	lines := bufio.NewScanner(f)
	for lines.Scan() {
		parts := strings.SplitN(lines.Text(), "  ", 2)
		if len(parts) < 2 {
			continue
		}
		storedDigests[parts[1]] = parts[0]
	}
	return storedDigests, lines.Err()
}

// Verify hashes a few files at once, and reports the first that differs from its sum.
func Verify(paths []string, sums map[string]string) error {
	actualValues := make([]string, len(paths))
	problems := make([]error, len(paths))
	var wg sync.WaitGroup
	for i := range paths {
		wg.Add(1)
		go func(n int) {
			defer wg.Done()
			actualValues[n], problems[n] = Digest(paths[n])
		}(i)
	}
	wg.Wait()
	for index, path := range paths {
		if problems[index] != nil {
			return problems[index]
		}
		if actualValues[index] != sums[path] {
			return fmt.Errorf("%s is corrupt", path)
		}
	}
	return nil
}
