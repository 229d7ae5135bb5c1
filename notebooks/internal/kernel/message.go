package kernel

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"time"
)

const (
	delimiter = "<IDS|MSG>"
	execute   = "execute_request"
	complete  = "complete_request"
)

// A message keeps its frames as they came, so that passing one on decodes little.
type message struct {
	route [][]byte // whom it is from or for, or its topic
	parts [][]byte
}

// The parts, after which any buffers follow.
const (
	signaturePart = iota
	headerPart
	parentPart
	metadataPart
	contentPart
)

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

type object = map[string]any

func parse(frames [][]byte) (m message, ok bool) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
	m = message{route: frames[:max(at, 0)], parts: frames[at+1:]}
	return m, at >= 0 && len(m.parts) > contentPart
}

func (m message) frames() [][]byte {
	return slices.Concat(m.route, [][]byte{[]byte(delimiter)}, m.parts)
}

// decode leaves out whatever a part lacks, or has in another form.
func decode[T any](part []byte) (value T) {
	_ = json.Unmarshal(part, &value)
	return value
}

func (m message) header() header  { return decode[header](m.parts[headerPart]) }
func (m message) parent() header  { return decode[header](m.parts[parentPart]) }
func (m message) content() object { return decode[object](m.parts[contentPart]) }

// cellID returns that of the cell which JupyterLab asks to run, if the message says.
func (m message) cellID() string {
	id, _ := decode[object](m.parts[metadataPart])["cellId"].(string)
	return id
}

func (m message) signature(key []byte) []byte {
	if len(key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, key)
	for _, part := range m.parts[headerPart : contentPart+1] {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (m message) signedWith(key []byte) bool {
	return hmac.Equal(m.parts[signaturePart], m.signature(key))
}

// session is the kernel's. GoNB answers in that of whoever asked, but JupyterLab takes a change of
// session for a restart, and drops the messages that it still holds. The server asks too, as a kernel starts.
var session = rand.Text()

// inSession returns one of GoNB's messages as the kernel's.
func (m message) inSession(key []byte) message {
	h := m.header()
	if h.Session == session {
		return m
	}
	h.Session = session
	return m.with(key, headerPart, h)
}

// with returns m with another value for one of its parts, signed again.
func (m message) with(key []byte, part int, value any) message {
	m.parts = slices.Clone(m.parts)
	m.parts[part] = encode(value)
	m.parts[signaturePart] = m.signature(key)
	return m
}

// child returns a signed message of our own, which m has led to.
func (m message) child(key []byte, kind string, content object) message {
	h := header{ID: rand.Text(), Type: kind, Session: session, Date: time.Now().UTC().Format(time.RFC3339), Version: "5.3"}
	c := message{parts: [][]byte{headerPart: encode(h), parentPart: m.parts[headerPart], metadataPart: []byte("{}"), contentPart: encode(content)}}
	c.parts[signaturePart] = c.signature(key)
	return c
}

// encode is given only what JSON can hold.
func encode(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}
