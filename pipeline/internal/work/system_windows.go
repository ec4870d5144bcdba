package work

import "golang.org/x/sys/windows"

func freeDisk(dir string) (int64, error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}

// PeakMemory returns the most bytes that this process has had resident, or 0 if that is not known.
func PeakMemory() int64 { return 0 }
