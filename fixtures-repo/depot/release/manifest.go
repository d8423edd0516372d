package release

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"sort"
	"strings"
)

// Manifest is what a publisher says about an artifact.
type Manifest struct {
	Name     string   `json:"name"`
	Version  Version  `json:"version"`
	Requires []string `json:"requires"`
	Owner    *Owner   `json:"owner"`
}

// Owner is the team to ask about an artifact.
type Owner struct {
	Team string `json:"team"`
}

// Retention says how many releases to keep.
type Retention struct {
	Keep int
}

// ReadManifest decodes what a publisher sent, and tidies it.
func ReadManifest(r io.Reader) (*Manifest, error) {
	var parsedDocument Manifest
	source := json.NewDecoder(r)
	source.DisallowUnknownFields()
	if err := source.Decode(&parsedDocument); err != nil {
		return nil, err
	}
	cleanedName := Slug(parsedDocument.Name)
	if cleanedName == "" {
		return nil, errors.New("the manifest has no name")
	}
	parsedDocument.Name = cleanedName
	return &parsedDocument, nil
}

// Describe returns one line for a listing.
func (m *Manifest) Describe() string {
	versionText := strings.ReplaceAll(strings.Trim(fmt.Sprint(m.Version), "[]"), " ", ".")
	summaryParts := []string{m.Name, versionText}
	if m.Owner != nil && m.Owner.Team != "" {
		summaryParts = append(summaryParts, "by "+m.Owner.Team)
	}
	if count := len(m.Requires); count > 0 {
		summaryParts = append(summaryParts, fmt.Sprintf("(needs %d)", count))
	}
	return strings.Join(summaryParts, " ")
}

// Expired returns the versions that a policy lets go, lowest first. With no policy, all are kept.
func Expired(published []Version, policy *Retention) []Version {
	candidates := slices.Clone(published)
	slices.SortFunc(candidates, slices.Compare[Version])
	if policy == nil {
		return nil
	}
	limit := max(policy.Keep, 1)
	removedCount := max(len(candidates)-limit, 0)
	return candidates[:removedCount]
}

// Unmet returns what an artifact needs, directly or not, that nobody has published.
func Unmet(index map[string]*Manifest, root string) []string {
	var missingNames []string
	seen := map[string]bool{}
	for pending := []string{root}; len(pending) > 0; pending = pending[1:] {
		current := pending[0]
		if seen[current] {
			continue
		}
		seen[current] = true
		found := index[current]
		if found == nil {
			missingNames = append(missingNames, current)
			continue
		}
		needs := found.Requires
		pending = append(pending, needs...)
	}
	sort.Strings(missingNames)
	return missingNames
}

// Resolve turns a channel such as "stable" into the file that it stands for.
func Resolve(channels map[string]*Manifest, channel string) (string, error) {
	cleanedKey := strings.ToLower(channel)
	latestItem, ok := channels[cleanedKey]
	if !ok {
		return "", ErrUnknown
	}
	filename := Slug(fmt.Sprint(latestItem.Version)) + ".tgz"
	return path.Join(latestItem.Name, filename), nil
}

var mediaTypes = map[string]string{".tgz": "application/gzip", ".json": "application/json", ".txt": "text/plain"}

// MediaType says how an artifact should be served.
func MediaType(artifact string) string {
	cleanedName := strings.ToLower(artifact)
	result := "application/octet-stream"
	if known, ok := mediaTypes[path.Ext(cleanedName)]; ok {
		result = known
	}
	if strings.HasPrefix(result, "text/") {
		result += "; charset=utf-8"
	}
	return result
}
