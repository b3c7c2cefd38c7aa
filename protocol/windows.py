"""The calls of Windows that Python lacks. Import it only there."""

import contextlib
import ctypes
import msvcrt
import sys
from ctypes import wintypes

assert sys.platform == "win32"  # which tells mypy too

CREATE_SUSPENDED = 0x4

_TERMINATE, _SET_QUOTA, _SUSPEND_RESUME, _QUERY_LIMITED, _SYNCHRONIZE = 0x1, 0x100, 0x800, 0x1000, 0x100000
_FOR_EVER = 0xFFFFFFFF
_LONGEST_PATH = 32768
_PROCESS_BASIC_INFORMATION = 0
_JOB_EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
_PIPE_LOCAL_INFORMATION, _PIPE_DISCONNECTED, _PIPE_CLOSING = 24, 1, 4
_LOCK_VIOLATION = 33
_FAR_OFFSET_HIGH = 1 << 30  # the upper half of an offset that no file reaches

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_native = ctypes.WinDLL("ntdll")
_kernel.OpenProcess.restype = _kernel.CreateJobObjectW.restype = wintypes.HANDLE


# Windows' structures on a 64-bit machine, with names only for the fields that are used.


class _ProcessBasics(ctypes.Structure):
    _fields_ = (("_before", ctypes.c_uint64 * 5), ("parent", ctypes.c_uint64))


class _JobLimits(ctypes.Structure):
    _fields_ = (("_before", ctypes.c_uint64 * 2), ("flags", wintypes.DWORD), ("_after", ctypes.c_uint64 * 15))


class _PipeInformation(ctypes.Structure):
    _fields_ = (("_before", wintypes.ULONG * 8), ("state", wintypes.ULONG), ("_after", wintypes.ULONG))


def _require(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def _require_status(status: int) -> None:
    if status < 0:
        raise ctypes.WinError(_native.RtlNtStatusToDosError(status))


def _open_process(pid: int, rights: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(_require(_kernel.OpenProcess(rights, False, pid)))


def _handle_of(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


class JobObject:
    """Its processes, and all that they start, are killed when it is closed or this process ends."""

    def __init__(self) -> None:
        self._handles = [wintypes.HANDLE(_require(_kernel.CreateJobObjectW(None, None)))]
        limits = _JobLimits(flags=_KILL_ON_CLOSE)
        size = ctypes.sizeof(limits)
        _require(_kernel.SetInformationJobObject(self._handles[0], _JOB_EXTENDED_LIMITS, ctypes.byref(limits), size))

    def adopt(self, pid: int) -> None:
        """Takes a process that was created suspended, and so has started no other, and lets it run."""
        process = _open_process(pid, _TERMINATE | _SET_QUOTA | _SUSPEND_RESUME)
        try:
            _require(_kernel.AssignProcessToJobObject(self._handles[0], process))
            _require_status(_native.NtResumeProcess(process))
        finally:
            _kernel.CloseHandle(process)

    def close(self) -> None:
        """Any thread may call it, and more than once: only one gets the handle, whose number will be used again."""
        with contextlib.suppress(IndexError):
            _kernel.CloseHandle(self._handles.pop())


class WatchedProcess:
    """Another process, watched for as long as this one runs. Every method may raise `OSError`."""

    def __init__(self, pid: int) -> None:
        self._handle = _open_process(pid, _SYNCHRONIZE | _QUERY_LIMITED)

    def program(self) -> str:
        path, size = ctypes.create_unicode_buffer(_LONGEST_PATH), wintypes.DWORD(_LONGEST_PATH)
        _require(_kernel.QueryFullProcessImageNameW(self._handle, 0, path, ctypes.byref(size)))
        return path.value

    def parent(self) -> "WatchedProcess":
        basics = _ProcessBasics()
        query = _native.NtQueryInformationProcess
        _require_status(
            query(self._handle, _PROCESS_BASIC_INFORMATION, ctypes.byref(basics), ctypes.sizeof(basics), None)
        )
        return WatchedProcess(basics.parent)

    def wait(self) -> None:
        _require(_kernel.WaitForSingleObject(self._handle, wintypes.DWORD(_FOR_EVER)) == 0)


def is_closed_pipe(descriptor: int) -> bool:
    """Whether it is a pipe whose other end is closed. It waits for a write that is in progress."""
    pipe, status = _PipeInformation(), (ctypes.c_uint64 * 2)()
    query = _native.NtQueryInformationFile
    failure = query(_handle_of(descriptor), status, ctypes.byref(pipe), ctypes.sizeof(pipe), _PIPE_LOCAL_INFORMATION)
    return not failure and pipe.state in (_PIPE_DISCONNECTED, _PIPE_CLOSING)


def lock_far_byte(descriptor: int) -> bool:
    """False if another has it. Nobody else can read a byte that is locked, so this one lies beyond the file's end."""
    if _kernel.LockFile(_handle_of(descriptor), 0, _FAR_OFFSET_HIGH, 1, 0):
        return True
    if ctypes.get_last_error() == _LOCK_VIOLATION:
        return False
    raise ctypes.WinError(ctypes.get_last_error())
