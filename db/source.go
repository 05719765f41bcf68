package db

// Note is something odd that a check saw and worked around.
type Note struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}
