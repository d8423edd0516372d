package catalog

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

// fakeDB answers with one row, and like a real database refuses SQL with an unclosed quote.
type fakeDB struct {
	driver.Conn
	row       []driver.Value
	down      error
	uncounted bool
}

func (f fakeDB) Connect(context.Context) (driver.Conn, error) { return f, nil }
func (f fakeDB) Driver() driver.Driver                        { return nil }
func (f fakeDB) Close() error                                 { return nil }

func (f fakeDB) check(query string, args []driver.NamedValue) error {
	if strings.Count(query, "'")%2 != 0 || strings.Count(query, "?") != len(args) {
		return errors.New("syntax error")
	}
	return f.down
}

func (f fakeDB) QueryContext(_ context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	return &fakeRows{row: f.row}, f.check(query, args)
}

func (f fakeDB) ExecContext(_ context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	if f.uncounted {
		return driver.ResultNoRows, nil
	}
	return driver.RowsAffected(1), f.check(query, args)
}

type fakeRows struct{ row []driver.Value }

func (r *fakeRows) Columns() []string { return make([]string, len(r.row)) }
func (r *fakeRows) Close() error      { return nil }

func (r *fakeRows) Next(into []driver.Value) error {
	if r.row == nil {
		return io.EOF
	}
	copy(into, r.row)
	r.row = nil
	return nil
}

func open(t *testing.T, down error, row ...driver.Value) Catalog {
	db := sql.OpenDB(fakeDB{row: row, down: down})
	t.Cleanup(func() { db.Close() })
	return Catalog{db}
}

func TestNamesMayHoldQuotes(t *testing.T) {
	ctx, name := context.Background(), "o'clock"
	if got, err := open(t, nil, "1.4").Versions(ctx, name); !slices.Equal(got, []string{"1.4"}) || err != nil {
		t.Errorf("Versions = %q, %v", got, err)
	}
	if got, err := open(t, nil, 9.0, 2.0).Downloads(name); got != 4.5 || err != nil {
		t.Errorf("Downloads = %v, %v", got, err)
	}
	if got, err := open(t, nil, "lint", "1.4").Identify(name); got != "lint@1.4" || err != nil {
		t.Errorf("Identify = %q, %v", got, err)
	}
	if got, err := open(t, nil).Yank(ctx, 1, name); !got || err != nil {
		t.Errorf("Yank = %v, %v", got, err)
	}
	if err := open(t, nil).Unwatch(name); err != nil {
		t.Errorf("Unwatch: %v", err)
	}
}

func TestAnUnknownCountIsAnError(t *testing.T) {
	db := sql.OpenDB(fakeDB{uncounted: true})
	defer db.Close()
	if _, err := (Catalog{db}).Yank(context.Background(), 1, "lint"); err == nil {
		t.Error("Yank guessed how many rows it changed")
	}
}

func TestOutagesAreReported(t *testing.T) {
	ctx, down := context.Background(), errors.New("down")
	c := open(t, down)
	_, versions := c.Versions(ctx, "lint")
	_, downloads := c.Downloads("tools")
	_, identify := c.Identify("2cf2")
	_, yank := c.Yank(ctx, 1, "lint")
	for i, err := range []error{versions, downloads, identify, yank, c.Unwatch("a@b")} {
		if !errors.Is(err, down) {
			t.Errorf("call %d: %v", i, err)
		}
	}
}
