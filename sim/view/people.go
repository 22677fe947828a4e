package view

// Store is a cap that several resources share, and their total.
type Store struct {
	Place
	Name   string `json:"name"`
	Amount string `json:"amount"`
	Cap    string `json:"cap"`
}

// Job is one that workers can be assigned to.
type Job struct {
	Place
	Name     string `json:"name"`
	Assigned string `json:"assigned"`
	Max      string `json:"max,omitempty"`
	// Workers names the resource that it occupies, and Free is how many of those have no job.
	Workers string `json:"workers"`
	Free    string `json:"free"`
	// Open is true if one more can be assigned.
	Open     bool   `json:"open"`
	Produces string `json:"produces,omitempty"`
	Output   string `json:"output,omitempty"`
}

// Player is who plays the seat.
type Player struct {
	Place
	Name   string `json:"name"`
	Online bool   `json:"online"`
	// Real is true of a person, who comes and goes by command.
	Real bool `json:"real,omitempty"`
	// Stopped is true once they have been away for so long that production has stopped.
	Stopped bool `json:"stopped,omitempty"`
	// OfflineRate and OfflineCap, in seconds, are what would hold if they left now. There may be no cap.
	OfflineRate string `json:"offlineRate,omitempty"`
	OfflineCap  string `json:"offlineCap,omitempty"`
	// Played is in ticks.
	Played int64 `json:"played"`
}
