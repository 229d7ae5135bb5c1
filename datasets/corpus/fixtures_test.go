package corpus

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Invented games, each with the traps of its corpus.

const logsGame = `{"players": [{"name": "ANN"}, {"name": "BO"}, {"name": "CY"}, {"name": "DI"}, {"name": "ED"}], "later": {"key": 1},
"outcome": {"assassinated": "CY", "votes": [{"ANN": true, "BO": false}], "roles": [
 {"name": "ED", "role": "MORGANA"}, {"name": "BO", "role": "EVIL MINION", "assassin": true}, {"name": "ANN", "role": "MERLIN"},
 {"name": "CY", "role": "LOYAL FOLLOWER"}, {"name": "DI", "role": "PERCIVAL"}]},
"missions": [
 {"state": "SUCCESS", "numFails": 1, "failsRequired": 2, "team": ["ANN", "BO"], "proposals": [
  {"proposer": "CY", "team": ["CY", "DI"], "votes": ["CY"]}, {"proposer": "DI", "team": ["ANN", "BO"], "votes": ["ANN", "BO", "ED"]}]},
 {"state": "PENDING", "team": [], "proposals": [{"proposer": "ED", "team": ["ED", "BO"], "votes": []}]}]}`

const nluGame = `{"users": {"1": {"name": "p1", "role": "merlin", "index": 1}, "2": {"name": "p2", "role": "servant-1", "index": 2},
 "3": {"name": "p3", "role": "servant-2", "index": 3}, "4": {"name": "p4", "role": "assassin", "index": 4}},
"messages": {
 "10": {"player": "system", "msg": "quest failed!"},
 "2": {"player": "system", "msg": "p1 proposed a party: p1, p2"},
 "3": {"player": "p2", "msg": "take four"},
 "4": {"player": "system", "msg": "p1 proposed a party: p1, p4"},
 "9": {"player": "system", "msg": "party vote outcome: p1: yes, p2: yes, p3: no, p4: yes"},
 "11": {"player": "system", "msg": "p2 proposed a party: p2, p3"},
 "12": {"player": "system", "msg": "party vote outcome: p1: yes, p2: yes, p3: yes, p4: no"},
 "13": {"player": "system", "msg": "quest failed!"},
 "14": {"player": "system", "msg": "good won for now, but the assassin..."},
 "15": {"player": "p4", "msg": "it is one"},
 "16": {"player": "system", "msg": "the assassin identified merlin, thus evil wins!."},
 "17": {"player": "system", "msg": "### proposed a party: p9"}}}`

const mafiaNodes = `id,creation_time,property1,property3,type
1,2030-01-01 10:00:00.1,,,source
2,2030-01-01 10:00:01,Zed Quill,,mafioso
3,2030-01-01 10:00:02,Moe Finch,2030-01-01 10:01:00.2,bystander
4,2030-01-01 10:00:03,Abe Larch,2030-01-01 10:02:01,bystander
5,2030-01-01 10:01:05,Kit Heron,,bystander
6,2030-01-01 10:01:06,Lou Never,,bystander
`

const mafiaInfo = `id,creation_time,type,origin_id,contents
9,2030-01-01 10:01:30,vote,2,Zed Quill: Abe Larch
1,2030-01-01 10:00:00.5,info,1,Phase Change to Nighttime
2,2030-01-01 10:00:30,text,2,Zed Quill: a secret
3,2030-01-01 10:00:40,vote,2,Zed Quill: Moe Finch
4,2030-01-01 10:01:00,info,1,Phase Change to Daytime
5,2030-01-01 10:01:00.3,info,1,Phase Change to Daytime
7,2030-01-01 10:01:20,text,5,"Kit Heron: so: hello, all"
8,2030-01-01 10:01:25,vote,4,Abe Larch: Zed Quill
10,2030-01-01 10:02:00,info,1,Phase Change to Nighttime
11,2030-01-01 10:03:00,info,1,Phase Change to Daytime
`

type files map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) folder(t testing.TB) string {
	dir := t.TempDir()
	for name, content := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

func (f files) tarGz(t testing.TB) string {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		must(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(f[name]))}))
		_, err := archive.Write([]byte(f[name]))
		must(t, err)
	}
	must(t, archive.Close())
	must(t, zipped.Close())
	return data.String()
}

func (f files) zip(t testing.TB) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range f {
		w, err := archive.Create(name)
		must(t, err)
		_, err = w.Write([]byte(content))
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}

// load reads one of the files, or all of them if name is ".", and returns what was logged too.
func (f files) load(t testing.TB, name string) (*Corpus, string, error) {
	var log strings.Builder
	c, err := (&Library{Offline: true, Log: &log}).Load(t.Context(), filepath.Join(f.folder(t), name))
	return c, log.String(), err
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}
