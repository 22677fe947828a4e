package num

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

func TestEdges(t *testing.T) {
	data, err := os.ReadFile("testdata/edges.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		input, want, _ := strings.Cut(line, " ⇒ ")
		words := append(strings.Fields(input), "0")
		got := outcome(func() Number { return operations[words[0]](parse(words[1]), parse(words[2])) })
		if _, notNumber := Parse(want); got != want && (notNumber == nil || !strings.HasPrefix(got, want)) {
			t.Errorf("%s ⇒ %s, want %s", input, got, want)
		}
	}
}

func TestAVastAngleIsStillAnAngle(t *testing.T) {
	for _, a := range []Number{parse("1e34"), parse("1e1000000"), parse("-7e9000000000000000")} {
		sum := a.Sin().Mul(a.Sin()).Add(a.Cos().Mul(a.Cos()))
		if sum.RoundPlaces(32).Cmp(one) != 0 {
			t.Errorf("sin² + cos² of %v = %v", a, sum)
		}
	}
}

func TestString(t *testing.T) {
	for text, want := range map[string]string{
		"15": "15", "+015.00": "15", "-.10": "-0.1", "-0": "0", "0e99999999999999999999": "0", "5.": "5", "12.5e-1": "1.25",
		"1e309": "1e309", "-15E+308": "-1.5e309", "1e-7": "0.0000001", "9.9e-8": "9.9e-8", "1e-99999999999999999999": "0",
		"1e33": "1" + strings.Repeat("0", 33), strings.Repeat("9", 35): "1e35", "1000000000000000001": "1000000000000000001",
	} {
		if got := parse(text).String(); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"", "-", ".", "e5", "1e", "1e+", "1.2.3", "1,5", " 1", "--1", "+-1", "NaN", "Inf", "0x10", "1_0", "1e1.5"} {
		if a, err := Parse(text); err == nil {
			t.Errorf("%q was read as %v", text, a)
		}
	}
	for _, text := range []string{"1e9000000000000001", "1e99999999999999999999", "9.9999999999999999999999999999999999e9000000000000000"} {
		if _, err := Parse(text); !errors.Is(err, ErrOverflow) {
			t.Errorf("%q: %v, want overflow", text, err)
		}
	}
}

func TestParseRoundsAsApdDoes(t *testing.T) {
	r := seeded()
	for range 5000 {
		tail := []string{"5", "50000000000", "50000000001", "49999999999", "0000001"}[r.IntN(5)]
		digits := bigOf(padded(anyNumber(r, 0)).coefficient()).String() + tail
		point := r.IntN(len(digits))
		text := fmt.Sprintf("%s.%se%d", digits[:point], digits[point:], r.IntN(100)-50)
		want, _, _ := apd.NewFromString(text)
		agree(t, parse(text), rounded(t, want), text)
	}
}

func TestTextAndBinaryComeBack(t *testing.T) {
	r := seeded()
	for range 5000 {
		a := anyNumber(r, 50)
		var fromJSON, fromBinary Number
		text, _ := json.Marshal(a)
		data, _ := a.AppendBinary(nil)
		if err := errors.Join(json.Unmarshal(text, &fromJSON), fromBinary.UnmarshalBinary(data)); err != nil {
			t.Fatal(a, err)
		}
		agree(t, fromJSON, decimal(a), string(text))
		agree(t, fromBinary, decimal(a), data)
	}
}

func TestUnmarshalBinaryRefusesWhatIsNoNumber(t *testing.T) {
	for name, damage := range map[string]func(b []byte) []byte{
		"short":         func(b []byte) []byte { return b[1:] },
		"35 digits":     func(b []byte) []byte { b[15] = 0x7f; return b },
		"vast exponent": func(b []byte) []byte { b[23] = 0x80; return b },
		"negative zero": func(b []byte) []byte { b[0], b[15] = 0, 0x80; return b },
	} {
		data, _ := one.AppendBinary(nil)
		if new(Number).UnmarshalBinary(damage(data)) == nil {
			t.Errorf("%s was read", name)
		}
	}
}
