// Package manifest records what a reproduction wrote, and from what, and names what differs in another.
package manifest

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Name is the manifest's file in a folder of results. It is written last: without it, a folder is not whole.
const Name = "manifest.json"

// Version is that of the format.
const Version = 1

// A Manifest has no date and no path in it, so that the same run gives the same bytes.
type Manifest struct {
	Version   int    `json:"version"`
	Release   string `json:"release"`
	Commit    string `json:"commit"`
	Simulated bool   `json:"simulated"`
	// Data holds, by name, the paper's corpora and every other that a study read.
	Data       map[string]Data   `json:"data"`
	Studies    []string          `json:"studies"`
	Parameters Parameters        `json:"parameters"`
	Seeds      map[string]uint64 `json:"seeds"`
	// Earlier holds the studies that were kept from a run with another commit or seed.
	Earlier map[string]Run `json:"earlier,omitempty"`
	// Outputs holds the SHA-256 of each file.
	Outputs map[string]string `json:"outputs"`
}

// A Run is what a study's results depend on, besides the data.
type Run struct {
	Commit string `json:"commit"`
	Seed   uint64 `json:"seed"`
}

// RunOf returns the run that a study's files come from.
func (m *Manifest) RunOf(study string) Run {
	if run, ok := m.Earlier[study]; ok {
		return run
	}
	return Run{m.Commit, m.Seeds["studies"]}
}

// Merge adds the studies and outputs of an older manifest of the same folder that m has not replaced.
func (m *Manifest) Merge(old *Manifest) {
	for _, study := range old.Studies {
		if slices.Contains(m.Studies, study) {
			continue
		}
		if run := old.RunOf(study); run != m.RunOf(study) {
			if m.Earlier == nil {
				m.Earlier = map[string]Run{}
			}
			m.Earlier[study] = run
		}
		m.Studies = append(slices.Clip(m.Studies), study)
	}
	for name, digest := range old.Outputs {
		m.Outputs[name] = cmp.Or(m.Outputs[name], digest)
	}
	m.AddData(old.Data)
}

// AddData adds the corpora that m does not have yet.
func (m *Manifest) AddData(data map[string]Data) {
	for name, corpus := range data {
		m.Data[name] = cmp.Or(m.Data[name], corpus)
	}
}

// Data says which games a corpus had.
type Data struct {
	Games  int    `json:"games"`
	Digest string `json:"digest"`
}

// Parameters are the solver's, wherever a study does not vary them.
type Parameters struct {
	Reading         string     `json:"reading"`
	IG              string     `json:"ig"`
	AssertionWeight float64    `json:"assertion_weight"`
	Lambda          float64    `json:"lambda"`
	Beta            float64    `json:"beta"`
	Weights         [3]float64 `json:"weights"`
}

// Digest returns the digest that a manifest keeps of a file.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Read returns the manifest of a folder.
func Read(dir string) (*Manifest, error) {
	file := filepath.Join(dir, Name)
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var m Manifest
	err = json.Unmarshal(data, &m)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", file, err)
	case m.Version > Version:
		return nil, fmt.Errorf("%s: version %d needs a newer csp4sdg", file, m.Version)
	case m.Version < 1 || len(m.Outputs) == 0:
		return nil, fmt.Errorf("%s is no manifest of csp4sdg's", file)
	}
	for name := range m.Outputs {
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%s: the output %q is outside its folder", file, name)
		}
	}
	return &m, nil
}

// Marshal returns the manifest's file.
func (m *Manifest) Marshal() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}
