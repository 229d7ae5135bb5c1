package corpus

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"csp4sdg/datasets"
)

// pinInvented pins avalonlogs to an invented archive for the length of a test, and returns that.
func pinInvented(t *testing.T) string {
	return pinGames(t, files{"repo/game": logsGame})
}

func pinGames(t *testing.T, games files) string {
	c, _, err := games.load(t, ".")
	must(t, err)
	real := pins[datasets.AvalonLogs]
	invented := real
	invented.digest = c.Digest
	pins[datasets.AvalonLogs] = invented
	t.Cleanup(func() { pins[datasets.AvalonLogs] = real })
	return games.tarGz(t)
}

func serve(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func fetch(t *testing.T, l *Library) (*Corpus, string, error) {
	var log strings.Builder
	l.Log = &log
	c, err := l.Load(t.Context(), datasets.AvalonLogs)
	return c, log.String(), err
}

func visible(t *testing.T, dir string) []string {
	entries, err := os.ReadDir(dir)
	must(t, err)
	var names []string
	for _, e := range entries {
		if e.Name() != ".lock" {
			names = append(names, e.Name())
		}
	}
	return names
}

func TestDownloadIsCachedAndMended(t *testing.T) {
	archive, cache := pinInvented(t), files{".partial-of-a-killed-run": "x"}.folder(t)
	var requests atomic.Int32
	mirror := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = io.WriteString(w, archive)
	})
	want := func(n int32, logged string) {
		t.Helper()
		c, log, err := fetch(t, &Library{Cache: cache, Mirror: mirror})
		must(t, err)
		if c.Simulated() || requests.Load() != n || !strings.Contains(log, logged) {
			t.Errorf("got %s after %d requests, not %d, and the log %q", c.Name, requests.Load(), n, log)
		}
		same(t, "the cache", visible(t, cache), []string{"avalonlogs.tar.gz"})
	}
	want(1, "downloading")
	want(1, "")
	must(t, os.WriteFile(filepath.Join(cache, "avalonlogs.tar.gz"), []byte(archive[:40]), 0o666))
	want(2, "the cached copy is of no use")
}

func TestTwoDownloadsAtOnce(t *testing.T) {
	archive, cache := pinInvented(t), t.TempDir()
	mirror := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, archive) })
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			if c, _, err := fetch(t, &Library{Cache: cache, Mirror: mirror}); err != nil || c.Simulated() {
				t.Errorf("got %v, %v", c, err)
			}
		})
	}
	both.Wait()
	same(t, "the cache", visible(t, cache), []string{"avalonlogs.tar.gz"})
}

func TestBadDownloadsLeaveNothing(t *testing.T) {
	archive := pinInvented(t)
	defer func(d time.Duration) { patience = d }(patience)
	patience = time.Second
	for want, body := range map[string]string{
		"not those of commit": files{"repo/game": logsGame + " "}.tarGz(t),
		"cut short":           archive[:len(archive)/2],
		"not a .tar.gz":       "<html>Sign in to the network</html>",
		"silent":              archive[:20],
	} {
		cache := t.TempDir()
		_, _, err := fetch(t, &Library{Cache: cache, Mirror: serve(t, func(w http.ResponseWriter, r *http.Request) {
			if _, _ = io.WriteString(w, body); want == "silent" {
				w.(http.Flusher).Flush()
				<-r.Context().Done()
			}
		})})
		wantError(t, err, want)
		same(t, "the cache", visible(t, cache), []string(nil))
	}
}

func TestSimulatedGamesStandInAndSayWhy(t *testing.T) {
	forbidden := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a download was tried") })
	for why, l := range map[string]*Library{
		"downloads are off": {Offline: true, Mirror: forbidden},
		"holds neither":     {Offline: true, Mirror: forbidden, Dir: t.TempDir()},
		"404":               {Mirror: serve(t, http.NotFound)},
	} {
		l.Cache = t.TempDir()
		c, log, err := fetch(t, l)
		must(t, err)
		if c.Name != "simulated-avalonlogs" || !strings.Contains(log, why) || !strings.Contains(log, "SIMULATED") {
			t.Errorf("got %s and the log %q, want a word of %q", c.Name, log, why)
		}
	}
	_, _, err := fetch(t, &Library{Mirror: forbidden, Dir: t.TempDir(), Cache: t.TempDir()})
	wantError(t, err, "holds neither avalonlogs.tar.gz")
}

func TestDataFolder(t *testing.T) {
	archive := pinInvented(t)
	for logged, data := range map[string]files{
		"":                    {"avalonlogs.tar.gz": archive},
		"differs from commit": {"AvalonLogs/game": logsGame, "AvalonLogs/later": logsGame},
	} {
		c, log, err := fetch(t, &Library{Dir: data.folder(t), Offline: true})
		must(t, err)
		if c.Simulated() || !strings.Contains(log, logged) || (log == "") != (logged == "") {
			t.Errorf("got %s and the log %q, want %q", c.Name, log, logged)
		}
	}
	_, _, err := fetch(t, &Library{Dir: files{"avalonlogs.tar.gz": files{"a.json": nluGame}.tarGz(t)}.folder(t), Offline: true})
	wantError(t, err, "holds avalon-nlu, not avalonlogs")
}

func TestQuietHidesOnlyWhatIsKnown(t *testing.T) {
	unplayed := strings.Replace(logsGame, "SUCCESS", "PENDING", 1)
	pinned := files{"game": logsGame, "unfinished": unplayed}
	changed := files{"game": logsGame, "later": logsGame, "unfinished": unplayed}
	pinGames(t, pinned)
	for _, c := range []struct {
		quiet string
		games files
		warns bool
	}{{"1", pinned, false}, {"0", pinned, true}, {"1", changed, true}} {
		t.Setenv("CSP4SDG_OFFLINE", "1")
		t.Setenv("CSP4SDG_QUIET", c.quiet)
		t.Setenv("CSP4SDG_DATA", files{"avalonlogs.tar.gz": c.games.tarGz(t)}.folder(t))
		_, log, err := fetch(t, FromEnv())
		must(t, err)
		if strings.Contains(log, "skipped 1 of") != c.warns {
			t.Errorf("CSP4SDG_QUIET=%s, %d files: got the log %q", c.quiet, len(c.games), log)
		}
	}
}
