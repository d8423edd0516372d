package release

import (
	"fmt"
	"strings"
	"testing"
)

var published = []Version{{1, 10}, {2, 0}, {1, 2}}

func expect(t *testing.T, want string) func(...any) {
	return func(got ...any) {
		t.Helper()
		if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
			t.Errorf("got %s, want %s", text, want)
		}
	}
}

func TestParsing(t *testing.T) {
	expect(t, "lint [1 4] <nil>")(ParseRef(" lint@v1.4 "))
	for _, ref := range []string{"lint", "lint@1.x", "lint@1.2.3.4.5"} {
		if _, _, err := ParseRef(ref); err == nil {
			t.Errorf("accepted %q", ref)
		}
	}
}

func TestChoosingVersions(t *testing.T) {
	expect(t, "[1 10] <nil>")(Newest(published, Version{1}))
	expect(t, "[] no such release")(Newest(published, Version{3}))
	expect(t, "[1 2] <nil>")(Rollback(published, 2))
	expect(t, "[] no such release")(Rollback(published, 3))
	expect(t, "[[1 2]]")(Expired(published, &Retention{Keep: 2}))
	expect(t, "[]")(Expired(published, nil))
}

func TestNamesAndSizes(t *testing.T) {
	expect(t, "go-lint-2")(Slug("Go  Lint 2"))
	expect(t, "30")(LargestJump([]int64{10, 25, 20, 50}))
	expect(t, "text/plain; charset=utf-8")(MediaType("NOTES.TXT"))
	expect(t, "application/octet-stream")(MediaType("lint"))
}

func TestManifests(t *testing.T) {
	m, err := ReadManifest(strings.NewReader(`{"name": "Lint", "version": [1, 4], "requires": ["fmt", "vet"]}`))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "lint 1.4 (needs 2)")(m.Describe())
	expect(t, "fmt 2 by tools")((&Manifest{Name: "fmt", Version: Version{2}, Owner: &Owner{"tools"}}).Describe())
	expect(t, "[vet]")(Unmet(map[string]*Manifest{"lint": m, "fmt": {Requires: []string{"lint"}}}, "lint"))
	expect(t, "lint/1-4.tgz <nil>")(Resolve(map[string]*Manifest{"stable": m}, "Stable"))
	expect(t, "no such release")(Resolve(nil, "beta"))
	expect(t, "<nil> unexpected EOF")(ReadManifest(strings.NewReader("{")))
}
