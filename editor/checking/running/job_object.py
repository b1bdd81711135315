"""On Windows, a job object ends the programs under check when Gridwright ends, even if its console is just closed."""

import sys

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes
    from functools import cache

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _SET_QUOTA_AND_TERMINATE = 9, 0x2000, 0x0101

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
        )

    class _ExtendedLimits(ctypes.Structure):
        _fields_ = (("basic", _BasicLimits), ("counters", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4))

    @cache
    def _job() -> wintypes.HANDLE:
        """Never closed: the system does that when this process ends."""
        job, limits = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None)), _ExtendedLimits()
        limits.basic.flags = _KILL_ON_CLOSE
        _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        return job

    def end_with_this_process(pid: int) -> None:
        """The processes that it starts from now on are in the job too."""
        if process := _kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid):
            _kernel.AssignProcessToJobObject(_job(), wintypes.HANDLE(process))
            _kernel.CloseHandle(wintypes.HANDLE(process))

else:

    def end_with_this_process(pid: int) -> None:
        """Here a closed terminal sends a signal, which the command line handles."""
