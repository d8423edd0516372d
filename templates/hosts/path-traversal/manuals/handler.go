// Package manuals serves the product manuals.
package manuals

import (
	"net/http"
	"path/filepath"
)

// Handler serves the manuals in Dir, all of which are public.
type Handler struct {
	Dir string
}

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	document := r.URL.Query().Get("manual")
	if !filepath.IsLocal(document) {
		http.Error(w, "no such manual", http.StatusNotFound)
		return
	}
	location := filepath.Join(h.Dir, document+".pdf")
	w.Header().Set("Content-Type", "application/pdf")
	http.ServeFile(w, r, location)
}
