// Package release describes versions, and what was published under them.
package release

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ErrUnknown means that nothing was published under a name.
var ErrUnknown = errors.New("no such release")

// Version is a dotted number, most significant first.
type Version []int

// ParseVersion reads "1.4.2" or "v1.4.2".
func ParseVersion(text string) (Version, error) {
	parts := strings.Split(strings.TrimPrefix(text, "v"), ".")
	result := make(Version, 0, len(parts))
	for _, part := range parts {
		value, err := strconv.ParseUint(part, 10, 16)
		if err != nil {
			return nil, fmt.Errorf("version %q: %w", text, err)
		}
		result = append(result, int(value))
	}
	if len(result) > 4 {
		return nil, fmt.Errorf("version %q is too long", text)
	}
	return result, nil
}

// ParseRef splits "lint@1.4" at the at sign.
func ParseRef(ref string) (string, Version, error) {
	cleanedText := strings.TrimSpace(ref)
	parts := strings.SplitN(cleanedText, "@", 2)
	if len(parts) < 2 {
		return "", nil, fmt.Errorf("%q names no version", ref)
	}
	parsed, err := ParseVersion(parts[1])
	if err != nil {
		return "", nil, err
	}
	return parts[0], parsed, nil
}

// Newest picks the highest version that starts with series.
func Newest(published []Version, series Version) (Version, error) {
	var candidates []Version
	for _, item := range published {
		size := min(len(item), len(series))
		if slices.Equal(item[:size], series) {
			candidates = append(candidates, item)
		}
	}
	if len(candidates) == 0 {
		return nil, ErrUnknown
	}
	slices.SortFunc(candidates, slices.Compare[Version])
	latest := candidates[len(candidates)-1]
	return latest, nil
}

// Slug turns a title into something that can stand in a link.
func Slug(title string) string {
	sourceText := strings.ToLower(title)
	var buffer strings.Builder
	for i := 0; i < len(sourceText); i++ {
		switch current := sourceText[i]; {
		case 'a' <= current && current <= 'z', '0' <= current && current <= '9':
			buffer.WriteByte(current)
		case !strings.HasSuffix(buffer.String(), "-"):
			buffer.WriteByte('-')
		}
	}
	return strings.Trim(buffer.String(), "-")
}

// LargestJump returns the most that an artifact grew from one release to the next.
func LargestJump(sizes []int64) int64 {
	var result int64
	for index := 1; index < len(sizes); index++ {
		previous, current := sizes[index-1], sizes[index]
		result = max(result, current-previous)
	}
	return result
}

// Rollback returns what was live the given number of releases ago.
func Rollback(published []Version, steps int) (Version, error) {
	latestItems := slices.Clone(published)
	slices.SortFunc(latestItems, slices.Compare[Version])
	slices.Reverse(latestItems)
	if steps < 0 || steps >= len(latestItems) {
		return nil, ErrUnknown
	}
	selected := latestItems[steps]
	return slices.Clone(selected), nil
}
