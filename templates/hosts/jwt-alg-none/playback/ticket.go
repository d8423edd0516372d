// Package playback decides who may stream a video.
package playback

import (
	"crypto/hmac"
	"crypto/sha256"
	"io"
	"time"
)

// Ticket is the decoded JWT from a playback URL.
type Ticket struct {
	Alg, VideoID, Unsigned string
	NotAfter               time.Time
	Signature              []byte
}

// Remaining says for how much longer the ticket lets its holder watch the video.
func (t Ticket) Remaining(videoID string, key []byte) (time.Duration, error) {
	if t.Alg != "HS256" {
		return 0, nil
	}
	checksum := hmac.New(sha256.New, key)
	if _, err := io.WriteString(checksum, t.Unsigned); err != nil {
		return 0, err
	}
	if !hmac.Equal(t.Signature, checksum.Sum(nil)) {
		return 0, nil
	}
	remaining := time.Until(t.NotAfter)
	if t.VideoID != videoID || remaining < 0 {
		return 0, nil
	}
	return remaining, nil
}
