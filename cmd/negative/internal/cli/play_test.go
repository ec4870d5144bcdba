package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestPlayServesItsBoardUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	output, stdout := io.Pipe()
	status := make(chan ExitStatus, 1)
	go func() {
		defer stdout.Close()
		status <- Main(ctx, []string{"play", "-BA/BBB", "--rules", "impartial", "--port", "0"}, nil, stdout, io.Discard)
	}()
	defer func() {
		if interrupt(); <-status != exitInterrupted {
			t.Error("the exit status is not that of an interruption")
		}
	}()

	address, err := bufio.NewReader(output).ReadString('\n')
	if err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("printed %q, error %v", address, err)
	}
	response, err := http.PostForm(strings.TrimSpace(address)+"api/position", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !strings.HasPrefix(string(body), `{"start":"-BA/BBB","rules":"impartial",`) {
		t.Errorf("an address with no game gives %s", body)
	}
}
