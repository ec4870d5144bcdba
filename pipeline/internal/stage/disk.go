package stage

import "path/filepath"

// FreeDisk returns the bytes that can be written where a folder is, or will be once it is made.
func FreeDisk(dir string) (int64, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return 0, err
	}
	for {
		free, err := freeDisk(dir)
		if err == nil || dir == filepath.Dir(dir) {
			return free, err
		}
		dir = filepath.Dir(dir)
	}
}
