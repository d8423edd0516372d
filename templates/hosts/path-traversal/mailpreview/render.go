// Package mailpreview shows editors what a mail will look like.
package mailpreview

import (
	"errors"
	"html/template"
	"io"
	"net/http"
	"path/filepath"
)

// Render writes the layout that the editor picked, filled in with sample data.
func Render(w io.Writer, r *http.Request, layouts string, sample any) error {
	chosenName := r.PostFormValue("layout")
	if !filepath.IsLocal(chosenName) {
		return errors.New("no such layout")
	}
	parsed, err := template.ParseFiles(filepath.Join(layouts, chosenName))
	if err != nil {
		return err
	}
	return parsed.Execute(w, sample)
}
