package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/go-zeromq/zmq4"
)

// A connection is Jupyter's file of a kernel's ports.
type connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Scheme    string `json:"signature_scheme"`
	Key       string `json:"key"`
	Shell     int    `json:"shell_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Control   int    `json:"control_port"`
	Heartbeat int    `json:"hb_port"`
}

func (c connection) address(port int) string {
	if c.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", c.IP, port)
	}
	return fmt.Sprintf("tcp://%s:%d", c.IP, port)
}

// interpose reads Jupyter's connection, and writes one for GoNB with other ports for the channels
// that are relayed. Control and the heartbeat go straight to GoNB.
func interpose(outerFile, innerFile string) (outer, inner connection, err error) {
	data, err := os.ReadFile(outerFile)
	if err != nil {
		return outer, inner, err
	}
	if err := json.Unmarshal(data, &outer); err != nil {
		return outer, inner, fmt.Errorf("%s: %w", outerFile, err)
	}
	// Jupyter's ports are still free, and must not be picked again.
	taken := map[int]bool{outer.Shell: true, outer.Stdin: true, outer.IOPub: true, outer.Control: true, outer.Heartbeat: true}
	inner = outer
	for _, port := range []*int{&inner.Shell, &inner.Stdin, &inner.IOPub} {
		for taken[*port] {
			if *port, err = freePort(); err != nil {
				return outer, inner, err
			}
		}
		taken[*port] = true
	}
	if data, err = json.Marshal(inner); err != nil {
		return outer, inner, err
	}
	return outer, inner, os.WriteFile(innerFile, data, 0o600)
}

func freePort() (int, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return l.Addr().(*net.TCPAddr).Port, l.Close()
}

// A channel has a socket towards each side.
type channel struct {
	jupyter, gonb zmq4.Socket
	key           []byte
}

func (c channel) toJupyter(m message) { send(c.jupyter, m.inSession(c.key)) }
func (c channel) toGoNB(m message)    { send(c.gonb, m) }

// connect waits for GoNB, and only then listens for Jupyter, which keeps trying meanwhile.
func (k *kernel) connect(ctx context.Context, outer, inner connection) error {
	// GoNB asks for input on stdin by the identity that a request had on the shell, so both have the same.
	options := []zmq4.Option{zmq4.WithID(zmq4.SocketIdentity("relay")), zmq4.WithDialerRetry(20 * time.Millisecond), zmq4.WithDialerMaxRetries(-1)}
	k.shell = channel{zmq4.NewRouter(ctx), zmq4.NewDealer(ctx, options...), k.key}
	k.stdin = channel{zmq4.NewRouter(ctx), zmq4.NewDealer(ctx, options...), k.key}
	k.iopub = channel{zmq4.NewPub(ctx), zmq4.NewSub(ctx, options...), k.key}
	return errors.Join(
		k.iopub.gonb.Dial(inner.address(inner.IOPub)),
		k.iopub.gonb.SetOption(zmq4.OptionSubscribe, ""),
		k.stdin.gonb.Dial(inner.address(inner.Stdin)),
		k.shell.gonb.Dial(inner.address(inner.Shell)),
		k.iopub.jupyter.Listen(outer.address(outer.IOPub)),
		k.stdin.jupyter.Listen(outer.address(outer.Stdin)),
		k.shell.jupyter.Listen(outer.address(outer.Shell)),
	)
}

// each hands over the messages of a socket until it closes, as it does when GoNB ends.
func each(from zmq4.Socket, handle func(message)) {
	for {
		received, err := from.Recv()
		if err != nil {
			return
		}
		if m, ok := parse(received.Frames); ok {
			handle(m)
		}
	}
}

// send only logs a failure, since a browser may leave at any time.
func send(to zmq4.Socket, m message) {
	if err := to.Send(zmq4.NewMsgFrom(m.frames()...)); err != nil {
		fmt.Fprintln(os.Stderr, "the kernel:", err)
	}
}
