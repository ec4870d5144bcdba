package kernel

import "testing"

func TestReplyWithoutAVX512(t *testing.T) {
	defer func(wide bool) { replyWide = wide }(replyWide)
	replyWide = false
	checkReply(t, New(false))
}
