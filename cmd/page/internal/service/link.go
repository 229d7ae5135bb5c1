package service

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"strings"

	"csp4sdg/datasets/gamefile"
)

// linkPrefix starts the fragment of a link, and holds the format's version. A browser sends no fragment to a server.
const linkPrefix = "game1="

// link returns the fragment that holds a file, but not its name: gzipped, in Base64 for URLs.
func link(d *gamefile.Draft) (string, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, d.Text)
	err = errors.Join(err, w.Close())
	return linkPrefix + base64.RawURLEncoding.EncodeToString(packed.Bytes()), err
}

var errDamagedLink = errors.New("the link is damaged or cut short: ask for it again, or for the game's file")

// follow returns the game in a link's fragment.
func follow(fragment string) (*gamefile.Draft, error) {
	// A chat program may take the punctuation after a link for part of it.
	packed, ok := strings.CutPrefix(strings.TrimRight(fragment, ".,;:!?)]'"), linkPrefix)
	if !ok {
		return nil, errors.New("the link is damaged, or from a later version of this page")
	}
	r, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed)))
	if err != nil {
		return nil, errDamagedLink
	}
	text, err := io.ReadAll(io.LimitReader(r, gamefile.MaxBytes+1))
	if err != nil {
		return nil, errDamagedLink
	}
	if bytes.HasPrefix(text, []byte("{")) {
		return gamefile.Open("shared.json", text)
	}
	return gamefile.Open("shared.yaml", text)
}
