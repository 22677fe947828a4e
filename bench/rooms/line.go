package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net"
	"net/http"
	"sync/atomic"
)

// A line is one person's connections to the server, with a count of their bytes.
type line struct {
	url            string
	client         http.Client
	messages, wire atomic.Int64
}

func newLine(url string) *line {
	l := &line{url: url}
	l.client.Transport = &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return countedConn{conn, &l.wire}, err
	}}
	return l
}

func (l *line) reset() {
	l.messages.Store(0)
	l.wire.Store(0)
}

func (l *line) open(ctx context.Context, method, path string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, l.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := l.client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body) // The status is the error, with or without it.
		return nil, fmt.Errorf("%s: %s %s", path, response.Status, answer)
	}
	l.messages.Add(int64(len(body)))
	return countedBody{response.Body, &l.messages}, nil
}

// post sends a value as JSON, and reads the answer into another unless that is nil.
func (l *line) post(ctx context.Context, path string, value, answer any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	response, err := l.open(ctx, "POST", path, body)
	if err != nil {
		return err
	}
	defer response.Close()
	if answer == nil {
		return nil
	}
	return json.NewDecoder(response).Decode(answer)
}

// events gives the name and the data of each server-sent event.
func events(stream io.Reader) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		lines := bufio.NewScanner(stream)
		lines.Buffer(nil, 1<<26)
		for name := ""; lines.Scan(); {
			field, value, _ := bytes.Cut(lines.Bytes(), []byte(": "))
			if string(field) == "event" {
				name = string(value)
			}
			if string(field) == "data" && !yield(name, value) {
				return
			}
		}
	}
}

type countedConn struct {
	net.Conn
	count *atomic.Int64
}

func (c countedConn) Read(p []byte) (int, error) { return countedBody{c.Conn, c.count}.Read(p) }

func (c countedConn) Write(p []byte) (int, error) {
	c.count.Add(int64(len(p)))
	return c.Conn.Write(p)
}

type countedBody struct {
	io.ReadCloser
	count *atomic.Int64
}

func (c countedBody) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	c.count.Add(int64(n))
	return n, err
}
